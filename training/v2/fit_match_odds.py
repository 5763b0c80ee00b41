"""Fit the chance of winning a match: ``python -m training.v2.fit_match_odds FOLDER``, which must hold the instinct.

The instinct plays matches against itself. The log-odds are smooth in the stage and in the bags, since a table fitted
cell by cell would misprice single bags by more than they cost.
"""

from pathlib import Path

import click
import numpy as np
from numba import njit
from numpy.typing import NDArray

from daily.bots.endings import CERTAIN
from daily.bots.v2 import game as g
from daily.bots.v2 import worth as w
from daily.bots.v2.game import GAME_SIZE
from daily.bots.v2.instinct import play_out
from daily.bots.v2.weights import load_weights
from daily.bots.v2.words import Numbers, address, blank, most
from training.v2.company import below, deal_cards, set_rules

Reals = NDArray[np.float64]

_USUAL_KIND = 2
_POINTS_A_DEAL = 65


@njit(error_model="numpy")
def _play_matches(all_weights: Numbers, kind: int, deals: int) -> Numbers:
    """A row for each deal: its stage, side 0's lead, the two sides' bags, and side 0's `match_result`."""
    np.random.seed(deals + kind)
    weights, game, ratings = address(all_weights), blank(GAME_SIZE), blank(64)
    rows, played = np.zeros((deals + 1000, 5), np.int64), 0
    while played < deals:
        set_rules(game, False)
        game[g.BAG_LIMIT], start, result = kind % 3 * 5, played, -1
        game[g.TARGET], game[g.DEALS_AFTER] = (250 + 50 * below(10), -1) if kind < 3 else (0, below(16))
        for side in range(2):
            game[g.BAGS + side], game[g.SCORES + side] = below(game[g.BAG_LIMIT]), below(100)
        while result < 0:
            stage = w.match_stage(game, most(game[g.SCORES], game[g.SCORES + 1]), game[g.DEALS_AFTER])
            rows[played, :4] = (stage, game[g.SCORES] - game[g.SCORES + 1], game[g.BAGS], game[g.BAGS + 1])
            played += 1
            w.weigh_bags(game, weights)
            deal_cards(game, False)
            play_out(game, weights, g.LOOK, ratings)
            for side in range(2):
                game[g.SCORES + side] += g.points(game, side)
                game[g.BAGS + side] = g.bags_kept(game, side)
            result = w.match_result(game, game[g.SCORES], game[g.SCORES + 1])
            game[g.DEALS_AFTER] -= kind >= 3
        rows[start:played, 4] = result
    return rows[:played]


def _odds(kind: int, rows: Numbers) -> Reals:
    """Logistic regression, by Newton's method."""
    to_go = np.arange(w.STAGES)[:, None] * (10 if kind < 3 else _POINTS_A_DEAL) + 5
    by_stage = np.exp(-to_go / np.array([40, 150, 500, np.inf])) / np.sqrt(1 + to_go / 70)
    by_bags = (np.arange(10)[:, None] / max(1, kind % 3 * 5)) ** np.array([1, 2, 4])
    stage, lead, ours, theirs, result = rows.T
    edges = np.column_stack([lead / 256, by_bags[ours] - by_bags[theirs]])
    terms = (by_stage[stage][:, :, None] * edges[:, None, :]).reshape(len(rows), -1)
    fit, ridge = np.zeros(terms.shape[1]), 0.3 * np.eye(terms.shape[1])
    for _ in range(7):
        chance = 1 / (1 + np.exp(-terms @ fit))
        bend = terms.T @ (terms * (chance * (1 - chance))[:, None]) + ridge
        fit += np.linalg.solve(bend, terms.T @ (result / 2 - chance) - ridge @ fit)
    slopes = by_stage @ fit.reshape(4, -1)
    return np.column_stack([slopes[:, 1:] @ by_bags.T, slopes[:, 0]])


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, exists=True, path_type=Path))
@click.option("--deals", default=1_000_000, show_default=True, help="For the usual kind; others get a fifth.")
def main(folder: Path, deals: int) -> None:
    weights = load_weights("instinct", folder=folder)
    odds = weights[w.ODDS : w.CURVE].reshape(w.KINDS, w.STAGES, w.ROW)
    weights[w.CURVE :] = np.rint(CERTAIN / (1 + np.exp(np.linspace(8, -8, w.CURVE_STEPS + 1))))
    # The first round tells the players of the second what bags cost.
    for share in (4, 1):
        for kind in range(w.KINDS):
            rows = _play_matches(weights, kind, deals // share // (1 if kind == _USUAL_KIND else 5))
            odds[kind] = np.rint(w.LOG_ODDS * _odds(kind, rows))
    np.savez_compressed(folder / "match_odds.npz", weights=weights[w.ODDS :])


if __name__ == "__main__":
    main()
