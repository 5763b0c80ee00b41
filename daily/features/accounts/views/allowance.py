"""What each request may store for good, in bytes, which is taken from its address's allowance.

Each price is the most that `benchmarks.storage` finds, with something to spare. What expires is free. A deal, match,
night or contest is paid for as it begins, so that nobody is stopped in the middle of one.
"""

from datetime import date
from typing import NamedTuple

from flask import Response, request

from daily.deals.contest import EVENT_DEALS
from daily.features.accounts.views import blueprint
from daily.features.days.service.games import first_games
from daily.features.friends.views.routes import FRIENDSHIP_BYTES
from daily.features.leagues.service.leagues import count_leagues
from daily.features.standings.service.statistics import days_played
from daily.storage.together import together
from daily.web import limits
from daily.web.current import site
from daily.web.identity import known_player
from daily.web.languages import _


class Price(NamedTuple):
    each: int = 0
    first: tuple[str, int] = ("", 0)
    """A record that the player may not have yet, and its size. It is paid for once."""
    page: int = 0
    """Paid once, however many requests the player makes of that page."""


_GAME, _RECORD = 300, 300
_LEAGUE_DAY = 500
"""One ranked game can give a league a day, a week and a season to keep."""
_SEAT = 400 + 24 * 50
"""With the deals of the longest night, which few matches exceed."""
_TYPED = ("name", "own_name", "endpoint", "p256dh", "auth")
_LOBBY = ("matches.set_options", "matches.free_seat")
"""Their form sends the player's name, which is saved only if it was changed."""
_LONGEST_TEXT = 2600
"""No more than this is ever stored of one field."""
_SHORT_TEXT, _TEXT, _LONG_TEXT = 64, 160, 400
"""Past that length, Redis keeps a hash in a larger form."""
_MATCHES = ("matches", 900)
_NEW_TABLE, _JOINING = Price(_SEAT, _MATCHES), Price(first=_MATCHES, page=_SEAT)

PRICES = {
    "friends.answer": Price(FRIENDSHIP_BYTES),
    "puzzles.move": Price(page=180, first=("solver", 700)),
    **{f"matches.{view}": _NEW_TABLE for view in ("start_match", "make_table", "open_league_table", "rematch")},
    "matches.sit": _JOINING,
    "matches.queue": Price(page=400),
    "nights.make": _NEW_TABLE,
    "nights.join": _JOINING,
    "contests.make_challenge": Price(400),
    "contests.move": Price(first=("entry", 500), page=150 * EVENT_DEALS),
    "leagues.create": Price(2000),
    "leagues.join": Price(500),
    "reminders.save": Price(1500),
    "accounts.make_passkey": Price(800),
    **{f"accounts.{view}": Price(600) for view in ("replace_recovery", "make_code", "sign_out")},
    **{f"accounts.{view}": Price(600) for view in ("recover", "confirm", "sign_in")},
}
"""By endpoint. Typed text costs more, wherever it is posted. A review's mistakes are paid for as they are kept."""


@blueprint.before_app_request
def _charge() -> Response | None:
    endpoint = request.endpoint or ""
    if (endpoint == "days.move" and "bid" not in request.form) or not limits.are_on():
        return None
    path = request.view_args or {}
    if endpoint in ("days.move", "days.teach", "days.accept_help"):
        seconds = 0 if path.get("replay") else _pay_for_a_game(path["on"])
    elif request.method != "POST" or (
        endpoint == "contests.move" and (path["number"] > 1 or "bid" not in request.form)
    ):
        return None
    else:
        each, (record, size), page = PRICES.get(endpoint, Price())
        seconds = limits.spend(each + _for_text(), {record: size, request.path: page})
    if not seconds:
        return None
    message = _("Your network has used up its share for now, so nothing was done. Try later, or on another network.")
    return limits.refusal(seconds, message)


def _pay_for_a_game(on: date) -> int:
    """Whatever others at the address have spent, a returning player has the reserve for a date that still counts."""
    player, counts, once = known_player() or "", not site().has_closed(on), {f"game {on}": _GAME}
    with together(site()) as start:
        paid = start(limits.spend, 0, once | {"record": _RECORD})
        leagues = start(count_leagues, site(), player)
    seconds = paid.value
    if counts and leagues.value:
        once[f"leagues {on}"] = _LEAGUE_DAY * leagues.value
        seconds = seconds or limits.spend(0, once)
    if not seconds or first_games(site(), player, [on]):
        return 0
    return limits.spend(0, once, reserve=True) if counts and days_played(site(), player) else seconds


def _for_text() -> int:
    """Redis's allocator rounds a size up by as much as a quarter."""
    form = request.form
    if request.endpoint in _LOBBY and form.get("name") == form.get("shown_name"):
        return 0
    typed = [min(len(form.get(field, "").encode()), _LONGEST_TEXT) for field in _TYPED]
    passkey = len(form.get("credential", "")) if request.endpoint == "accounts.make_passkey" else 0
    return sum(_LONG_TEXT if size > _SHORT_TEXT else _TEXT for size in typed if size) + (sum(typed) + passkey) * 5 // 4
