"""Telling a player that their move came from a page which the game had left behind."""

from flask import Flask, Response, g, request

from daily.spades import Move
from daily.table.game import Game
from daily.table.shortcuts import Shortcut, taken_back_between
from daily.web import current

_COOKIE = "moved_on"
"""Carries the news across the redirect, to the one page that follows it."""
_COOKIE_SECONDS = 30


def install(app: Flask) -> None:
    app.after_request(_carry)
    app.add_template_global(had_moved_on)


def check(turn: int, move: Move | Shortcut, game: Game) -> None:
    """Call after a turn. A move that was merely sent twice is the seat's latest, and needs no word."""
    if move is Shortcut.REST:
        g.moved_on = not (game.on_table.over or game.offers.resting)
    elif move is Shortcut.TAKE_BACK:
        g.moved_on = not taken_back_between(turn, game.move_number)
    else:
        latest = dict(zip(game.on_table.movers, game.on_table.moves, strict=True))
        g.moved_on = move != latest.get(game.seat)


def had_moved_on() -> bool:
    return bool(g.get("moved_on", _COOKIE in request.cookies))


def _carry(response: Response) -> Response:
    if response.status_code == 303 and g.get("moved_on"):
        response.set_cookie(_COOKIE, "1", _COOKIE_SECONDS, httponly=True, samesite="Lax", secure=current.is_https())
    elif _COOKIE in request.cookies:
        response.delete_cookie(_COOKIE)
    return response
