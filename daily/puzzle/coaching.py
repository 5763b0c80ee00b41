"""Teach and the review on a board. Both judge the game as the bots are shown it, and speak of the real cards."""

from collections.abc import Callable
from dataclasses import replace

from daily.bots import Advice, Level, explain
from daily.coach.pricing import Decision, Review, review_deal
from daily.puzzle.board import Board, real_move
from daily.spades import Deal, Move, Seat


def teach(board: Board, deal: Deal) -> Advice:
    move = board.choice(Level.HARD, deal)
    return Advice(move, explain(deal.view(), move))


def review_game(board: Board, deal: Deal, pause: Callable[[], object] = lambda: None) -> Review:
    return in_real_cards(review_deal(board.shown(deal), Seat.SOUTH, pause, version=board.bot_version), board, deal)


def in_real_cards(review: Review, board: Board, deal: Deal) -> Review:
    """The review of a game, from that of the game as shown, which all who played equal cards share."""
    if (shown := board.shown(deal)) is deal:
        return review
    first_card = len(deal.moves) - len(deal.plays)

    def translated(decision: Decision) -> Decision:
        if decision.trick == 0:
            return decision
        made = first_card + 4 * (decision.trick - 1) + (Seat.SOUTH - deal.tricks[decision.trick - 1].leader) % 4
        before = shown.rewound(made), deal.rewound(made)

        def real(move: Move) -> Move:
            return deal.moves[made] if move == decision.played else real_move(move, *before)

        prices = tuple((real(move), points) for move, points in decision.prices)
        better = None if decision.better is None else real(decision.better)
        return replace(decision, played=real(decision.played), prices=prices, better=better)

    return replace(review, decisions=tuple(map(translated, review.decisions)))
