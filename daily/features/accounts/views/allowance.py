"""What each request may store for good, in bytes, which is taken from its address's allowance.

Each price is the most that `benchmarks.storage` finds, with something to spare. What expires is free.
"""

from collections.abc import Callable
from typing import NamedTuple

from flask import Response, request

from daily.features.accounts.views import blueprint
from daily.features.friends.views.opened_links import KEPT_LINKS
from daily.features.leagues.service.leagues import leagues_of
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
    more: Callable[[], int] = int
    only_bids: bool = False


_FRIENDSHIP = 800
_LEAGUE_DAY = 500
"""One ranked game can give a league a day, a week and a season to keep."""
_TYPED = ("name", "own_name", "endpoint", "p256dh", "auth")
_LONGEST_TEXT = 2600
"""No more than this is ever stored of one field."""
_SHORT_TEXT, _TEXT, _LONG_TEXT = 64, 160, 400
"""Past that length, Redis keeps a hash in a larger form."""


def _for_friends_and_leagues() -> int:
    links = [token for token in request.form.get("answer", "").split(".")[:KEPT_LINKS] if token]
    counts = not site().has_closed((request.view_args or {})["on"])
    leagues = leagues_of(site(), known_player() or "") if counts else []
    return _FRIENDSHIP * len(links) + _LEAGUE_DAY * len(leagues)


def _for_a_passkey() -> int:
    return _with_waste(len(request.form.get("credential", "")))


def _with_waste(size: int) -> int:
    """Redis's allocator rounds a size up by as much as a quarter."""
    return size * 5 // 4


_RECORD, _MATCHES = ("record", 300), ("matches", 900)
_SEAT, _DEVICE = Price(400), Price(600)

PRICES = {
    "days.move": Price(300, _RECORD, more=_for_friends_and_leagues, only_bids=True),
    "days.accept_help": Price(300),
    "days.teach": Price(page=100, first=("taught", 100)),
    "friends.answer": Price(_FRIENDSHIP),
    "puzzles.move": Price(page=180, first=("solver", 700)),
    "matches.move": Price(200, _MATCHES, only_bids=True),
    "matches.start_match": Price(600),
    **{f"matches.{view}": _SEAT for view in ("make_table", "open_league_table", "rematch", "sit", "queue")},
    **{f"nights.{view}": _SEAT for view in ("make", "join", "sit")},
    "contests.make_challenge": Price(400),
    "contests.move": Price(150, ("entry", 500), only_bids=True),
    "leagues.create": Price(2000),
    "leagues.join": Price(500),
    "reminders.save": Price(1500),
    **{f"accounts.{view}": _DEVICE for view in ("replace_recovery", "make_code", "sign_out")},
    "accounts.make_passkey": Price(800, more=_for_a_passkey),
    **{f"accounts.{view}": _DEVICE for view in ("recover", "confirm", "sign_in")},
}
"""By endpoint. Typed text costs more, wherever it is posted. A review pays for its mistakes itself."""


@blueprint.before_app_request
def _charge() -> Response | None:
    if not limits.are_on() or (request.method != "POST" and request.endpoint != "days.teach"):
        return None
    price = PRICES.get(request.endpoint or "", Price())
    if (price.only_bids and "bid" not in request.form) or (request.view_args or {}).get("replay"):
        price = Price()
    typed = [min(len(request.form.get(field, "").encode()), _LONGEST_TEXT) for field in _TYPED]
    text = sum((_LONG_TEXT if size > _SHORT_TEXT else _TEXT) + _with_waste(size) for size in typed if size)
    record, size = price.first
    seconds = limits.spend(price.each + price.more() + text, {record: size, request.path: price.page})
    if not seconds:
        return None
    message = _("A lot has been saved from your network this hour. Nothing is lost; please try again later.")
    return limits.refusal(seconds, message)
