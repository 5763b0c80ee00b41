"""The one page for a player's people: what waits for them, what is under way, and how to start more."""

from functools import partial

from flask import Response, request

from daily import tokens
from daily.deals.seasons import WEEKS
from daily.features.friends.service import records
from daily.features.friends.service.answers import late_answers
from daily.features.friends.views import blueprint
from daily.features.friends.views.gatherings import Gathering, own_gatherings
from daily.features.friends.views.routes import duel_address, friend_address
from daily.features.leagues.service.leagues import leagues_of
from daily.features.leagues.values import League
from daily.features.players.views.names import is_nameless
from daily.refusals import Refusal
from daily.storage.together import together
from daily.web import current, limits
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.forms import whole_number
from daily.web.house_rules import presets
from daily.web.identity import player_id
from daily.web.responses import page, wants_json


@blueprint.get("/friends")
@limits.limited(limits.STUDY)
def index() -> Response:
    return _page(request.args.get("start"))


def refused(kind: str, refusal: Refusal) -> Response:
    """The page with that kind's form open, as it was filled in, and the reason."""
    if wants_json() or "league" in request.form:
        return problem(refusal.status, in_words(refusal))
    return _page(kind, refusal)


def _page(starting: str | None, refusal: Refusal | None = None) -> Response:
    player = player_id()
    with together(site()) as start:
        friends = start(records.page_of, site(), player, whole_number("page", 1, least=1))
        answers, nameless = start(late_answers, site(), player, current.today()), start(is_nameless)
        read = start(_leagues_and_gatherings, player)
    leagues, gatherings = read.value
    return page(
        "friends/index.html",
        refusal.status if refusal else 200,
        friends=friends.value,
        address_of=partial(friend_address, player),
        answers=[(duel, duel_address(player, duel)) for duel in answers.value],
        leagues=leagues,
        gatherings=gatherings,
        starting=starting,
        error=refusal and in_words(refusal),
        nameless=nameless.value,
        form=tokens.random_token(10),
        lengths=WEEKS,
        night_presets=[(key, name) for key, name, _hint, rules in presets() if rules.seating == "partners"],
    )


def _leagues_and_gatherings(player: str) -> tuple[list[League], list[Gathering]]:
    return (leagues := leagues_of(site(), player)), own_gatherings(player, leagues)
