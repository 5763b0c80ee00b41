"""A daily game at the table, for its own page and for a friend's link."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import compress
from typing import Any

from flask import Response, request, url_for

from daily.coach import Decision
from daily.features.days.mode import DailyGame, left_unfinished, try_again
from daily.features.days.values import Kind
from daily.features.days.views.labels import DayLabel, label_of
from daily.features.friends.service.answers import late_answers
from daily.features.friends.service.duels import Duel
from daily.features.friends.service.friendships import may_answer
from daily.features.friends.service.shared_games import SharedGame
from daily.features.friends.views.opened_links import KEPT_LINKS, opened_games
from daily.features.friends.views.routes import duel_address
from daily.features.standings.service.statistics import streak_of
from daily.spades import Move, Seat
from daily.storage.together import each, together
from daily.table.views.card_table import Table, solo_sitters
from daily.web.current import site, today
from daily.web.identity import player_id
from daily.web.responses import page, see_other


@dataclass(frozen=True, kw_only=True)
class TablePage:
    """What surrounds the card table in an unfinished daily game."""

    day: DayLabel
    kind: Kind
    is_today: bool
    follows_today: bool
    """Whether the page is to move on at the player's midnight."""
    ask_first: bool
    unfinished: date | None
    missed: date | None
    answers: tuple[tuple[Duel, str], ...]
    """Friends' games of the player's last deal, each with the address of its comparison."""
    shared: SharedGame | None
    answering: tuple[SharedGame, ...]
    """The links whose sharers will see this game, if the player leaves the box ticked."""


def table_page(
    game: DailyGame, table: Table, *, home: bool = False, ask_first: bool = False, shared: SharedGame | None = None
) -> dict[str, Any]:
    """The values for ``days/table.html``. Offers are made only during the bidding, so a card reads nothing."""
    on, unfinished, missed, answers, answering = game.day.date, None, None, [], []
    if game.deal.bidding:
        with together(site()) as start:
            opened = start(opened_games, on, game.player)
            readers: tuple[Callable[..., Any], ...] = (left_unfinished, streak_of, late_answers) if home else ()
            offers: list[Any] = [start(read, site(), game.player, on) for read in readers]
        links = {one.sharer.id: one for one in (shared, *opened.value) if one}
        shared = next(iter(links.values()), None)
        if not game.replay:
            wanted = each(site(), lambda sharer: may_answer(site(), game.player, sharer, on), links)
            answering = list(compress(links.values(), wanted))[:KEPT_LINKS]
        if offers:
            unfinished, missed, answers = offers[0].value, offers[1].value.saved_by, offers[2].value
    shown = TablePage(
        day=label_of(game.day),
        kind=game.kind,
        is_today=on == today(),
        follows_today=home and game.stored is None,
        ask_first=ask_first,
        unfinished=unfinished,
        missed=missed,
        answers=tuple(with_addresses(game.player, answers)),
        shared=shared,
        answering=tuple(answering),
    )
    return {"table": table, "shown": shown}


def with_addresses(player: str, duels: list[Duel]) -> list[tuple[Duel, str]]:
    return [(duel, duel_address(player, duel)) for duel in duels]


def address_of(game: DailyGame) -> str:
    return url_for("days.table", on=game.day.date, replay=game.replay)


def table_of(game: DailyGame, advice: Decision | None = None, notice: str | None = None) -> Table:
    address = address_of(game)
    return Table(
        view=game.deal.view(Seat.SOUTH),
        sitters=solo_sitters(),
        action=address,
        move_number=game.move_number,
        offers=game.offers,
        teach_url=f"{address}/teach",
        advice=advice,
        notice=notice,
    )


def begin_practice(on: date, moves: tuple[Move, ...] = ()) -> Response:
    """Go to a new practice game, or ask first if one is under way."""
    practice = url_for("days.table", on=on, replay=True)
    if try_again(site(), player_id(), on, moves, anew="anew" in request.form):
        return see_other(practice)
    return page("days/under_way.html", practice=practice)
