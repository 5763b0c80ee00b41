"""Where two games of one board first differ. The bots reply alike, so it is always at one of South's choices."""

from collections.abc import Mapping
from dataclasses import dataclass

from daily.deals.board import Board, real_move
from daily.deals.lines import line_of
from daily.deals.solution import Line
from daily.spades import Card, Deal, Move, View


@dataclass(frozen=True, kw_only=True)
class Split:
    """In the first game's cards. The other player may have held equal ones in their place."""

    before: Deal
    """The last position that the games share."""
    mine: Move
    theirs: Move
    line: Line
    """South's moves up to here, as the bots are shown them."""
    choices: Mapping[Move, Move]
    """Each choice open here as the bots are shown it, and the real move that names it."""

    @property
    def view(self) -> View:
        return self.before.view()


def first_split(board: Board, mine: Deal, theirs: Deal) -> Split | None:
    """None when two finished games are the same from the bid to the last card, but for equal cards."""
    my_game, their_game = board.shown(mine), board.shown(theirs)
    pairs = enumerate(zip(my_game.moves, their_game.moves, strict=True))
    if (shared := next((number for number, (one, other) in pairs if one != other), None)) is None:
        return None
    before, shown = mine.rewound(shared), my_game.rewound(shared)
    standards = (board.shown(shown.after(move)).moves[-1] for move in shown.legal)
    choices = {standard: real_move(standard, shown, before) for standard in standards}
    my_choice, their_choice, their_move = my_game.moves[shared], their_game.moves[shared], theirs.moves[shared]
    choices[my_choice] = mine.moves[shared]
    if isinstance(named := choices[their_choice], Card) and their_move in before.view().equals(named):
        choices[their_choice] = their_move
    return Split(
        before=before, mine=choices[my_choice], theirs=choices[their_choice], line=line_of(shown), choices=choices
    )
