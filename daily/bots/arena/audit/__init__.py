"""Late cards that are never better than another on any layout of the unseen cards, and much worse on average.

Each layout is played out perfectly with all hands face up, for the deal's margin. No bot's code has any part in it.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from daily.bots.arena.audit.search import CARDS, MOST_LAYOUTS, STACK_SHAPE, fill_margins
from daily.bots.endings import Numbers
from daily.spades import Card, Hand, Seat, Suit, View, score_side, view_to_json
from daily.spades.possible import played_and_lacking

LEAST_COST = 30
_MOST_EXAMPLES = 20


@dataclass
class Audit:
    late_choices: int = 0
    dominated: int = 0
    examples: list[dict[str, Any]] = field(default_factory=list)

    def watch(self, view: View, card: Card) -> None:
        """Take note of a card that was a choice."""
        if len(view.hand or ()) > CARDS:
            return
        self.late_choices += 1
        if found := better_card(view, card):
            self.dominated += 1
            if len(self.examples) < _MOST_EXAMPLES:
                better, cost = found
                example = {"view": view_to_json(view), "played": card.code, "better": better.code, "cost": round(cost)}
                self.examples.append(example)

    def figures(self) -> dict[str, Any]:
        return {"late_choices": self.late_choices, "dominated": self.dominated, "examples": self.examples}


def better_card(view: View, card: Card) -> tuple[Card, float] | None:
    """For a late choice: the card that dominates this one, if any does, and by how many points on average."""
    legal = [move for move in view.legal if isinstance(move, Card)]
    endings = _endings(view)
    if max(endings.values()) - min(endings.values()) < LEAST_COST:
        return None
    margins = margins_by_layout(view, legal, endings)
    gains = margins - margins[:, [legal.index(card)]]
    costs = {other: float(gain.mean()) for other, gain in zip(legal, gains.T, strict=True) if gain.min() >= 0}
    best = max(costs, key=costs.__getitem__)
    return (best, costs[best]) if costs[best] >= LEAST_COST else None


def margins_by_layout(view: View, legal: list[Card], endings: dict[int, int] | None = None) -> Numbers:
    """``[layout, card]``, for every layout that fits the suits that each seat has shown it lacks."""
    played, lacks = played_and_lacking(view)
    unseen = set(view.rules.cards).difference(view.hand or (), view.plays)
    allowed = [_mask(tuple(card for card in unseen if card.suit not in lacks[seat])) for seat in Seat]
    for opponent in (view.seat.left, view.seat.partner.left):
        allowed[opponent] &= ~_mask(view.partner_holds)
    allowed[view.seat] = _mask(view.hand or ())
    suits = [_mask(tuple(card for card in view.rules.cards if card.suit is suit)) for suit in Suit]
    values = np.zeros(4**4, np.int64)
    for index, margin in (endings or _endings(view)).items():
        values[index] = margin
    found = np.zeros((MOST_LAYOUTS, len(legal)), np.int64)
    trick, choices = [card.index for card in view.trick.cards], [card.index for card in legal]
    rows = (allowed, [13 - len(cards) for cards in played], suits, trick, choices)
    seats_cards, sizes, suit_masks, on_table, tried = (np.array(row, np.int64) for row in rows)
    stack, free = np.zeros(STACK_SHAPE, np.int64), int(view.may_lead_spades)
    layouts = fill_margins(int(view.seat), free, seats_cards, sizes, suit_masks, on_table, tried, values, stack, found)
    return found[:layouts]


def _endings(view: View) -> dict[int, int]:
    """The side's margin for each way in which the last tricks can fall, by each seat's share in base 4."""
    left, side, bids = 13 - len(view.tricks), view.seat.side, [bid for bid in view.bids if bid is not None]
    margins = {}
    for shares in product(range(left + 1), repeat=4):
        if sum(shares) == left:
            taken = [so_far + share for so_far, share in zip(view.taken, shares, strict=True)]
            points = [score_side(bids[n::2], taken[n::2], view.bags[n], view.rules).points for n in (side, 1 - side)]
            margins[sum(share << 2 * seat for seat, share in enumerate(shares))] = points[0] - points[1]
    return margins


def _mask(cards: Hand) -> int:
    return sum(1 << card.index for card in cards)
