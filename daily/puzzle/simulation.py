"""A simulated field's games of one board."""

from functools import cached_property

import numpy as np

from daily.bots import Level, field
from daily.bots.endings import Numbers
from daily.bots.registry import bot_version
from daily.puzzle.board import Board
from daily.puzzle.playthrough import Playthrough
from daily.spades import Move, Seat


class Simulation:
    """It remembers the bots' replies for the next player. Players and records are as in `daily.bots.field`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._replies: dict[tuple[Move, ...], Move] = {}

    def quick_games(self, players: Numbers) -> Numbers:
        """A record of each player's game against the bots' instinct alone, which is hundreds of times faster."""
        return bot_version(self._board.bot_version, self._board.rules).quick_games(self._board.deal, players)

    def games(self, players: Numbers) -> Numbers:
        """A record of each player's game against the real bots."""
        return np.array([self._game(whims) for whims in players.tolist()], np.int64).reshape(-1, field.RECORD_SIZE)

    @cached_property
    def _start(self) -> Playthrough:
        return Playthrough.of(self._board)

    def _game(self, whims: list[int]) -> list[int]:
        play, history = self._start.copy(), list[Move]()

        def turn(move: Move) -> None:
            history.append(play.standards()[move])
            play.make(history[-1])
            while play.game.turn not in (Seat.SOUTH, None):
                if (so_far := tuple(history)) not in self._replies:
                    self._replies[so_far] = play.game.choice(Level.DAILY)
                history.append(self._replies[so_far])
                play.make(history[-1])

        return field.play(play.game, self._board.hands[Seat.SOUTH], whims, turn)
