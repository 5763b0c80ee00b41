"""A daily game at the table, for its own page and for a friend's link."""

from datetime import date

from flask import Response, request, url_for

from daily.bots import Advice
from daily.features.play.service.daily_game import DailyGame, try_again
from daily.spades import Move, Seat
from daily.web.card_table import Table, solo_sitters
from daily.web.current import site
from daily.web.identity import player_id
from daily.web.responses import page, see_other


def address_of(game: DailyGame) -> str:
    return url_for("daily.table", on=game.day.date, replay=game.replay)


def table_of(game: DailyGame, advice: Advice | None = None, notice: str | None = None) -> Table:
    address = address_of(game)
    return Table(
        view=game.deal.view(Seat.SOUTH),
        sitters=solo_sitters(),
        action=address,
        move_number=game.move_number,
        teach_url=f"{address}/teach",
        advice=advice,
        notice=notice,
    )


def table_page(
    game: DailyGame,
    table: Table,
    template: str = "play/table.html",
    *,
    home: bool = False,
    ask_first: bool = False,
    unfinished: date | None = None,
    missed: date | None = None,
    **more: object,
) -> Response:
    offers = {"unfinished": unfinished, "missed": missed}
    return page(template, table=table, day=game.day, game=game, home=home, ask_first=ask_first, **offers, **more)


def begin_practice(on: date, moves: tuple[Move, ...] = ()) -> Response:
    """Go to a new practice game, or ask first if one is under way."""
    practice = url_for("daily.table", on=on, replay=True)
    if try_again(site(), player_id(), on, moves, anew="anew" in request.form):
        return see_other(practice)
    return page("play/under_way.html", practice=practice)
