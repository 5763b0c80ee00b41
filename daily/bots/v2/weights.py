"""All that has been fitted, end to end in one array. The scripts in ``training/v2`` make its three files."""

from pathlib import Path

import numpy as np

from daily.bots.v2.instinct import INSTINCT_SIZE
from daily.bots.v2.network import aligned
from daily.bots.v2.words import Numbers
from daily.bots.v2.worth import ODDS, WEIGHTS_SIZE

PARTS = {"instinct": slice(INSTINCT_SIZE), "reader": slice(INSTINCT_SIZE, ODDS), "match_odds": slice(ODDS, None)}


def load_weights(*names: str, folder: Path = Path(__file__).parent) -> Numbers:
    """The parts that are not named are left at zero."""
    weights = aligned(WEIGHTS_SIZE)
    for name in names:
        with np.load(folder / f"{name}.npz") as stored:
            part = stored["weights"]
        weights[PARTS[name]].view(part.dtype)[:] = part.ravel()
    return weights
