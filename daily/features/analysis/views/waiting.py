"""The board refuses a hand that the visitor is still playing without Teach, since its advice would replace Teach.

Only what the visitor's own seat can see now is compared, so a refusal tells them nothing that they did not know.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from flask import Response, request

from daily.deals import calendar
from daily.deals.contest import monday_of
from daily.features.analysis.service.likeness import alike
from daily.features.analysis.views import blueprint
from daily.features.contests import mode as contest_game
from daily.features.contests.service import contests, playing
from daily.features.days import mode as daily_game
from daily.features.matches.service import history
from daily.features.puzzles.mode import open_first_try
from daily.features.puzzles.service import solving, stock
from daily.refusals import N_, NotAllowed, NotFound, NotReady
from daily.site import Site
from daily.spades import View
from daily.storage.together import each
from daily.table.game import Game
from daily.web.current import site
from daily.web.identity import known_player, note_opened, opened, player_id

_KINDS = {"puzzles.show": "p", "puzzles.show_sheet": "p", "contests.table": "c", "contests.show_sheet": "c"}
"""Looking at a puzzle or a challenge stores nothing, so the browser remembers the latest that it was shown."""

_Found = tuple[str, list[View]]


def check_may_ask(view: View) -> None:
    """Raises `NotAllowed`."""
    here, player = site(), player_id()
    for refusal, views in each(here, lambda find: find(here, player), (_days, _contests, _puzzles, _matches)):
        if any(alike(view, own) for own in views):
            raise NotAllowed(refusal)


@blueprint.after_app_request
def _remember(response: Response) -> Response:
    kind, named = _KINDS.get(request.endpoint or ""), request.view_args or {}
    if kind and response.status_code == 200 and named.get("kind") != "events":
        note_opened(kind + named["name"])
    return response


def _remembered(kind: str) -> list[str]:
    return [entry.removeprefix(kind) for entry in opened() if entry.startswith(kind)]


def _days(site: Site, player: str) -> _Found:
    def game_on(on: date) -> Game | None:
        with suppress(NotFound, NotReady):
            return daily_game.open_game(site, player, on)
        return None

    dates = {*calendar.unclosed_dates(site.sure_now()), *calendar.unclosed_dates(site.now())}
    refusal = N_("This is too like your hand in a daily deal that is still open. Finish that deal first.")
    return refusal, _unfinished(each(site, game_on, sorted(dates)))


def _contests(site: Site, player: str) -> _Found:
    now = site.sure_now()
    # An event's cards are drawn for a player, and a request without a cookie is a new one each time.
    events = {monday_of(moment).isoformat() for moment in (now, site.now()) if known_player()}
    entered = contests.with_entries(site, player, [*contests.challenge_names(site, player), *events, *_remembered("c")])
    dealt = {
        contest: number
        for contest, entry in entered
        if now < contest.closes and (number := playing.next_deal(contest, entry))
    }
    games = each(site, lambda contest: contest_game.open_game(site, contest, player, dealt[contest]), dealt)
    return N_("This is too like your hand in an event or a challenge. Finish that deal first."), _unfinished(games)


def _puzzles(site: Site, player: str) -> _Found:
    def first_try(name: str) -> Game | None:
        with suppress(NotFound):
            return open_first_try(site, player, stock.puzzle_named(site, name))
        return None

    solver = solving.solver_of(site, player)
    tries = each(site, first_try, {*solver.under_way, *solver.offered.values(), *_remembered("p")})
    return N_("This is too like your hand in a rated puzzle. Finish that puzzle first."), _unfinished(tries)


def _matches(site: Site, player: str) -> _Found:
    untaught = (one for one in history.under_way(site, player) if one.started and one.people and not one.teach)
    views = [view for record in untaught for view in record.seen_in_this_deal(player)]
    return N_("This is too like your hand at a table that has Teach turned off. Wait for that deal to end."), views


def _unfinished(games: Sequence[Game | None]) -> list[View]:
    return [game.view for game in games if game and not game.over]
