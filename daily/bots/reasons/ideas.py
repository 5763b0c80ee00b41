"""The ideas that a teacher would name. Each is an event that the play-outs must show, bringing the gain. Internal."""

from collections.abc import Iterable

import numpy as np

from daily.bots.endings import Flags
from daily.bots.play_outs import LATER, NEXT, NOW, PlayOuts
from daily.bots.reasons.effects import Choice, Finding, Findings, card_effects, likeliest, nil_effects, strongest
from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.wording import Clause
from daily.spades import Suit

SPADES = Suit.SPADES

_DECISIVE = 0.4
"""The share of the gain that an idea must account for."""
_MOSTLY = 0.6
_FAIR_CHANCE = 20
_LONG, _SHORT = 4, 3
_ENDING = 6


def idea_of(choice: Choice) -> Finding | None:
    """The first that is decisive. The more particular ones come first, since the general ones go with them."""
    if not choice.sight.own_tricks_help(choice.goal):
        finders = [_unblock_for_partner]
    elif choice.wants_tricks:
        finders = [_finesse, _throw_in, _drawing, _shortening, _void, _long_suit, _unblock_for_partner]
    elif choice.goal is Goal.BREAK:
        finders = [_through_now, _unblock_against_nil, _through_later, _exit]
    else:
        finders = [_void] if choice.goal is Goal.COVER else [_danger, _exit, _void]
    return next((named for find in finders for named in find(choice) if named.share >= _DECISIVE), None)


def _named(share: float, idea: Idea, plan: Clause, shown: Iterable[Finding] = ()) -> Finding:
    best = strongest(shown)
    return Finding(share, best.evidence if best else None, plan, idea)


def _drawing(choice: Choice) -> Findings:
    sight = choice.sight
    # A small trump from a short holding draws nothing.
    strong = len(sight.higher(choice.card)) <= 2 or len(sight.held(SPADES)) >= _LONG
    if choice.leads and strong and choice.card.suit is SPADES is not choice.other.suit:
        winners = [card for card in sight.hand if card.suit is not SPADES and len(sight.higher(card)) <= 1]
        shift = choice.fewer(lambda p: p.played(*winners) & p.trumped() & p.won_by(*sight.opponents))
        saved, cashed = card_effects(choice, winners), choice.more(lambda p: p.won_with(*winners))
        yield _named(min(shift.share, cashed.share), Idea.DRAWING_TRUMPS, choice.says("idea_draw"), saved)


def _shortening(choice: Choice) -> Findings:
    sight, after = choice.sight, choice.study.after
    foe = likeliest(after, sight.opponents, after.trumped()[:, NOW])
    forced = (after.trumped() & after.won_by(foe))[:, NOW]
    # A hand with far fewer trumps than the others cannot hope to outlast them.
    if choice.leads and 0 < len(sight.out(SPADES)) <= 2 * len(sight.held(SPADES)) + 1 and forced.mean() >= _MOSTLY:
        shift = choice.more(lambda p: forced & p.won_in(SPADES) & p.won_by(sight.seat))
        plan = choice.says("idea_shorten", seat=foe)
        yield _named(shift.share, Idea.SHORTENING, plan, card_effects(choice, sight.held(SPADES)))


def _long_suit(choice: Choice) -> Findings:
    sight, suit = choice.sight, (choice.card if choice.leads else choice.other).suit
    small = [card for card in sight.held(suit) if sight.higher(card) and card is not choice.card]
    long = len(sight.held(suit)) >= (_LONG if len(sight.out(suit)) > _LONG else _SHORT)
    can_run = suit is not SPADES and not any(sight.may_trump(foe, suit) for foe in sight.opponents)
    # It takes trumps of one's own to get back in, or few left to stop the suit.
    can_run &= len(sight.out(SPADES)) <= _SHORT * (len(sight.held(SPADES)) + 1)
    if long and can_run and small and choice.card.suit is not choice.other.suit and choice.card.suit is not SPADES:

        def runs(played: PlayOuts) -> Flags:
            followed = played.follows(sight.opponents[0]) & played.follows(sight.opponents[-1])
            return played.won_with(*small) & ~followed

        shift = choice.more(runs, LATER)
        plan = choice.says("idea_long" if choice.leads else "idea_keep_long", suit=suit)
        if shift.then >= _FAIR_CHANCE and (evidence := list(choice.seen(shift, "seen_long"))):
            yield _named(shift.share, Idea.LONG_SUIT, plan, evidence)


def _void(choice: Choice) -> Findings:
    sight, suit = choice.sight, choice.card.suit
    held = len(sight.held(suit))
    if suit in (SPADES, choice.other.suit, sight.view.trick.led) or sight.goes_on_top(choice.other):
        return
    if held > (1 if choice.goal.shuns_tricks else _SHORT - 1) or (choice.wants_tricks and not sight.gains_by_trumping):
        return
    if choice.goal.shuns_tricks:
        shift = choice.more(lambda p: p.led(suit) & ~p.follows(sight.seat) & ~p.won_by(sight.seat), LATER)
        plan, evidence = (
            "idea_void_to_shed",
            card_effects(choice, (card for card in sight.hand if card.suit is not suit)),
        )
    else:
        trumps = [(p.led(suit) & p.trumped() & p.won_by(sight.seat))[:, LATER] for p in choice.study.both]
        shift = choice.study.more(*trumps)
        then, otherwise = (round(float(each.sum(axis=1).mean()), 1) for each in trumps)
        ruffs = [Finding(1, choice.says("seen_ruff", then=then, otherwise=otherwise))] * (then - otherwise > 0.15)
        plan, evidence = "idea_void" if held == 1 else "idea_toward_void", iter(ruffs)
    if (named := _named(shift.share, Idea.VOID, choice.says(plan, suit=suit), evidence)).evidence:
        yield named


def _finesse(choice: Choice) -> Findings:
    sight, card, other = choice.sight, choice.card, choice.other
    missing = [threat for threat in sight.threats(card) if threat < other]
    if card.suit is other.suit is sight.view.trick.led and missing and len(sight.higher(card)) <= 2:
        shift = choice.more(lambda p: p.won_with(card, other)[:, NOW] & p.won_with(card, other), LATER)
        plan = choice.says("idea_finesse", seat=sight.seat.left, higher=missing[-1])
        yield _named(shift.share, Idea.FINESSE, plan, choice.seen(shift, "seen_both"))


def _throw_in(choice: Choice) -> Findings:
    sight, after = choice.sight, choice.study.after
    thrown = after.won_by(*sight.opponents)[:, NOW]
    by_choice = choice.leads or choice.study.instead.won_by(*choice.side)[:, NOW].mean() >= _MOSTLY
    if len(sight.hand) > _ENDING or thrown.mean() < _MOSTLY or not by_choice:
        return
    for kept in reversed(sight.hand):
        if kept is not choice.card and sight.higher(kept) and sight.outlasts(kept, choice.card):
            led_into = thrown & (after.led(kept.suit) & after.won_by(sight.seat))[:, NEXT]
            shift = choice.more(lambda p: led_into & p.won_with(kept) & p.led(kept.suit))
            plan = choice.says("idea_throw_in", seat=likeliest(after, sight.opponents, led_into), kept=kept)
            if evidence := list(card_effects(choice, [kept])):
                yield _named(shift.share, Idea.THROW_IN, plan, evidence)


def _blocks(choice: Choice) -> Flags:
    """The layouts on which the card, if kept, has to win a later round of its suit that another seat led."""
    instead = choice.study.instead
    stuck = instead.won_with(choice.card) & instead.led(choice.card.suit) & ~instead.led_by(choice.sight.seat)
    return np.asarray(stuck[:, LATER].any(axis=1, keepdims=True))


def _is_in_the_way(choice: Choice) -> bool:
    """Only the lone top card of a short suit is."""
    held = choice.sight.held(choice.card.suit)
    return len(held) <= _SHORT and choice.sight.view.equals(choice.card) == (held[-1],)


def _unblock_for_partner(choice: Choice) -> Findings:
    partner, suit, blocks = choice.partner, choice.card.suit, _blocks(choice)
    if suit is choice.other.suit is not SPADES and choice.card > choice.other and _is_in_the_way(choice):
        shift = choice.more(lambda p: blocks & p.led_by(partner) & p.won_by(partner) & p.won_in(suit), LATER)
        if choice.leads or choice.this_trick().share < _DECISIVE:
            yield _named(shift.share, Idea.UNBLOCKING, choice.says("idea_unblock", seat=partner, suit=suit))


def _unblock_against_nil(choice: Choice) -> Findings:
    suit, instead = choice.card.suit, choice.study.instead
    blocks = (instead.won_with(choice.card) & instead.led(suit))[:, LATER].any(axis=1, keepdims=True)
    for nil in choice.nils if _is_in_the_way(choice) else ():
        shift = choice.more(
            lambda p: blocks & p.first_won_by(nil) & p.won_in(suit) & ~p.led_by(choice.sight.seat), LATER
        )
        plan = choice.says("idea_unblock_nil", seat=nil, suit=suit)
        yield _named(shift.share, Idea.UNBLOCKING, plan, nil_effects(choice, [suit]))


def _through_now(choice: Choice) -> Findings:
    for nil in choice.nils if choice.leads else ():
        shift = choice.more(lambda p: p.won_by(nil) & ~p.trumped(), NOW)
        evidence = choice.seen(shift, "seen_nil_now")
        yield _named(shift.share, Idea.THROUGH_NIL, choice.says("idea_through", seat=nil), evidence)


def _through_later(choice: Choice) -> Findings:
    sight, card, low = choice.sight, choice.card, choice.other
    if sight.is_low(low) and (card > low if card.suit is low.suit else not sight.goes_on_top(card)):
        for nil in choice.nils:
            shift = choice.more(lambda p: p.first_won_by(nil) & p.led_with(*sight.view.equals(low)) & ~p.trumped())
            plan = choice.says("idea_through_later", seat=nil)
            yield _named(shift.share, Idea.THROUGH_NIL, plan, nil_effects(choice, [low.suit]))


def _danger(choice: Choice) -> Findings:
    card, (after, instead) = choice.card, choice.study.both
    wins_now, other_wins_now = (each.won_by(choice.sight.seat)[:, NOW].mean() for each in (after, instead))
    top = choice.sight.view.equals(card)[-1]
    ducks = [each for each in choice.sight.held(card.suit) if not (choice.leads or choice.sight.goes_on_top(each))]
    keeps_worse = any(each.suit is card.suit and each > top for each in (choice.other, *ducks))
    # One of a run is no more dangerous than the rest. What matters then is the low card that is kept.
    keeps_worse |= card.suit is choice.other.suit and len(choice.sight.view.equals(card)) > 2
    if wins_now < 0.35 and other_wins_now <= wins_now + 0.1 and not keeps_worse:
        shift = choice.fewer(lambda p: choice.wins(p, top))
        evidence = choice.seen(shift, "seen_danger")
        plan = choice.says("idea_danger" if choice.leads or choice.sight.goes_on_top(card) else "idea_danger_safely")
        yield _named(shift.share, Idea.DANGEROUS_CARD, plan, evidence)


def _exit(choice: Choice) -> Findings:
    sight, other = choice.sight, choice.other
    if sight.stronger(choice.card, other) and choice.goal is not Goal.NIL:
        shift = choice.more(lambda p: p.led_with(other) & ~p.won_by(sight.seat), LATER)
        stuck = choice.fewer(lambda p: p.led_by(sight.seat) & p.won_by(sight.seat), LATER)
        if stuck.otherwise - stuck.then >= _FAIR_CHANCE:
            evidence = choice.seen(stuck, "seen_stuck")
            yield _named(min(shift.share, stuck.share), Idea.EXIT_CARD, choice.says("idea_exit"), evidence)
