"""Why a move makes sense, from the seat's view alone."""

from dataclasses import replace

from daily.bots.reasons.bids import bid_reason
from daily.bots.reasons.cards import card_reasons
from daily.bots.reasons.goals import goal_of
from daily.bots.reasons.passes import pass_reason
from daily.bots.reasons.wording import Reason, because
from daily.spades import BLIND, Card, Move, Pass, SpadesError, View


def explain(view: View, move: Move) -> Reason:
    """The most telling true thing to be said for a legal move, whoever chose it."""
    if move not in (legal := view.legal):
        raise SpadesError(f"{move!s:.20} is not a move that this seat can make now")
    # The hand's own cards, among which a deuce may be a trump.
    move = legal[legal.index(move)]
    reason = _reason(view, move)
    return replace(reason, goal=goal_of(view, move, reason.kind))


def _reason(view: View, move: Move) -> Reason:
    if isinstance(move, Card):
        return next(card_reasons(view, move), because("best_on_balance"))
    if isinstance(move, int):
        return bid_reason(view, move)
    if isinstance(move, Pass):
        return pass_reason(view, move)
    deficit = view.scores[1 - view.seat.side] - view.scores[view.seat.side]
    look = "look_with_a_pass" if view.rules.nil_pass else "look"
    return because("blind_nil" if move == BLIND else look, deficit=deficit)
