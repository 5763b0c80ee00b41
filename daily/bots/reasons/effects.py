"""What a card changes in the play-outs: which trick is won or lost, and by what. Internal."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from daily.bots.endings import Flags
from daily.bots.play_outs import ALL, LATER, NEXT, NOW, PlayOuts
from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.study import Shift, Study
from daily.bots.reasons.wording import Clause, Share, clause
from daily.spades import Card, Hand, Move, Seat, Suit

Event = Callable[[PlayOuts], Flags]

_TELLING = 0.25
"""The share of the gain that is worth a mention."""
_VISIBLE, _VISIBLE_FOR_A_NIL = 9, 3
"""In a hundred: the least gap between two figures that is worth quoting."""
_PLAIN = 90
_JACK = 11
FEW_OUT = 4
"""Of a suit: so few that a player would expect some seat to be out of it."""
RISKY, OFTEN, MOSTLY, USUAL = 0.08, 0.4, 0.6, 0.75
_ENDING = 6

_FAULTS = {"shown_keep_trumps", "shown_guard_honour", "shown_avoid_ruff", "shown_underlead"}
_ALREADY_SAY_SO = {"finesse", "idea_finesse", "partner_has_it", "partner_has_best", "win_cheaply", "lead_low"}
"""Plans that make it plain that the other card can wait."""


class Finding(NamedTuple):
    """Something that the play-outs show."""

    share: float
    """Of the gain."""
    evidence: Clause | None
    plan: Clause | None = None
    idea: Idea | None = None
    fault: Clause | None = None  # what is wrong with the other lead


Findings = Iterator[Finding]


class Choice:
    """A card against another, for one goal, with their play-outs."""

    def __init__(self, sight: Sight, card: Card, other: Card, goal: Goal, study: Study) -> None:
        self.sight, self.card, self.other, self.goal, self.study = sight, card, other, goal, study
        self.leads, self.wants_tricks = not sight.view.trick.cards, goal.wants_tricks
        self.partner = sight.seat.partner
        self.side = (sight.seat, self.partner)
        bidders = {Goal.NIL: (sight.seat,), Goal.COVER: (self.partner,), Goal.BREAK: sight.opponents}
        self.nils = [seat for seat in bidders.get(goal, ()) if sight.on_nil(seat)]
        if self.wants_tricks or goal in (Goal.BAGS, Goal.THEIR_BAGS):
            study.count_tricks(self.side, 1 if self.wants_tricks else -1)

    def says(self, kind: str, **facts: object) -> Clause:
        return clause(kind, card=self.card, other=self.other, **facts)

    def seen(self, shift: Shift, evidence: str, plan: str | None = None, **facts: object) -> Findings:
        """Nothing, if the two figures would look the same."""
        low, high = sorted((shift.then, shift.otherwise))
        if shift.share > 0 and high - low >= (_VISIBLE_FOR_A_NIL if self.nils and high >= 1.5 * low else _VISIBLE):
            said = self.says(evidence, **shift.odds, **facts)
            how = self.says(plan, **facts) if plan else None
            yield Finding(shift.share, said, fault=how) if plan in _FAULTS else Finding(shift.share, said, how)

    def more(self, event: Event, tricks: slice = ALL) -> Shift:
        return self.study.more(*(event(each)[:, tricks] for each in self.study.both))

    def fewer(self, event: Event, tricks: slice = ALL) -> Shift:
        return self.study.fewer(*(event(each)[:, tricks] for each in self.study.both))

    def for_the_nil(self, falls: Event, tricks: slice = ALL) -> Shift:
        """An opponent's Nil should fall more often, and one of this side's less."""
        return (self.more if self.goal is Goal.BREAK else self.fewer)(falls, tricks)

    def takes(self, played: PlayOuts) -> Flags:
        """The seat's own tricks. On Nil, only the first matters."""
        return played.first_won_by(self.sight.seat) if self.goal is Goal.NIL else played.won_by(self.sight.seat)

    def wins(self, played: PlayOuts, card: Card) -> Flags:
        """Of equal cards, whichever wins first counts as the highest."""
        equals = self.sight.view.equals(card)
        won = self.takes(played) & played.won_with(*equals)
        return np.asarray(won & (won.cumsum(axis=1) == len(equals) - equals.index(card)))

    def this_trick(self) -> Shift:
        if self.nils:
            return self.for_the_nil(lambda p: p.won_by(*self.nils), NOW)
        return (self.more if self.wants_tricks else self.fewer)(lambda p: p.won_by(*self.side), NOW)


def main_effect(choice: Choice, plan: Clause | None) -> Finding | None:
    """Of the changes that bear on the plan, the one that brings most. Without a plan, best one that has its own."""
    now, sight, pair = choice.this_trick(), choice.sight, (choice.card, choice.other)
    low, high = sorted((now.then, now.otherwise))
    if now.share >= _TELLING and not choice.leads and (high - low >= _PLAIN or not low):
        # Anyone can see what becomes of this trick. The question is what happens later.
        if way_on := _way_on(choice):
            return way_on
        found = [] if choice.nils else list(card_effects(choice, pair))
    elif choice.nils:
        found = [*_this_trick(choice, now), *nil_effects(choice, dict.fromkeys(card.suit for card in pair))]
    else:
        # What becomes of a card in some third suit may be true, but no player could follow it.
        keys = [key for key in sight.hand if key.suit in (choice.card.suit, choice.other.suit)]
        found = [*_this_trick(choice, now), *card_effects(choice, keys), *_others_effects(choice)]
    if plan is None and (planned := strongest((each for each in found if each.plan or each.fault), _TELLING)):
        return planned
    return strongest((each for each in found if _bears_on(choice, each, plan)), _TELLING)


def _bears_on(choice: Choice, found: Finding, plan: Clause | None) -> bool:
    """A figure about some third card may be true, but beside another plan it explains nothing."""
    if found.fault or (plan and found.plan and found.plan.kind == plan.kind):
        return True
    if not found.evidence or found.evidence.kind == "seen_trumping":
        return False
    if found.evidence.kind == "seen_partner_now":
        return plan is not None and choice.partner in plan.facts.values()
    if found.evidence.kind == "seen_kept_only" and choice.sight.goes_on_top(choice.card):
        return found.evidence.facts["then"] in range(round(100 * OFTEN), 101)
    key = found.evidence.facts.get("key")
    return key in (None, choice.card, choice.other) or (plan is not None and key in plan.facts.values())


def danger_left(choice: Choice, evidence: Clause | None) -> Iterator[Clause]:
    """For a seat on Nil."""
    after = choice.study.after
    risk, danger = max(((choice.takes(after) & after.won_in(suit))[:, LATER].any(axis=1).mean(), suit) for suit in Suit)
    if risk >= RISKY and not (evidence and danger is choice.card.suit):
        yield clause("seen_risk", danger=danger)


def nil_either_way(sight: Sight, card: Move, other: Move) -> Clause | None:
    """Why two cards are alike beside a Nil, if that is because its fate is settled."""
    if len(nils := sight.nils) != 1:
        return None
    if sight.nil_is_lost:
        return clause("seen_nil_gone")
    falls = [Share.of(each.won_by(*nils).any(axis=1).mean()) for each in Study(sight.view, card, other).both]
    return clause("seen_nil_safe") if max(falls) <= 1 else clause("seen_nil_lost") if min(falls) >= 99 else None


def _winners(choice: Choice) -> Hand:
    """The top cards of each suit that usually take a later trick, and that a player could count on."""
    sight, after = choice.sight, choice.study.after
    long = [suit for suit in Suit if len(sight.held(suit)) >= len(sight.out(suit))]
    plain = [card for card in sight.hand if card.suit in long or len(sight.higher(card)) <= 1]
    usual = {card for card in plain if after.won_with(card).any(axis=1).mean() >= USUAL}
    suits = ([card for card in reversed(sight.held(suit)) if card is not choice.card] for suit in reversed(Suit))
    return tuple(card for suit in suits for card in takewhile(usual.__contains__, suit))


def strongest(findings: Iterable[Finding], least: float = 0.1) -> Finding | None:
    return max((each for each in findings if each.share >= least), key=lambda each: each.share, default=None)


def _this_trick(choice: Choice, now: Shift) -> Findings:
    card, other, sight = choice.card, choice.other, choice.sight
    if choice.nils and (choice.leads or sight.goes_on_top(card) or sight.goes_on_top(other)):
        yield from choice.seen(now, "seen_nil_now")
    elif sight.goes_on_top(card) or sight.goes_on_top(other) or (choice.leads and card.suit is other.suit):
        yield from choice.seen(now, "seen_trick")


def card_effects(choice: Choice, cards: Iterable[Card]) -> Findings:
    """Each of these cards of the hand that wins more often, or less if that is the aim."""
    card, other, equals = choice.card, choice.other, choice.sight.view.equals
    change = choice.more if choice.wants_tricks else choice.fewer
    for key in cards if choice.sight.own_tricks_help(choice.goal) else ():
        shift = change(lambda p: choice.wins(p, key))
        # A card that only wins in place of its neighbour has changed nothing.
        whole_suit = change(lambda p: choice.takes(p) & p.won_in(key.suit))
        shift = shift._replace(share=min(shift.share, whole_suit.share + shift.share / 10))
        if shift.then >= _PLAIN and key is not card and not choice.sight.outlasts(key, card):
            # So sure a trick for a card that a higher one can fell rests on how the bots happen to play.
            continue
        if key in (card, other):
            played, figure = (
                (choice.study.after, shift.then) if key is card else (choice.study.instead, shift.otherwise)
            )
            foe = choice.sight.trumper(key.suit) if choice.sight.view.trick.led in (None, key.suit) else None
            trumps = 0 if foe is None else 100 * played.holds(foe, *choice.sight.out(Suit.SPADES)).mean()
            # The figure may be that of an equal card behind it, or need an opponent who can trump to let it win.
            if figure != Share.of(played.won_with(key)[:, NOW].mean()) or figure + trumps > 100 + _VISIBLE:
                continue
            foregone = figure in (0, 100) and not choice.leads
            evidence = "seen_spent" if key is card else "seen_kept_only" if foregone else "seen_kept"
        elif key in equals(card) or key in equals(other):
            continue
        else:
            evidence = "seen_card"
        plan = _plan_for(choice, key) if choice.wants_tricks and shift.share > 0 else None
        over = min(choice.sight.threats(key), default=None)
        yield from choice.seen(shift, evidence, plan, key=key, key_suit=key.suit, over=over)


def _plan_for(choice: Choice, key: Card) -> str | None:
    """How the choice helps that card of the hand to win."""
    card, other, (after, instead) = choice.card, choice.other, choice.study.both

    def mostly(event: Flags) -> bool:
        return bool((after.won_with(key) & event).sum() > after.won_with(key).sum() / 2)

    can_set_up = 0 < len(choice.sight.higher(key)) < min(3, len(choice.sight.held(key.suit)))
    if key is card:
        return "shown_use_now" if choice.sight.goes_on_top(card) else None
    if not choice.leads and key.suit is card.suit and key < card and choice.sight.goes_on_top(card):
        return "shown_promote" if can_set_up and card > other and choice.sight.threats(card) else None
    if not choice.leads:
        return "save" if key is other else "shown_keep_suit" if key.suit is other.suit is not card.suit else None
    leave = "shown_guard_honour" if choice.sight.is_exposed(key) else None
    if key.suit is other.suit is Suit.SPADES is not card.suit:
        return leave if not mostly(after.trumped()) else "shown_keep_trumps" if choice.sight.gains_by_trumping else None
    if key.suit is other.suit is not card.suit and trumped_now(choice, instead) >= OFTEN:
        return "shown_avoid_ruff"
    if key.suit is other.suit is not card.suit and key > other and not choice.sight.higher(key):
        return "shown_underlead" if choice.sight.out(Suit.SPADES) and choice.sight.higher(other) else None
    if key.suit is other.suit is not card.suit:
        return None if mostly(after.led_by(choice.sight.seat)) else leave
    if key.suit is card.suit and key > card and key is not other:
        return "shown_set_up" if can_set_up and choice.sight.trumper(key.suit) is None else None
    return None


def trumped_now(choice: Choice, played: PlayOuts) -> float:
    return float((played.trumped() & played.won_by(*choice.sight.opponents))[:, NOW].mean())


def nil_effects(choice: Choice, suits: Iterable[Suit]) -> Findings:
    """Each of these suits in which the Nil falls more often, or less if that is the aim."""
    breaking = choice.goal is Goal.BREAK
    for suit in suits:
        plan = None
        if choice.card.suit is not choice.other.suit and choice.leads:
            plan = "shown_attack" if breaking and suit is choice.card.suit else None
        elif choice.card.suit is not choice.other.suit is suit and not choice.sight.goes_on_top(choice.card):
            plan = None if breaking else "shown_keep_to_guard"
        for nil in choice.nils:
            shift = choice.for_the_nil(lambda p: p.first_won_by(nil) & p.won_in(suit))
            yield from choice.seen(shift, "seen_nil_suit", plan, key_suit=suit)


def _others_effects(choice: Choice) -> Findings:
    if not choice.wants_tricks:
        return
    sight, card, other, partner = choice.sight, choice.card, choice.other, choice.partner
    if choice.leads and card.suit is not other.suit:
        yield from _suit_effects(choice)
    for suit in dict.fromkeys(each.suit for each in sight.view.trick.cards[:1] or (card, other)):
        for key in (each for each in sight.out(suit)[-3:] if each.rank >= _JACK and suit in (card.suit, other.suit)):
            shift = choice.fewer(lambda p: p.won_with(key) & p.won_by(*sight.opponents))
            whole_suit = choice.fewer(lambda p: p.won_in(suit) & p.won_by(*sight.opponents))
            plan = (
                "shown_keep_over" if other.suit is suit and other > key > card and sight.outlasts(other, card) else None
            )
            shift = shift._replace(share=0.7 * min(shift.share, whole_suit.share))
            if shift.otherwise - shift.then >= 100 * _TELLING:
                yield from choice.seen(shift, "seen_theirs", plan, key=key)
    shift = choice.more(lambda p: p.won_by(partner), NOW)
    if not choice.leads and sight.partner_helps(choice.goal) and 100 * _TELLING <= shift.then < _PLAIN:
        yield Finding(shift.share, clause("seen_partner_now", player=partner, then=shift.then))


def _suit_effects(choice: Choice) -> Findings:
    """What the other three make of the suit that is led, and of the one that is not."""
    sight, partner, led, left = choice.sight, choice.partner, choice.card.suit, choice.other.suit
    for foe in sight.opponents if sight.trumper(led) is None and sight.own_tricks_help(choice.goal) else ():
        shift = choice.fewer(lambda p: p.trumped() & p.led(left) & p.won_by(foe), NOW)
        if shift.otherwise >= 100 * max(_TELLING, 2 * trumped_now(choice, choice.study.after)):
            if sight.void(foe, left):
                yield Finding(shift.share, None, fault=choice.says("other_trumped", foe=foe, other_suit=left))
            elif len(sight.out(left)) <= FEW_OUT + 1:
                seen = choice.seen(shift, "seen_trumped", player=foe, key_suit=left)
                yield from (Finding(found.share, None, fault=found.evidence) for found in seen)
    if not sight.counts(partner):
        return
    if sight.higher(choice.card):
        shift = choice.more(lambda p: p.trumped() & p.led(led) & p.won_by(partner))
        ruff = "lead_for_ruff" if sight.void(partner, led) else "shown_for_ruff"
        if sight.void(partner, led) or (shift.then >= 100 * OFTEN and len(sight.out(led)) <= FEW_OUT + 1):
            yield from choice.seen(shift, "seen_trumping", ruff, player=partner, key_suit=led, seat=partner, suit=led)
        shift = choice.more(lambda p: p.won_by(partner) & ~p.trumped(), NOW)
        if shift.then >= 100 * OFTEN:
            plan = choice.says("shown_to_partner", seat=partner, suit=led)
            yield Finding(shift.share / 2, None, plan)
    if left is Suit.SPADES:
        shift = choice.more(lambda p: p.trumped() & p.won_by(partner))
        yield from choice.seen(shift, "seen_partner_trumps", "shown_keep_trumps", player=partner)


def can_wait(choice: Choice, plan: Clause, evidence: Clause | None) -> Clause | None:
    """For whoever would have taken the trick with a top card."""
    sight, other = choice.sight, choice.other
    passed_up = (choice.leads or sight.goes_on_top(other)) and not sight.higher(other) and choice.wants_tricks
    if not passed_up or plan.kind in _ALREADY_SAY_SO or (evidence and evidence.facts.get("key") is other):
        return None
    later = choice.study.after.won_with(other).any(axis=1).mean()
    return choice.says("other_can_wait" if other.suit is Suit.SPADES else "seen_can_wait") if later >= USUAL else None


def _way_on(choice: Choice) -> Finding | None:
    """In an ending, the next lead after a card that takes the trick, and the tricks that should follow."""
    sight, after = choice.sight, choice.study.after
    if choice.goal is not Goal.CONTRACT or sight.needs < 2 or not 2 < len(sight.hand) <= _ENDING:
        return None
    lead = next((card for card in sight.hand if after.led_with(card)[:, NEXT].mean() >= USUAL), None)
    if lead and lead.suit is not Suit.SPADES and after.won_with(lead)[:, NEXT].mean() < USUAL:
        return None
    winners = tuple(card for card in _winners(choice) if card is not lead)
    return Finding(1, clause("seen_way_on", key=lead, winners=winners)) if lead and winners else None


def likeliest(played: PlayOuts, seats: Iterable[Seat], event: Flags) -> Seat:
    """The seat that most often takes this trick where the event happens."""
    return max(seats, key=lambda seat: (played.won_by(seat)[:, NOW] & event).sum())
