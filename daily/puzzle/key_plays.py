"""The moves that make a line score what it does, found by trying others on the real cards."""

from dataclasses import dataclass

from daily.bots import Goal, Level, Reason, explain
from daily.bots.reasons.choices import stand_ins
from daily.puzzle.board import Board
from daily.spades import Deal, Move, Seat

_MOST = 3
_LEAST_GAIN = 5


@dataclass(frozen=True)
class KeyPlay:
    trick: int
    """0 for the bid."""
    played: Move
    instead_of: Move
    """What Teach advises."""
    gain: int
    """On the real cards, with Teach followed after either move."""
    reason: Reason

    @property
    def goal(self) -> Goal:
        return self.reason.goal


def key_plays(board: Board, game: Deal) -> list[KeyPlay]:
    """In order: the few of South's moves in a finished game that gain the most over Teach's."""
    found = []
    for made in range(len(board.start.moves), len(game.moves)):
        before, played = game.rewound(made), game.moves[made]
        if before.turn is not Seat.SOUTH:
            continue
        view, advised = before.view(), board.choice(Level.HARD, before)
        if stand_ins(view)[played] != stand_ins(view)[advised]:
            gain = _taught(board, before.after(played)).margin() - _taught(board, before.after(advised)).margin()
            if gain >= _LEAST_GAIN:
                trick = 0 if view.bidding else len(view.tricks) + 1
                found.append(KeyPlay(trick, played, advised, gain, explain(view, played)))
    return sorted(sorted(found, key=lambda play: -play.gain)[:_MOST], key=lambda play: play.trick)


def _taught(board: Board, deal: Deal) -> Deal:
    """The end of the game if South follows Teach from here."""
    while not (deal := board.replied(deal)).over:
        deal = deal.after(board.choice(Level.HARD, deal))
    return deal
