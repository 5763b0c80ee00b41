"""A shared result's link, which a friend arrives by, and its preview."""

from datetime import date

from flask import Response, request, url_for

from daily.deals import calendar
from daily.features.days import mode as daily_game
from daily.features.days.mode import DailyGame
from daily.features.days.service.days import check_opened
from daily.features.days.views.table_page import address_of, table_of, table_page
from daily.features.friends.service import share_image, shared_games
from daily.features.friends.service.share_image import Caption
from daily.features.friends.service.shared_games import SharedGame
from daily.features.friends.views import blueprint
from daily.features.friends.views.opened_links import remember
from daily.features.friends.views.share_text import UNRANKED, accuracy_in_words, stars_after, streak_in_words
from daily.features.review.service.accuracies import kept_accuracy
from daily.features.standings.service.statistics import streak_of
from daily.refusals import N_, NotFound
from daily.storage.together import together
from daily.web import current, limits
from daily.web.current import site
from daily.web.formats import signed, written_date
from daily.web.identity import player_id
from daily.web.languages import ENGLISH, _, available, language
from daily.web.responses import page, see_other, wants_json

_MINUTE, _DAY = 60, 86_400
_PREVIEW_TITLE = N_("Daily Spades #{number}: can you beat {score}?")
_PREVIEW_TEXT = N_("Play the very same cards, then see where your games split. Three minutes, no sign-up.")


@blueprint.get("/s/<int:deal>/<token>")
def arrive(deal: int, token: str) -> Response:
    """The table itself, so that a friend can bid at once and a crawler finds the preview. Stores nothing."""
    on = _date_of(deal)
    game, shared = daily_game.open_game(site(), player_id(), on), shared_games.shared_game(site(), on, token)
    # A link that was cut short, or whose sharer has gone, still leads to its deal.
    if shared is None or shared.sharer.id == game.player or wants_json():
        return see_other(address_of(game))
    comparison = url_for("review.with_friend", on=on, token=token)
    response = see_other(comparison) if game.deal.over else _table(game, shared)
    remember(response, shared)
    return response


@blueprint.get("/s/<int:deal>/<token>.png")
@limits.limited(limits.IMAGES)
def image(deal: int, token: str) -> Response:
    shared = shared_game_or_refuse(on := _date_of(deal), token)
    with together(site()) as start:
        accuracy = start(kept_accuracy, site(), shared.sharer.id, on)
        streak = start(streak_of, site(), shared.sharer.id, about=on)
    unranked = [_(UNRANKED[shared.kind][1])] if shared.kind in UNRANKED else []
    notes = [*accuracy_in_words(accuracy.value), *unranked, *streak_in_words(on, streak.value)]
    caption = Caption(
        heading=_("Deal #{number}", number=deal) + " · " + written_date(on),
        score=signed(shared.score),
        question=_("Can you beat it?"),
        footnote=" · ".join(notes) or _("Same cards for everyone"),
        marks=accuracy.value.marks if accuracy.value else (),
        stars=shared.stars,
    )
    # A picture drawn before the game is judged lacks its marks and stars, so it is cached only briefly.
    return picture(caption, _DAY if accuracy.value and shared.stars else _MINUTE)


@blueprint.get("/preview.png")
@limits.limited(limits.IMAGES)
def site_image() -> Response:
    """What any other link to the site unfurls into."""
    caption = Caption(
        heading=_("The partnership card game"),
        score=_("Your turn"),
        question=_("Come and play Spades with me"),
        footnote=_("In your browser, with no sign-up"),
    )
    return picture(caption, _DAY)


def picture(caption: Caption, seconds: int) -> Response:
    # Without ?lang the picture is in the visitor's language, so a shared cache must not keep it.
    scope = "public" if request.args.get("lang") in available() else "private"
    png = share_image.png_of(site(), caption)
    return Response(png, mimetype="image/png", headers={"Cache-Control": f"{scope}, max-age={seconds}"})


def shared_game_or_refuse(on: date, token: str) -> SharedGame:
    if (shared := shared_games.shared_game(site(), on, token)) is None:
        raise NotFound(N_("That shared game is no longer here."))
    return shared


def _table(game: DailyGame, shared: SharedGame) -> Response:
    spoken = available().get(request.args.get("preview", ""), language())
    title, text = map(spoken.translations.gettext, (_PREVIEW_TITLE, _PREVIEW_TEXT))
    if shared.kind in UNRANKED:
        note = UNRANKED[shared.kind][1]
        title += f" ({spoken.translations.gettext(note)})"
    link = {"deal": shared.number, "token": shared.token}
    preview = {
        "title": title.format(number=f"{shared.number}{stars_after(shared.stars)}", score=signed(shared.score)),
        "description": text,
        "url": current.public_url("friends.arrive", **link, preview=None if spoken is ENGLISH else spoken.code),
        "image": current.public_url("friends.image", **link, lang=spoken.code),
    }
    shown = table_page(game, table_of(game), shared=shared)
    return page("friends/shared_table.html", **shown, open_graph=preview)


def _date_of(deal: int) -> date:
    check_opened(site(), on := calendar.date_of(min(deal, calendar.number(date.max))))
    return on
