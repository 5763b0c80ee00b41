"""Where two games split: against par, a friend who shared a link, or a league mate."""

from datetime import date

from flask import Blueprint, Response

from daily.features.comparisons import service
from daily.features.comparisons.service import Comparison
from daily.features.days.service.days import day_of
from daily.features.days.views import label_of
from daily.features.leagues.service import leagues
from daily.features.sharing.views.links import challenge_or_refuse
from daily.web.card_table import solo_sitters
from daily.web.current import site
from daily.web.identity import player_id
from daily.web.responses import page

blueprint = Blueprint("comparing", __name__)


@blueprint.get("/deal/<date:on>/versus/par")
def with_par(on: date) -> Response:
    return _show(service.with_par(site(), on, player_id()))


@blueprint.get("/deal/<date:on>/versus/<token>")
def with_friend(on: date, token: str) -> Response:
    return _show(service.with_player(site(), on, player_id(), challenge_or_refuse(on, token).sharer.id))


@blueprint.get("/leagues/<league_id>/<date:on>/versus/<handle>")
def with_mate(league_id: str, on: date, handle: str) -> Response:
    league = leagues.league_of(site(), player_id(), league_id)
    return _show(service.with_player(site(), on, player_id(), leagues.member_of(league, handle)), league)


def _show(comparison: Comparison, league: leagues.League | None = None) -> Response:
    return page(
        "comparisons/comparison.html",
        comparison=comparison,
        day=label_of(day_of(site(), comparison.date)),
        league=league,
        sitters=solo_sitters(),
    )
