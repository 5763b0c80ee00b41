"""A simulated field: players in South's seat who play as Medium does, but may bid one off and slip. Internal."""

from collections.abc import Callable, Sequence

import numpy as np

from daily.bots.endings import COLUMNS, Numbers
from daily.bots.version import FaceUp, Level
from daily.spades import NIL, Card, Hand, Move, Seat, Suit

# A game's record is its ending, and then:
BREADTH = COLUMNS  # South's numbers of legal cards in the early tricks, multiplied together
SLIPS = COLUMNS + 1  # how many of South's moves were not Medium's
RECORD_SIZE = COLUMNS + 2

_BID_CHANGES = (0, -1, 0, 1)
_EARLY_TRICKS = 8


def draw_field(below: Callable[[int], int], players: int, slips_in_100: int = 15) -> Numbers:
    """Each player's whims: a change to the bid, then for each trick -1, or a number below 256 that picks a card."""
    rows = [
        [
            _BID_CHANGES[player % len(_BID_CHANGES)],
            *(below(256) if below(100) < slips_in_100 else -1 for _ in range(13)),
        ]
        for player in range(players)
    ]
    return np.array(rows, np.int64)


def play(game: FaceUp, hand: Hand, whims: Sequence[int], turn: Callable[[Move], None]) -> list[int]:
    """One player's record. ``game`` is at South's bid, and ``turn`` makes South's move and the bots' replies in it."""
    breadth, slips = 1, 0
    for trick, whim in enumerate(whims):
        move = usual = game.choice(Level.MEDIUM)
        if isinstance(usual, int):
            move = min(max(usual + whim, NIL if usual == NIL or _might_try_nil(hand) else 1), 13)
        else:
            legal = game.legal
            breadth *= len(legal) if trick <= _EARLY_TRICKS else 1
            move = usual if whim < 0 else legal[whim * len(legal) >> 8]
        slips += move != usual
        turn(move)
    return [game.margin, 0, *game.bids, *game.taken, breadth, slips]


def reply(game: FaceUp, level: Level = Level.DAILY) -> list[Move]:
    """Let the bots move, up to South's turn or the end, and give their moves."""
    moves = []
    while game.turn not in (Seat.SOUTH, None):
        moves.append(game.choice(level))
        game.make(moves[-1])
    return moves


def _might_try_nil(hand: Hand) -> bool:
    spades = [card for card in hand if card.suit is Suit.SPADES]
    return len(spades) <= 3 and all(card < Card("KS") for card in spades)
