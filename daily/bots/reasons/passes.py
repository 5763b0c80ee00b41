"""The reasons for passing cards. Internal."""

from daily.bots.reasons.wording import Reason, because
from daily.spades import Card, Pass, Suit, View, is_nil

_HIGH = 9


def pass_reason(view: View, move: Pass) -> Reason:
    kept = [card for card in view.hand or () if card not in move.cards]
    partner, worst, best_kept = view.seat.partner, max(move.cards, key=_strength), max(kept, key=_strength)
    if not is_nil(view.bids[view.seat]):
        if _strength(worst) < _HIGH <= _strength(best_kept):
            return because("pass_low", card=worst, seat=partner, kept=best_kept)
    elif _strength(worst) >= _HIGH:
        return because("pass_danger", card=worst, seat=partner)
    elif emptied := {card.suit for card in move.cards} - {card.suit for card in kept}:
        return because("pass_last_of_suit", suit=min(emptied))
    return because("best_on_balance")


def _strength(card: Card) -> int:
    """A trump is as likely to win as a much higher card of another suit."""
    return card.rank + 5 * (card.suit is Suit.SPADES)
