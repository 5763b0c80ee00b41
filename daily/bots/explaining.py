"""Why a move makes sense, from the seat's view alone."""

from daily.bots.wording import Reason
from daily.spades import Card, Move, View


def explain(view: View, move: Move) -> Reason:
    if isinstance(move, Card) and view.legal == (move,):
        return Reason("only_card", {"card": move})
    return Reason("best_on_balance", {})
