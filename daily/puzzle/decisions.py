"""What decides a deal: the choices along par's game, each by the odds and on the actual cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from daily.bots import Level
from daily.bots.endings import MARGIN
from daily.bots.registry import bot_version
from daily.puzzle.simulation import Simulation
from daily.spades import NIL, Card, Suit

_LAYOUTS = 200
_CLEAR_ODDS = 3
"""Points that a move must cost on average to be the wrong one."""
_BIG_SWING = 20

# The ways in which "highest" and "lowest" might be meant.
_ORDERS: tuple[Callable[[Card], tuple[int, ...]], ...] = (
    lambda card: (card.rank, card.suit),
    lambda card: (card.rank, -card.suit),
    lambda card: (card.suit is Suit.SPADES, card.rank, card.suit),
    lambda card: (card.suit, card.rank),
)
MINDLESS_RULES: tuple[Callable[[Sequence[Card]], Card], ...] = tuple(
    partial(end, key=order) for order in _ORDERS for end in (max, min)
)


class Decisions(NamedTuple):
    """Each is in points on the actual cards, the largest first, with at most one for each of South's turns."""

    that_matter: list[int]
    """What is lost by a tempting move that the odds are against."""
    coin_tosses: list[int]
    """What hangs on a move that the odds cannot tell from par's, or is gained by one that they are against."""


def decisions(simulation: Simulation) -> Decisions:
    board, turn = simulation.board, simulation.start
    version, deal, par = bot_version(board.bot_version, board.rules), board.start, turn.score(Level.HARD)
    that_matter, coin_tosses = [], []
    while not turn.over:
        chosen, tempting = turn.choice(Level.HARD), {turn.choice(level) for level in (Level.MEDIUM, Level.EASY)}
        others = [move for move in dict.fromkeys(turn.standards.values()) if move != chosen]
        if isinstance(chosen, int):
            others = [bid for bid in others if bid in tempting or abs(cast(int, bid) - chosen) == 1]
        if others:
            ours, *theirs = version.sample_endings(deal.view(), [chosen, *others], _LAYOUTS)[..., MARGIN].sum(axis=1)
            wrong = {move: ours - total >= _CLEAR_ODDS * _LAYOUTS for move, total in zip(others, theirs, strict=True)}
            tried = [move for move in others if move in tempting or not wrong[move]]
            losses = {move: par - turn.after(move).score(Level.DAILY) for move in tried}
            that_matter.append(max((loss for move, loss in losses.items() if wrong[move]), default=0))
            coin_tosses.append(max((-loss if wrong[move] else abs(loss) for move, loss in losses.items()), default=0))
        turn = turn.after(chosen)
        deal = deal.after(chosen, *turn.replies)
    return Decisions(
        *(
            sorted((swing for swing in swings if swing >= _BIG_SWING), reverse=True)
            for swings in (that_matter, coin_tosses)
        )
    )


def clarity(found: Decisions) -> int:
    """In points of merit, 0 at best: two or three decisions that matter, and no coin toss that outweighs them."""
    points = -4 * max(0, 2 - len(found.that_matter)) - max(0, len(found.that_matter) - 3) - len(found.coin_tosses)
    return points - 6 * (max(found.coin_tosses, default=0) > sum(found.that_matter))


def mindless_scores(simulation: Simulation) -> Iterator[int]:
    """Of always the highest card and always the lowest, with every bid within one of a bot's."""
    bids = [cast(int, simulation.start.choice(level)) for level in (Level.HARD, Level.MEDIUM, Level.EASY)]
    near = [min(max(bid + change, NIL), 13) for change in (0, 1, -1) for bid in bids]
    return (simulation.score_by_rule(bid, rule) for bid in dict.fromkeys(near) for rule in MINDLESS_RULES)
