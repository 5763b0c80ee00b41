"""The fitted weights, end to end in one array of 16-bit integers. The scripts in ``training/v1/`` make them."""

from itertools import accumulate
from math import prod
from pathlib import Path

import numpy as np

from daily.bots.v1.features import NETWORKS
from daily.bots.v1.intrinsics import Weights
from daily.bots.v1.network import ROWS, WIDTH

HAND_GRADES = 48
PLAY_KINDS = 256
CARD_KINDS = 54
STAGES = 25
LOG_ODDS_RANGE = 4096

SHAPES = {
    "networks": (NETWORKS, ROWS, WIDTH),
    # For each bid by the hand's count; then for a number and for Nil by the hand's risk; then for each play.
    "clues": (16 * HAND_GRADES + PLAY_KINDS * CARD_KINDS,),
    # For each stage of a match, the log-odds of 0 to 9 bags and of a 256-point lead, in 256ths.
    "outlook": (STAGES, 11),
    # The chance, out of 32767, at each log-odds.
    "chances": (LOG_ODDS_RANGE,),
}
_, CLUES, OUTLOOK, CHANCES, _LENGTH = accumulate(map(prod, SHAPES.values()), initial=0)


def load_weights(path: Path) -> Weights:
    """Weights that the file lacks, as while they are being fitted, are zero."""
    # Each row of a network should fill one cache line, not straddle two.
    room = np.zeros(_LENGTH + 32, np.int16)
    weights = room[-room.ctypes.data % 64 // 2 :][:_LENGTH]
    with np.load(path) as stored:
        weights[:] = np.concatenate([stored.get(name, np.zeros(shape)).ravel() for name, shape in SHAPES.items()])
    return weights


WEIGHTS = load_weights(Path(__file__).with_name("weights.npz"))
