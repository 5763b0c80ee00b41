"""What is to be said for one lead, and against another. The most telling comes first. Internal."""

from collections.abc import Iterator

from daily.bots.reasons.goals import Goal
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import Clause, clause
from daily.spades import Card, Seat, Suit

Clauses = Iterator[Clause]

_FEW = 2
_OF_A_VOID = {
    *("attack_toward_trumps", "cover_lead_void", "lead_for_ruff", "lead_to_be_trumped"),
    *("force_trump", "force_trump_low"),
}


def lead_plans(sight: Sight, card: Card, other: Card, goal: Goal) -> Clauses:
    plans = {Goal.COVER: _to_cover, Goal.BREAK: _to_break}.get(goal, _to_lose if goal.shuns_tricks else _to_win)
    if not sight.own_tricks_help(goal):
        plans = _to_partner
    shared = _OF_A_VOID & {plan.kind for plan in plans(sight, other, card)}  # as true of the other lead
    yield from (plan for plan in plans(sight, card, other) if plan.kind not in shared)
    yield clause("prefer_lead", card=card, other=other)


def lead_drawbacks(sight: Sight, card: Card, other: Card, goal: Goal) -> Clauses:
    faults = {Goal.COVER: _exposes, Goal.BREAK: _lets_off}.get(goal, _can_duck if goal.shuns_tricks else _wastes)
    if not sight.own_tricks_help(goal):
        return iter(())
    has_equal = len(sight.view.equals(other)) > 1  # which would stay, whichever card is led
    return (fault for fault in faults(sight, card, other) if not (has_equal and fault.kind.endswith("_later")))


def _to_win(sight: Sight, card: Card, other: Card) -> Clauses:
    suit, held, higher = card.suit, sight.held(card.suit), sight.higher(card)
    trumper, trumps_out = sight.trumper(suit), sight.out(Suit.SPADES)
    if not higher and suit is Suit.SPADES and len(trumps_out) == 1:
        yield clause("cash_last_trump", card=card, last=trumps_out[0])
    if not higher and suit is Suit.SPADES and trumps_out:
        yield clause("pull_trumps", card=card)
    if not higher and (suit is Suit.SPADES or not trumps_out):
        yield clause("cash_sure", card=card)
    yield from _to_partner(sight, card, other)
    if trumper is not None and not higher and len(sight.hand) > _FEW + 1:
        yield clause("force_trump", card=card, seat=trumper, suit=suit)
    if not higher and sight.can_be_beaten(card):
        run, alone = sight.view.equals(card), not sight.higher(other) and len(sight.view.equals(other)) == 1
        if alone and len(run) > 1 and other.suit not in (suit, Suit.SPADES):
            yield clause("cash_from_run", card=card, kept=max(set(run) - {card}), other=other)
        if len(sight.out(suit)) > _FEW and not any(sight.void(seat, suit) for seat in sight.to_play):
            yield clause("cash", card=card, suit=suit)
        if sight.higher(other) or other.suit is Suit.SPADES:
            yield clause("lead_best", card=card, suit=suit)
    equals = [each for each in held if each is not card and sight.higher(each) == higher and trumper is None]
    if len(higher) == 1 and equals:
        yield clause("drive_out", card=card, higher=higher[0], kept=equals[-1])
    if sight.makes_void(card) and other.suit is not suit:
        yield clause("last_of_suit", card=card, suit=suit)
    if 1 < len(higher) <= _FEW + (suit is Suit.SPADES) and equals and card.rank >= 10 and other not in equals:
        yield clause("lead_sequence", card=card, kept=equals[-1])
    if higher and not sight.higher(held[-1]) and other.suit is not suit and trumper is None:
        yield clause("lead_under_winner", card=card, kept=held[-1])
    worthless = len(sight.higher(held[-1])) > _FEW and suit not in (other.suit, Suit.SPADES)
    if worthless and sight.gains_by_trumping and len(held) == 2 < len(sight.held(other.suit)) < len(sight.out(suit)):
        yield clause("short_suit", card=card, suit=suit)
    spoils = other.suit is Suit.SPADES or len(sight.higher(sight.held(other.suit)[-1])) <= _FEW
    if worthless and spoils:
        yield clause("lead_from_nothing", card=card, suit=suit)
    if other.suit is suit and card < other:
        yield clause("lead_low", card=card, other=other)
    if other.suit is suit and card > other and higher:
        yield clause("lead_higher", card=card, other=other)
    if trumper is not None and higher and other.suit is not suit:
        yield clause("force_trump_low", card=card, seat=trumper, suit=suit)


def _to_partner(sight: Sight, card: Card, other: Card) -> Clauses:
    no_loss = sight.higher(card) or not sight.counts(sight.seat)
    if no_loss and sight.may_trump(sight.partner, card.suit) and sight.counts(sight.partner):
        yield clause("lead_for_ruff", card=card, seat=sight.partner, suit=card.suit)


def _wastes(sight: Sight, card: Card, other: Card) -> Clauses:
    top, threats = sight.held(other.suit)[-1], sight.threats(other)
    if sight.trumper(card.suit) is None and (trumper := sight.trumper(other.suit)) is not None:
        yield clause("other_trumped", other=other, foe=trumper, other_suit=other.suit)
    if not sight.higher(other) and other.suit is Suit.SPADES:
        yield clause("other_can_wait", other=other)
    if other.suit is card.suit:
        if over := [threat for threat in threats if threat < card]:
            yield clause("other_loses", other=other, over=over[-1])
        if card < other and 0 < len(threats) <= _FEW and sight.outlasts(other, card):
            yield clause("other_outlasts", other=other, over=threats[-1])
        return
    if sight.is_exposed(top) and len(sight.held(other.suit)) > len(above := sight.threats(top)):
        yield clause("other_opens", other_suit=other.suit, honour=top, over=above[-1])
    if other.suit is Suit.SPADES and sight.gains_by_trumping and any(sight.out(s) and not sight.held(s) for s in Suit):
        yield clause("other_spends_trump", other=other)
    if threats and len(sight.higher(other)) <= _FEW and not sight.higher(card):
        yield clause("other_loses", other=other, over=threats[-1])


def _to_lose(sight: Sight, card: Card, other: Card) -> Clauses:
    suit, higher = card.suit, sight.higher(card)
    if (trumper := sight.trumper(suit)) is not None:
        yield clause("lead_to_be_trumped", card=card, seat=trumper, suit=suit)
    if not higher:
        needed = sight.needs and sight.counts(sight.seat) and not sight.on_nil(sight.seat)
        yield clause("cash_while_needed" if needed else "cash_to_be_rid", card=card)
    if not sight.lower(card):
        yield clause("lead_lowest", card=card, suit=suit)
    if other.suit is suit and other < card and higher:
        yield clause("lose_middle", card=card, suit=suit, kept=other)
    yield clause("lose_lead", card=card)


def _can_duck(sight: Sight, card: Card, other: Card) -> Clauses:
    if other.suit is not card.suit and sight.is_low(other) and len(sight.lower(other)) <= _FEW:
        yield clause("other_ducks_later", other=other)


def _to_cover(sight: Sight, card: Card, other: Card) -> Clauses:
    nil, suit = sight.partner, card.suit
    if sight.void(nil, suit):
        yield clause("cover_lead_void", card=card, seat=nil, suit=suit)
    if not sight.higher(card):
        yield clause("cover_lead_best", card=card, seat=nil, suit=suit)
    if other.suit is suit and other > card:
        yield clause("cover_lead_low", card=card, kept=other, suit=suit)
    if len(sight.higher(card)) < len(sight.lower(card)) or (other.suit is suit and other < card):
        yield clause("cover_lead_high", card=card, seat=nil)


def _exposes(sight: Sight, card: Card, other: Card) -> Clauses:
    nil = sight.partner
    if sight.higher(other) and not sight.void(nil, other.suit):
        yield clause("other_exposes", other=other, friend=nil)
    high = len(sight.higher(other)) < min(_FEW + 1, len(sight.lower(other)))
    if high and other.suit is not card.suit and not sight.void(nil, other.suit):
        yield clause("other_covers_later", other=other)
    if other.suit is Suit.SPADES and card.suit is not Suit.SPADES:
        yield clause("other_covers_later", other=other)


def _target(sight: Sight) -> Seat:
    return next(seat for seat in sight.opponents if sight.on_nil(seat))


def _to_break(sight: Sight, card: Card, other: Card) -> Clauses:
    nil, suit = _target(sight), card.suit
    lower, higher = sight.lower(card), sight.higher(card)
    if not sight.void(nil, suit):
        if not lower:
            yield clause("attack_lowest", card=card, seat=nil, suit=suit)
        if other.suit is suit and other < card:
            yield clause("attack_later", card=card, kept=other, seat=nil, suit=suit)
        if len(lower) < len(higher):
            yield clause("attack_low", card=card, seat=nil)
        if lower and len(sight.hand) > _FEW + 1:
            yield clause("attack_strip", card=card, seat=nil, suit=suit)
        return
    if suit is not Suit.SPADES and not sight.void(nil, Suit.SPADES):
        yield clause("attack_toward_trumps", card=card, seat=nil, suit=suit)


def _lets_off(sight: Sight, card: Card, other: Card) -> Clauses:
    nil = _target(sight)
    if sight.void(nil, other.suit):
        if not sight.void(nil, card.suit):
            yield clause("other_lets_discard", other=other, foe=nil, other_suit=other.suit)
    elif sight.is_low(other):
        if other.suit is not card.suit and len(sight.lower(other)) <= _FEW:
            yield clause("other_attacks_later", other=other, foe=nil)
    elif len(sight.lower(other)) > len(sight.lower(card)) and not sight.void(nil, card.suit):
        yield clause("other_is_ducked", other=other, foe=nil)
