"""What each sentence promises will happen, so that it is said only where the play-outs keep the promise. Internal."""

from collections.abc import Callable

from daily.bots.play_outs import LATER, NOW
from daily.bots.reasons.effects import MOSTLY, OFTEN, RISKY, USUAL, Choice, Event, trumped_now
from daily.bots.reasons.rivals import never_worse
from daily.bots.reasons.wording import Clause
from daily.spades import Seat, Suit

# The least that an event's chance must change by. A Nil is worth several tricks, so less is enough for it.
_FOR_A_TRICK, FOR_A_NIL = 0.04, 0.01
_SOMETIMES = 0.01


def is_kept(choice: Choice, said: Clause) -> bool:
    """A sentence that promises nothing rests on the cards alone."""
    return all(happens(choice) for happens, kinds in PROMISES.items() if said.kind in kinds.split())


def _enough(choice: Choice, change: float) -> bool:
    return change >= (FOR_A_NIL if choice.nils else _FOR_A_TRICK)


def _more(choice: Choice, event: Event) -> bool:
    return _enough(choice, choice.more(event).change)


def _chance(choice: Choice, seat: Seat) -> float:
    """That the seat takes this trick."""
    return float(choice.study.after.won_by(seat)[:, NOW].mean())


def _this_trick_goes_better(choice: Choice) -> bool:
    return _enough(choice, choice.this_trick().change)


def _other_wins_later(choice: Choice) -> bool:
    """More often than the card would have, had that been kept."""
    after, instead = choice.study.both
    kept, spent = (
        played.won_with(*choice.sight.view.equals(card))[:, LATER].any(axis=1).mean()
        for played, card in ((after, choice.other), (instead, choice.card))
    )
    return bool(kept - spent >= _SOMETIMES)


def _nil_goes_better_in(choice: Choice, suit: Suit | None) -> bool:
    if suit is None:
        return False
    return _enough(choice, choice.for_the_nil(lambda p: p.first_won_by(*choice.nils) & p.won_in(suit)).change)


def _nil_goes_better_later(choice: Choice) -> bool:
    return _enough(choice, choice.for_the_nil(lambda p: p.first_won_by(*choice.nils), LATER).change)


def _nil_is_at_risk(choice: Choice) -> bool:
    """Between two cards of a suit that has nearly run out, there may be nothing left to guard against."""
    instead, suit = choice.study.instead, choice.card.suit
    falls = instead.first_won_by(*choice.nils) & instead.won_in(suit)
    return not choice.nils or choice.other.suit is not suit or len(choice.sight.out(suit)) > 3 or bool(falls.any())


def _other_is_likelier_trumped(choice: Choice) -> bool:
    return trumped_now(choice, choice.study.instead) - trumped_now(choice, choice.study.after) >= RISKY


PROMISES: dict[Callable[[Choice], bool], str] = {
    # Who takes this trick
    lambda c: _chance(c, c.sight.seat) >= MOSTLY: "cash cash_from_run capture take_over",
    lambda c: _chance(c, c.sight.seat) >= OFTEN: "cover_take_lead take_lead_to_attack",
    lambda c: _chance(c, c.sight.seat) >= 2 * RISKY: "finesse lead_best",
    lambda c: trumped_now(c, c.study.after) >= OFTEN: "force_trump_low save_from_ruff",
    lambda c: _chance(c, c.sight.seat) <= OFTEN: "lose_lead lead_from_nothing lead_to_be_trumped",
    lambda c: _chance(c, c.partner) >= MOSTLY: "partner_has_best",
    lambda c: _chance(c, c.partner) >= 2 * RISKY: "trust_partner second_low lead_for_ruff",
    lambda c: _chance(c, c.partner) >= OFTEN: "save_trump",
    lambda c: _chance(c, c.partner) <= 1 - USUAL: "cover_later cover_wait cover_gamble",
    _other_is_likelier_trumped: "other_trumped",
    _this_trick_goes_better: (
        "trump_high win_or_force win_with_best go_up guard guard_by_trumping "
        "stay_low cover_by_trumping cover_lead_high other_exposes other_loses attack_low attack_lowest"
    ),
    # What becomes of the cards that are kept
    _other_wins_later: "save save_from hold_up keep_chance other_outlasts keep_for_contract",
    lambda c: never_worse(c.sight, c.card, c.other) or _other_wins_later(c): "keep_higher keep_behind_partner",
    lambda c: c.wins(c.study.instead, c.card).any(axis=1).mean() <= MOSTLY: "trump_small trump_bare",
    lambda c: _more(c, lambda p: p.won_by(c.sight.seat) & p.trumped()): "other_spends_trump",
    lambda c: _more(c, lambda p: p.won_by(c.partner)): "make_way",
    lambda c: _enough(c, c.fewer(lambda p: p.trumped() & p.won_by(*c.sight.opponents)).change): "pull_trumps",
    lambda c: _more(c, lambda p: p.won_by(c.sight.seat) & p.led(c.card.suit) & p.trumped()): "last_of_suit short_suit",
    lambda c: _more(c, lambda p: p.led_by(c.sight.seat)): "take_over",
    # Where and when a Nil falls
    lambda c: _nil_goes_better_in(c, c.card.suit): "attack_strip shed_risk",
    lambda c: _nil_goes_better_in(c, c.other.suit): "other_is_ducked other_attacks_later keep_to_attack",
    lambda c: _nil_goes_better_in(c, c.sight.view.trick.led) or _this_trick_goes_better(c): (
        "keep_trick_low leave_trick_low cover_high"
    ),
    lambda c: _nil_goes_better_in(c, Suit.SPADES): "attack_toward_trumps cover_trump_high",
    _nil_is_at_risk: "shed shed_over cover_safe cover_keep",
    _nil_goes_better_later: "cover_wait cover_later cover_lead_low other_covers_later",
    lambda c: _more(c, lambda p: p.first_won_by(*c.nils) & p.led_by(c.sight.seat)): "take_lead_to_attack keep_entry",
    lambda c: _more(c, lambda p: p.first_won_by(*c.nils) & ~p.led_by(c.sight.seat)): "stay_off_lead",
}
