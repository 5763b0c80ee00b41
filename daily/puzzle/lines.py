"""South's choices, and the whole game that follows from them."""

from collections.abc import Callable

from daily.bots import Level, choose
from daily.puzzle.day import Day
from daily.puzzle.solution import Line
from daily.spades import Deal, Move, Seat, View


def line_of(deal: Deal) -> Line:
    """South's bid and cards so far."""
    bid = deal.bids[Seat.SOUTH]
    return () if bid is None else (bid, *(card for card in deal.plays if card in deal.hands[Seat.SOUTH]))


def play_line(day: Day, line: Line) -> Deal:
    """The finished deal in which South makes these 14 moves against the day's bots."""
    moves = iter(line)
    return play_as(day, lambda _: next(moves))


def par_game(day: Day) -> Deal:
    return play_as(day, lambda view: choose(Level.HARD, view))


def opening(day: Day) -> Deal:
    """The deal at South's bid."""
    deal = day.deal
    while deal.turn is not Seat.SOUTH:
        deal = deal.after(choose(Level.DAILY, deal.view(), version=day.bot_version))
    return deal


def play_as(day: Day, south: Callable[[View], Move]) -> Deal:
    deal = day.deal
    while not deal.over:
        view = deal.view()
        move = south(view) if view.seat is Seat.SOUTH else choose(Level.DAILY, view, version=day.bot_version)
        deal = deal.after(move)
    return deal
