"""Why a move makes sense, from the seat's view alone."""

from daily.bots.reasons.bids import bid_reason
from daily.bots.reasons.cards import card_reasons
from daily.bots.reasons.wording import Reason, because
from daily.spades import BLIND, Card, Move, SpadesError, View


def explain(view: View, move: Move) -> Reason:
    """The most telling true thing to be said for a legal move, whoever chose it."""
    if move not in view.legal:
        raise SpadesError(f"{move!s:.20} is not a move that this seat can make now")
    if isinstance(move, Card):
        return next(card_reasons(view, move), because("best_on_balance"))
    if isinstance(move, int):
        return bid_reason(view, move)
    deficit = view.scores[1 - view.seat.side] - view.scores[view.seat.side]
    return because("blind_nil" if move == BLIND else "look", deficit=deficit)
