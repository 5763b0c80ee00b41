"""The list of friends, the record against one, and making or ending a friendship."""

from datetime import date

from flask import Response, request, url_for

from daily.features.days.service.days import check_opened
from daily.features.friends.service import friendships, records
from daily.features.friends.service.duels import Duel
from daily.features.friends.views import blueprint
from daily.features.friends.views.opened_links import KEPT_LINKS, opened_games
from daily.features.standings.service import head_to_head
from daily.refusals import N_, NotAllowed
from daily.web import limits
from daily.web.current import site
from daily.web.identity import player_id
from daily.web.responses import page, see_other

FRIENDSHIP_BYTES = 800


@blueprint.get("/friends/<token>")
@limits.limited(limits.STUDY)
def show(token: str) -> Response:
    standing = records.standing_with(site(), player_id(), friendships.friend_named(site(), player_id(), token))
    return page("friends/friend.html", standing=standing, token=token, deals=head_to_head.DEALS)


@blueprint.post("/friends/<token>/remove")
@limits.limited(limits.ACCOUNT)
def remove(token: str) -> Response:
    if other := friendships.named_by(site(), player_id(), token):
        friendships.remove(site(), player_id(), other)
    return see_other(url_for(".index"))


@blueprint.post("/deal/<date:on>/versus/<token>")
@limits.limited(limits.BEGINNING)
def answer(on: date, token: str) -> Response:
    """Make friends with a link's sharer, for someone who opened it after bidding, or who declined at first."""
    check_opened(site(), on)
    if not friendships.answer_link(site(), player_id(), on, token):
        raise NotAllowed(N_("This link cannot make you friends."))
    return see_other(url_for("review.with_friend", on=on, token=token))


def answer_posted_links(player: str, on: date) -> None:
    """Make friends with the sharers whom the bid's form named, if the player left the box ticked."""
    for token in request.form.get("answer", "").split(".")[:KEPT_LINKS]:
        # Without room the bid still stands, and the link's page makes the offer again.
        if token and not limits.spend(FRIENDSHIP_BYTES):
            friendships.answer_link(site(), player, on, token)
    # Someone who is a friend already is not asked again.
    for shared in opened_games(on, player):
        friendships.tell_of_answer(site(), player, shared.sharer.id, on)


def friend_address(player: str, other: str) -> str:
    return url_for("friends.show", token=friendships.token_for(site(), player, other))


def duel_address(player: str, duel: Duel) -> str:
    if duel.link:
        return url_for("review.with_friend", on=duel.date, token=duel.link)
    return url_for("review.with_answer", on=duel.date, token=friendships.token_for(site(), player, duel.rival.id))
