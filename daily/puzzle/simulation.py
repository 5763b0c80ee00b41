"""A simulated field: players who follow the rules of thumb, but may bid one off and play some cards at random."""

from collections.abc import Callable

import numpy as np

from daily.bots import v1
from daily.bots.v1.machine import Numbers
from daily.bots.v1.position import GONE, POSITION_SIZE, TURN
from daily.puzzle.day import Day
from daily.puzzle.kernels.playing import RECORD_SIZE, SCORE, bot_move, encode_hands, field_move, play_cheaply, step
from daily.spades import Seat

_BID_CHANGES = (0, -1, 0, 1)


def draw_field(below: Callable[[int], int], players: int, slips_in_100: int = 15) -> Numbers:
    """A row of whims for each player, as `field_move` takes them. Half of them bid their count."""
    rows = [
        [
            _BID_CHANGES[player % len(_BID_CHANGES)],
            *(below(256) if below(100) < slips_in_100 else -1 for _ in range(13)),
        ]
        for player in range(players)
    ]
    return np.array(rows, np.int64)


class Table:
    """A day at which fields are seated. It remembers the bots' replies for the next player."""

    def __init__(self, day: Day) -> None:
        self._start, self._hands = v1.encode_position(day.deal), encode_hands(day.hands)
        self._replies: dict[bytes, int] = {}

    def cheap_games(self, field: Numbers) -> Numbers:
        """A record of each player's game against the bots' instinct alone, which is hundreds of times faster."""
        records = np.zeros((len(field), RECORD_SIZE), np.int64)
        play_cheaply(self._start, self._hands, field, v1.TABLES, records)
        return records

    def games(self, field: Numbers) -> Numbers:
        """A record of each player's game against the real bots."""
        records = np.zeros((len(field), RECORD_SIZE), np.int64)
        records[:, :POSITION_SIZE] = self._start
        for record, whims in zip(records, field, strict=True):
            seat, moves = int(record[TURN]), bytearray()
            hand = int(self._hands[seat] & ~record[GONE])
            while hand:
                moves.append(
                    field_move(record, hand, whims) if seat == Seat.SOUTH else self._reply(record, hand, moves)
                )
                seat, hand, record[SCORE] = step(record, self._hands, moves[-1])
        return records

    def _reply(self, position: Numbers, hand: int, moves: bytearray) -> int:
        if (history := bytes(moves)) not in self._replies:
            self._replies[history] = bot_move(position, hand)
        return self._replies[history]
