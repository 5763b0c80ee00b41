"""What makes a deal unfair, however well it tells players apart. Each is looked for along par's game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from daily.bots import Level
from daily.coach import Decision, Mark, judge
from daily.coach.judgement import judge_one
from daily.deals.simulation import Simulation, Turn
from daily.spades import NIL, Card, Deal, Move, Seat, Suit

TRAP = 40
"""Points that a good move may not lose on the real cards."""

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


def is_flawed(simulation: Simulation) -> bool:
    return needs_no_thought(simulation) or has_trap(simulation) or has_bots_blunder(simulation)


def has_trap(simulation: Simulation) -> bool:
    """Whether a move that the coach marks good ends far below par, though Hard plays the rest."""
    return any(loss >= TRAP for loss in losses_of_good_moves(simulation))


def losses_of_good_moves(simulation: Simulation) -> Iterator[int]:
    """What each good move other than par's loses on the real cards. Late moves come first, as they are quickest."""
    for turn, deal in reversed(list(_turns_of_par(simulation))):
        if others := [move for move in dict.fromkeys(turn.standards.values()) if move != turn.choice(Level.HARD)]:
            view = deal.view()
            judgement = judge(view, version=simulation.board.bot_version)
            good = (move for move in others if Decision(view, judgement, move).mark is Mark.GOOD)
            yield from (simulation.par - turn.after(move).score(Level.HARD) for move in good)


def needs_no_thought(simulation: Simulation) -> bool:
    """Whether always the highest card, or always the lowest, reaches par with a bid within one of a bot's."""
    bids = [cast(int, simulation.start.choice(level)) for level in (Level.HARD, Level.MEDIUM, Level.EASY)]
    near = dict.fromkeys(min(max(bid + change, NIL), 13) for change in (0, 1, -1) for bid in bids)
    return any(simulation.score_by_rule(bid, rule) >= simulation.par for bid in near for rule in MINDLESS_RULES)


def has_bots_blunder(simulation: Simulation) -> bool:
    """Whether the coach calls a move of the partner or an opponent a blunder."""
    *_, (turn, deal) = _turns_of_par(simulation)
    for view, move in _after(turn, deal, turn.choice(Level.HARD))[1].history():
        judgement = view.seat is not Seat.SOUTH and judge_one(view, move, version=simulation.board.bot_version)
        if judgement and Decision(view, judgement, move).mark is Mark.BLUNDER:
            return True
    return False


def _turns_of_par(simulation: Simulation) -> Iterator[tuple[Turn, Deal]]:
    turn, deal = simulation.start, simulation.board.start
    while not turn.over:
        yield turn, deal
        turn, deal = _after(turn, deal, turn.choice(Level.HARD))


def _after(turn: Turn, deal: Deal, move: Move) -> tuple[Turn, Deal]:
    return turn.after(move), deal.after(move, *turn.after(move).replies)
