"""The calendar of past deals."""

import re
from datetime import date

from babel.dates import get_day_names
from flask import Blueprint, Response, request

from daily.features.archive.service import month_of
from daily.puzzle import calendar
from daily.refusals import N_, Refusal
from daily.web import current
from daily.web.identity import player_id
from daily.web.languages import language
from daily.web.responses import page

blueprint = Blueprint("archive", __name__)


@blueprint.get("/archive")
def show() -> Response:
    today = current.today()
    month = month_of(current.site(), player_id(), _asked_month() or max(today, calendar.FIRST_DATE), today)
    names = get_day_names("abbreviated", locale=language().locale)
    return page("archive/archive.html", month=month, weekdays=[names[day] for day in range(7)])


def _asked_month() -> date | None:
    if (text := request.args.get("month")) is None:
        return None
    if not re.fullmatch("[1-9][0-9]{3}-(0[1-9]|1[0-2])", text):
        raise Refusal(N_("Write a month as its year and number, such as 2026-12."))
    return date.fromisoformat(f"{text}-01")
