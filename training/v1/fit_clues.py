"""Fit what bids and plays give away: ``python -m training.v1.fit_clues WEIGHTS.npz``.

The costs learn, by logistic regression, to tell each true deal from the same deal with two hidden cards swapped.
"""

from pathlib import Path

import click
import numpy as np
from numba import njit
from numpy.typing import NDArray

from daily.bots.v1.clues import bid_clues, card_clue, play_clues
from daily.bots.v1.intrinsics import Numbers, Weights, lowest, size
from daily.bots.v1.position import BIDS, GONE, PLAYED, POSITION_SIZE, TURN, is_void, make_move
from daily.bots.v1.vetoes import natural_card
from daily.bots.v1.weights import HAND_GRADES, SHAPES, load_weights
from training.v1 import company

Floats = NDArray[np.float64]

COSTS_PER_NAT = 1 / np.log(16 / 15)
CREDENCE = 0.85
"""Strangers are less predictable than the company."""


@njit(nogil=True)
def _any_card(cards: int) -> int:
    for _ in range(np.random.randint(0, size(cards))):
        cards &= cards - 1
    return lowest(cards)


@njit(nogil=True)
def _learn_from_swap(position: Numbers, hands: Numbers, clues: Numbers, costs: Floats, seen: Floats) -> None:
    """``clues[seat, card]`` lists the entries that the seat's plays so far pick for that card."""
    first = np.random.randint(0, 4)
    second = (first + np.random.randint(1, 4)) & 3
    one, two = _any_card(hands[first] & ~position[GONE]), _any_card(hands[second] & ~position[GONE])
    if is_void(position, first, two >> 4) or is_void(position, second, one >> 4):
        return
    changes = []
    for seat, lost, gained in ((first, one, two), (second, two, one)):
        for sign, card, hand in ((-1, lost, hands[seat]), (1, gained, hands[seat] ^ 1 << lost ^ 1 << gained)):
            for entry in bid_clues(position[BIDS + seat], hand):
                changes.append((entry, sign))
            for entry in clues[seat, card, : size(hands[seat] & position[GONE])]:
                changes.append((entry, sign))
    rise = 0.0
    for entry, sign in changes:
        rise += sign * costs[entry]
    doubt = 1 / (1 + np.exp(rise))
    for entry, _ in changes:
        seen[entry] += doubt**2
    for entry, sign in changes:
        costs[entry] += 0.15 * sign * doubt / np.sqrt(seen[entry])


@njit(nogil=True)
def _fit(weights: Weights, costs: Floats, deals: int) -> None:
    np.random.seed(0)
    position, players = np.zeros(POSITION_SIZE, np.int64), np.zeros(company.TABLE_SIZE, np.int64)
    ratings, clues, seen = np.zeros(64, np.int64), np.zeros((4, 64, 13), np.int64), np.full(len(costs), 4.0)
    for _ in range(deals):
        company.sit_down(position, players)
        whims = 0.4 * np.random.random(4) ** 3
        while position[PLAYED] < 44:
            seat, move = position[TURN], company.styled_move(position, players, weights, ratings)
            hand, whim = players[seat] & ~position[GONE], np.random.random() < whims[seat]
            if position[PLAYED] < 0:
                move = min(13, max(0, move + np.random.randint(-2, 3))) if whim and np.random.random() < 0.5 else move
            else:
                move = company.random_card(position, hand) if whim else natural_card(position, hand, move)
                for card in range(61):
                    entry = play_clues(position, move) + card_clue(position, move, card)
                    clues[seat, card, 13 - size(hand)] = entry
            make_move(position, move)
            if position[PLAYED] >= 0:
                _learn_from_swap(position, players, clues, costs, seen)


def _make_valley(costs: Floats) -> None:
    """Hands too odd to have come up must not look likelier than the merely unusual."""
    floor = int(costs.argmin())
    for slope in (costs[floor:], costs[floor::-1]):
        slope[:] = np.maximum.accumulate(slope)


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--deals", default=1_500_000, show_default=True)
def main(path: Path, deals: int) -> None:
    costs = np.zeros(SHAPES["clues"])
    by_bid = costs[: 16 * HAND_GRADES].reshape(16, HAND_GRADES)
    by_bid[1:14] = 0.2 * abs(np.arange(HAND_GRADES) - 4 * np.arange(1, 14)[:, None])
    _fit(load_weights(path), costs, deals)
    for row in (*by_bid[:14], by_bid[15]):
        _make_valley(row)
    company.save_weights(path, "clues", CREDENCE * COSTS_PER_NAT * costs)


if __name__ == "__main__":
    main()
