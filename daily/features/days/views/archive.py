"""The calendar of past deals."""

import re
from collections.abc import Iterable
from datetime import date

from babel.dates import get_day_names
from flask import Response, request, url_for

from daily.deals import calendar
from daily.deals.day import DayKind, Difficulty
from daily.features.days.service.archive import another_like, month_of, search
from daily.features.days.views import blueprint
from daily.features.standings.service.statistics import dates_played, results_on
from daily.refusals import N_, Refusal
from daily.trainer.themes import Theme
from daily.web import current, limits
from daily.web.forms import chosen, whole_number
from daily.web.identity import player_id
from daily.web.languages import language
from daily.web.responses import page, see_other

_KINDS = {
    DayKind.NIL: (N_("Your Nil"), Theme.MAKING_NIL),
    DayKind.COVER: (N_("Covering a Nil"), Theme.COVERING),
    DayKind.BREAK_NIL: (N_("Breaking a Nil"), Theme.BREAKING),
    DayKind.SET: (N_("Setting the opponents"), Theme.SETTING),
    DayKind.TIGHT: (N_("A tight contract"), Theme.CONTRACT),
    DayKind.BAGS: (N_("Bags"), Theme.BAGS),
}
_DIFFICULTIES = {
    Difficulty.GENTLE: N_("Gentle deal"),
    Difficulty.FAIR: N_("Fair deal"),
    Difficulty.HARD: N_("Hard deal"),
}
_NAMES = {"kinds": {kind: name for kind, (name, _) in _KINDS.items()}, "difficulties": _DIFFICULTIES}


@blueprint.get("/archive/like/<date:on>")
@limits.limited(limits.STUDY)
def like(on: date) -> Response:
    """With no such deal left, a puzzle on the same theme."""
    other, kind = another_like(current.site(), player_id(), on, dates_played(current.site(), player_id()))
    if other:
        return see_other(url_for("days.table", on=other, replay=False))
    return see_other(url_for("puzzles.next_puzzle", theme=_KINDS[DayKind(kind)][1] if kind else None))


@blueprint.get("/archive")
@limits.limited(limits.STUDY, when=lambda: "kind" in request.args or "difficulty" in request.args)
def show_archive() -> Response:
    kind, difficulty = _asked("kind", DayKind), _asked("difficulty", Difficulty)
    if kind or difficulty:
        number = whole_number("page", 1, least=1)
        found, pages = search(current.site(), player_id(), kind, difficulty, number, _counted)
        return page("days/archive_search.html", found=found, number=number, pages=pages, **_NAMES)
    today = current.today()
    month = month_of(current.site(), player_id(), _asked_month() or max(today, calendar.FIRST_DATE), today, _counted)
    names = get_day_names("abbreviated", locale=language().locale)
    return page("days/archive.html", month=month, weekdays=[names[day] for day in range(7)], **_NAMES)


def _counted(dates: list[date]) -> dict[date, tuple[int, bool]]:
    results = results_on(current.site(), [player_id()], dates)[player_id()]
    return {on: (result.score, result.assisted) for on, result in results.items()}


def _asked(name: str, choices: Iterable[str]) -> str | None:
    return chosen(name, {str(choice): choice for choice in choices}) if request.args.get(name) else None


def _asked_month() -> date | None:
    if (text := request.args.get("month")) is None:
        return None
    if not re.fullmatch("[1-9][0-9]{3}-(0[1-9]|1[0-2])", text):
        raise Refusal(N_("Write a month as its year and number, such as 2026-12."))
    return date.fromisoformat(f"{text}-01")
