"""Private leagues."""

from contextlib import suppress
from datetime import date

from flask import Blueprint, Response, request, url_for

from daily.features.days.service.days import check_opened
from daily.features.games import service as studying
from daily.features.leagues.service import leagues, rankings
from daily.features.leagues.service.leagues import League
from daily.features.players.service import players
from daily.features.standings.service import finishing, head_to_head
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.refusals import NotFound, Refusal
from daily.web import current, limits
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.identity import player_id
from daily.web.responses import page, see_other

blueprint = Blueprint("leagues", __name__)


@blueprint.get("/leagues")
def index(refusal: Refusal | None = None) -> Response:
    most = {"max_members": leagues.MAX_MEMBERS, "max_leagues": leagues.MAX_LEAGUES}
    return _form_page("leagues/index.html", refusal, leagues=leagues.leagues_of(site(), player_id()), **most)


@blueprint.post("/leagues")
@limits.limited(limits.LEAGUES)
def create() -> Response:
    try:
        return _go_to(leagues.create(site(), player_id(), request.form.get("name", "")))
    except Refusal as refusal:
        return index(refusal)


@blueprint.get("/leagues/<league_id>")
@blueprint.get("/leagues/<league_id>/<date:on>")
@limits.limited(limits.STUDY)
def league(league_id: str, on: date | None = None) -> Response:
    shown, viewer, on = _own(league_id), player_id(), on or current.today()
    check_opened(site(), on)
    finishing.settle_recent(site(), viewer)
    members, week = rankings.members_of(site(), shown), Period.around("week", on)
    return page(
        "leagues/league.html",
        league=shown,
        viewer=viewer,
        members=members,
        on=on,
        number=calendar.number(on),
        invitation=_invitation_url(shown),
        day=rankings.day_ranking(site(), members, viewer, on),
        played=studying.has_finished(site(), viewer, on),
        weekly=rankings.week_ranking(site(), shown, members, viewer, week),
        past_weeks=rankings.past_weeks(site(), shown, members),
        rivalries=rankings.rivalries(site(), members, viewer),
        rivalry_deals=head_to_head.DEALS,
    )


@blueprint.get("/leagues/<league_id>/members")
def members(league_id: str, refusal: Refusal | None = None) -> Response:
    shown = _own(league_id)
    return _form_page(
        "leagues/members.html",
        refusal,
        league=shown,
        viewer=player_id(),
        members=rankings.members_of(site(), shown),
        invitation=_invitation_url(shown),
        max_members=leagues.MAX_MEMBERS,
    )


@blueprint.post("/leagues/<league_id>/name")
def rename(league_id: str) -> Response:
    shown = _own(league_id)
    try:
        leagues.rename(site(), player_id(), shown, request.form.get("name", ""))
    except Refusal as refusal:
        return members(league_id, refusal)
    return see_other(url_for(".members", league_id=shown.id, saved=1))


@blueprint.post("/leagues/<league_id>/invitation")
def replace_invitation(league_id: str) -> Response:
    leagues.replace_invitation(site(), player_id(), shown := _own(league_id), request.form.get("replacing"))
    return _go_to(shown, ".members")


@blueprint.post("/leagues/<league_id>/remove")
def remove(league_id: str) -> Response:
    leagues.remove(site(), player_id(), shown := _own(league_id), request.form.get("member", ""))
    return _go_to(shown, ".members")


@blueprint.post("/leagues/<league_id>/leave")
def leave(league_id: str) -> Response:
    # Someone who has left already, by a double click, has what they asked for.
    with suppress(NotFound):
        leagues.leave(site(), player_id(), _own(league_id))
    return see_other(url_for(".index"))


@blueprint.get("/join/<code>")
def invitation(code: str, refusal: Refusal | None = None) -> Response:
    invited = leagues.invited_to(site(), code)
    if player_id() in invited.members and not refusal:
        return _go_to(invited)
    owner, player = players.players_of(site(), [invited.owner, player_id()])
    return _form_page("leagues/invitation.html", refusal, league=invited, owner=owner, player=player, code=code)


@blueprint.post("/join/<code>")
@limits.limited(limits.LEAGUES)
def join(code: str) -> Response:
    leagues.invited_to(site(), code)
    player, typed = player_id(), request.form.get("name", "").strip()
    try:
        if typed:
            players.check_rename(site(), player, typed)
        joined = leagues.join(site(), player, code)
        if typed:
            players.rename(site(), player, typed)
        return _go_to(joined)
    except Refusal as refusal:
        return invitation(code, refusal)


def _own(league_id: str) -> League:
    return leagues.league_of(site(), player_id(), league_id)


def _go_to(shown: League, endpoint: str = ".league") -> Response:
    return see_other(url_for(endpoint, league_id=shown.id))


def _invitation_url(shown: League) -> str:
    return current.public_url("leagues.invitation", code=leagues.invitation_code(shown))


def _form_page(template: str, refusal: Refusal | None, **context: object) -> Response:
    return page(template, refusal.status if refusal else 200, error=refusal and in_words(refusal), **context)
