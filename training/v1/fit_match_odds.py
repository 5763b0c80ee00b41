"""Fit the chance of winning a match from its score and bags: ``python -m training.v1.fit_match_odds WEIGHTS.npz``."""

from pathlib import Path

import click
import numpy as np
from numba import njit
from numpy.typing import NDArray

from daily.bots.v1.instinct import finish_by_instinct
from daily.bots.v1.intrinsics import Numbers, Weights
from daily.bots.v1.match_odds import CERTAIN, match_stage
from daily.bots.v1.position import BAGS, POSITION_SIZE, SCORES, TARGET, bags_held, begin, points
from daily.bots.v1.weights import LOG_ODDS_RANGE, STAGES, load_weights
from training.v1 import company


@njit(nogil=True)
def _play_matches(weights: Weights, deals: int) -> Numbers:
    """A row for each deal: its stage, side 0's lead, the two sides' bags, and whether side 0 went on to win."""
    np.random.seed(0)
    position, hands, ratings = np.zeros(POSITION_SIZE, np.int64), np.zeros(4, np.int64), np.zeros(64, np.int64)
    rows, count = np.zeros((deals + 1000, 5), np.int64), 0
    while count < deals:
        start = count
        position[SCORES : TARGET + 1] = (0, 0, np.random.randint(0, 10), np.random.randint(0, 10), 500)
        ours = theirs = 0
        while ours == theirs or (max(ours, theirs) < 500 and min(ours, theirs) > -200):
            rows[count, :4] = (match_stage(ours, theirs, 500), ours - theirs, position[BAGS], position[BAGS + 1])
            count += 1
            company.deal_cards(hands)
            begin(position, count & 3)
            finish_by_instinct(position, hands, weights, ratings)
            ours, theirs = ours + points(position, 0), theirs + points(position, 1)
            position[BAGS : BAGS + 2] = (bags_held(position, 0) % 10, bags_held(position, 1) % 10)
        rows[start:count, 4] = ours > theirs
    return rows[:count]


def _log_odds(rows: Numbers) -> NDArray[np.float64]:
    """Logistic regression by Newton's method."""
    facts = np.column_stack([np.eye(10)[rows[:, 2]] - np.eye(10)[rows[:, 3]], rows[:, 1] / 256])
    weights = np.zeros(11)
    for _ in range(8):
        chances = 1 / (1 + np.exp(-facts @ weights))
        curvature = (facts.T * chances * (1 - chances)) @ facts + np.eye(11)
        weights += np.linalg.solve(curvature, facts.T @ (rows[:, 4] - chances) - weights)
    return weights


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--deals", default=4_000_000, show_default=True)
def main(path: Path, deals: int) -> None:
    rows = _play_matches(load_weights(path), deals)
    # Each stage borrows from its neighbours, except the last two before going out, which are unlike any other.
    outlook = [_log_odds(rows[abs(rows[:, 0] - stage) <= (stage > 1)]) for stage in range(STAGES)]
    company.save_weights(path, "outlook", 256 * np.array(outlook))
    log_odds = (np.arange(LOG_ODDS_RANGE) - LOG_ODDS_RANGE // 2) / 256
    company.save_weights(path, "chances", CERTAIN / (1 + np.exp(-log_odds)))


if __name__ == "__main__":
    main()
