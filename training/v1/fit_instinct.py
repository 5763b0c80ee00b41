"""Fit the networks by self-play: ``python -m training.v1.fit_instinct WEIGHTS.npz``.

At each decision every sensible move is played out on the true deal. Each rating is pulled toward its move's result,
the likeliest moves hardest, and the improved networks then play the next deals.
"""

from pathlib import Path

import click
import numpy as np
from numba import njit
from numpy.typing import NDArray
from tqdm import trange

from daily.bots.compiling import inner
from daily.bots.v1 import features
from daily.bots.v1.features import BID_ROWS, CARD_ROWS, HAND_ROWS, PLAY_ROWS
from daily.bots.v1.intrinsics import Numbers, Weights, lowest, size
from daily.bots.v1.network import POINT, ROWS, WEIGHT_SCALE, WIDTH
from daily.bots.v1.position import (
    GONE,
    PLAYED,
    POSITION_SIZE,
    TARGET,
    TURN,
    bags_held,
    copy_position,
    make_move,
    margin,
)
from daily.bots.v1.rules_of_thumb import rule_of_thumb_move
from daily.bots.v1.vetoes import sensible_bids, sensible_cards
from training.v1 import company

Floats = NDArray[np.float32]

DEALS_PER_STEP = 256
OUTPUT_POINTS = WEIGHT_SCALE**2 // POINT
BAG_COST = 7
"""Points that a bag carried forward costs in a match."""
CONVENTION = 0.25
"""Points by which the rules of thumb's card is favoured, so that the networks depart from it only for a reason."""


@inner
def _worth(ending: Numbers, side: int) -> int:
    carried = bags_held(ending, side) % 10 - bags_held(ending, 1 - side) % 10
    return margin(ending, side) - (BAG_COST * carried if ending[TARGET] else 0)


@njit(nogil=True)
def _list_rows(position: Numbers, hand: int, move: int, rows: Numbers) -> int:
    """The rows that a move's features pick, and how many they are."""
    if position[PLAYED] < 0:
        shared, own = features.hand_features(position, hand), features.bid_features(position, hand, move)
        for index, value in enumerate(shared + own):
            rows[index] = (HAND_ROWS + BID_ROWS)[index] + value
        return len(HAND_ROWS + BID_ROWS)
    common = features.play_features(position, hand) + features.suit_features(position, hand, move >> 4)
    for index, value in enumerate(common + features.card_features(position, hand, move >> 4, move & 15)):
        rows[index] = (PLAY_ROWS + CARD_ROWS)[index] + value
    return len(PLAY_ROWS + CARD_ROWS)


@njit(fastmath=True, error_model="numpy")
def _learn(networks: Floats, slope: Floats, rows: Numbers, results: Floats, layers: Floats, warmth: float) -> None:
    """Add one decision's gradient to ``slope``."""
    moves = len(results)
    ratings = np.zeros(moves, np.float32)
    for move in range(moves):
        layers[move] = 0
        for row in rows[move]:
            for unit in range(WIDTH):
                layers[move, unit] += networks[row, unit]
        for unit in range(WIDTH):
            ratings[move] += OUTPUT_POINTS * max(layers[move, unit], np.float32(0)) * networks[0, unit]
    shares = np.exp((ratings - ratings.max()) / warmth) + 0.03
    shares /= shares.sum()
    errors = results - ratings
    pulls = shares * (errors - (shares * errors).sum())
    for move in range(moves):
        pull = np.float32(pulls[move])
        for unit in range(WIDTH):
            slope[0, unit] += pull * max(layers[move, unit], np.float32(0))
            layers[move, unit] = pull * networks[0, unit] * (layers[move, unit] > 0)
        for row in rows[move]:
            for unit in range(WIDTH):
                slope[row, unit] += layers[move, unit]


@njit(nogil=True, error_model="numpy")
def _gradient(networks: Floats, weights: Weights, slope: Floats, deals: int, seed: int) -> None:
    np.random.seed(seed)
    position, ending = np.zeros(POSITION_SIZE, np.int64), np.zeros(POSITION_SIZE, np.int64)
    players, ratings = np.zeros(company.TABLE_SIZE, np.int64), np.zeros(64, np.int64)
    rows, results, layers = np.zeros((14, 32), np.int64), np.zeros(14, np.float32), np.zeros((14, WIDTH), np.float32)
    for _ in range(deals):
        company.sit_down(position, players)
        while position[PLAYED] < 48:
            seat, bidding = position[TURN], position[PLAYED] < 0
            hand = players[seat] & ~position[GONE]
            moves = sensible_bids(position, hand) if bidding else sensible_cards(position, hand)
            count, used = size(moves), 0
            if count > 1 and players[company.CARD_STYLES + seat] == company.INSTINCT:
                usual = -1 if bidding else rule_of_thumb_move(position, hand)
                for index in range(count):
                    move = lowest(moves)
                    moves &= moves - 1
                    used = _list_rows(position, hand, move, rows[index])
                    copy_position(position, ending)
                    make_move(ending, move)
                    company.finish(ending, players, weights, ratings)
                    results[index] = _worth(ending, seat & 1) + CONVENTION * (move == usual)
                network = features.BID_NETWORK if bidding else features.play_network(position, hand)
                warmth = 8.0 if bidding else 2.5
                _learn(networks[network], slope[network], rows[:count, :used], results[:count], layers, warmth)
            if not bidding and np.random.random() < 0.02:
                make_move(position, company.random_card(position, hand))
            else:
                make_move(position, company.styled_move(position, players, weights, ratings))


@njit(fastmath=True, error_model="numpy")
def _adam_step(networks: Floats, slope: Floats, pace: Floats, spread: Floats, rate: float, step: int) -> None:
    trust = np.float32(1 / (1 - 0.998 ** (step + 1)))
    for index in range(len(networks)):
        pace[index] += np.float32(0.1) * (slope[index] - pace[index])
        spread[index] += np.float32(0.002) * (slope[index] ** 2 - spread[index])
        change = pace[index] / (np.sqrt(trust * spread[index]) + np.float32(1)) - np.float32(0.004) * networks[index]
        networks[index] += np.float32(rate) * change
        slope[index] = 0


def _first_weights(path: Path) -> Floats:
    if path.exists() and "networks" in (weights := np.load(path)):
        return np.array(weights["networks"] / WEIGHT_SCALE, np.float32)
    networks = np.zeros((features.NETWORKS, ROWS, WIDTH), np.float32)
    networks[:] = np.random.default_rng(0).normal(0, 0.03, networks.shape)
    networks[:, 0] = np.resize([0.3, -0.3], WIDTH)
    return networks


@click.command(help=__doc__)
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--steps", default=10_000, show_default=True, help=f"Of {DEALS_PER_STEP} deals each.")
@click.option("--rate", default=0.01, show_default=True, help="The first learning rate, which falls to 0.")
@click.option("--seed", default=0, show_default=True)
def main(path: Path, steps: int, rate: float, seed: int) -> None:
    networks = _first_weights(path)
    slope, pace, spread = (np.zeros_like(networks) for _ in range(3))
    for step in trange(steps, mininterval=10):
        weights = np.rint(networks.ravel() * WEIGHT_SCALE).astype(np.int16)
        _gradient(networks, weights, slope, DEALS_PER_STEP, seed * 1_000_000 + step)
        _adam_step(networks.ravel(), slope.ravel(), pace.ravel(), spread.ravel(), rate * (1 - step / steps), step)
        if step % 500 == 499 or step == steps - 1:
            company.save_weights(path, "networks", networks * WEIGHT_SCALE)


if __name__ == "__main__":
    main()
