"""Where two games of one deal part. The same choices meet the same replies, so they part at one of South's."""

from dataclasses import dataclass

from daily.spades import Deal, Move, View


@dataclass(frozen=True, kw_only=True)
class Split:
    before: Deal
    """The last position that the games share."""
    mine: Move
    theirs: Move

    @property
    def view(self) -> View:
        return self.before.view()


def first_split(mine: Deal, theirs: Deal) -> Split | None:
    """None when two finished games are the same from the bid to the last card."""
    for shared, (my_move, their_move) in enumerate(zip(mine.moves, theirs.moves, strict=True)):
        if my_move != their_move:
            return Split(before=mine.rewound(shared), mine=my_move, theirs=their_move)
    return None
