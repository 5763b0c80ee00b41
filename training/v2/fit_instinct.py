"""Fit the instinct: ``python -m training.v2.fit_instinct FOLDER``.

It first imitates version 1, and then learns by self-play. At each decision the closest rivals of the move made are
played out on the true cards. That is the search with one layout and perfect inference, so the ratings learn what the
search would find, and the improved instinct plays on.
"""

from pathlib import Path

import click
import numpy as np
from tqdm import trange

from daily.bots.v1.weights import WEIGHTS as TEACHER
from daily.bots.v2.bid_digits import BID_STAKES, BIDDER
from daily.bots.v2.card_digits import CARD_NETWORKS, CARDS, PASSING, STAKES
from daily.bots.v2.instinct import INSTINCT_SIZE
from daily.bots.v2.network import aligned
from training.v2.imitation import imitate
from training.v2.learning import Learner
from training.v2.practice import practise

# Rare rows should hardly move on such noisy results, except those for passing and bidding, which have more to learn.
_EASES = [*[60.0] * PASSING, 5.0, 20.0]


def _pace(step: int, steps: int) -> float:
    return min((step + 1) / 30, 1 - step / steps)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, exists=True, path_type=Path))
@click.option("--lessons", default=1200, show_default=True, help="Steps of imitation, of 512 deals each.")
@click.option("--steps", default=4000, show_default=True, help="Steps of self-play, of 1,024 deals each.")
def main(folder: Path, lessons: int, steps: int) -> None:
    weights = aligned(INSTINCT_SIZE)
    families = [(("way", number % 3), ("part", number // 3)) for number in range(CARD_NETWORKS)]
    learner = Learner(weights, [*((CARDS, STAKES, each) for each in families), (BIDDER, BID_STAKES, ["bids"])])
    for step in trange(lessons, mininterval=20):
        imitate(weights, learner.slopes, TEACHER, 512, step)
        learner.step(0.004 * _pace(step, lessons), ease=3.0)
    learner.forget()
    for step in trange(steps, mininterval=20):
        practise(weights, learner.slopes, 1024, step)
        learner.step(0.0006 * _pace(step, steps), _EASES)
    np.savez_compressed(folder / "instinct.npz", weights=learner.used_rows())


if __name__ == "__main__":
    main()
