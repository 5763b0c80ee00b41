"""Sharing a result: its text, its link and preview, and the challenge that a friend arrives with."""

from datetime import date

from flask import Blueprint, Response, request, url_for

from daily.features.days.service.days import check_opened
from daily.features.days.views import solution_on
from daily.features.games.store import Kind
from daily.features.play.service import daily_game
from daily.features.play.service.daily_game import DailyGame
from daily.features.play.views.table_page import address_of, table_of, table_page
from daily.features.sharing import service
from daily.features.sharing.service import Challenge
from daily.features.sharing.views import share_image
from daily.features.standings.service.standings import Field
from daily.features.standings.service.statistics import Streak
from daily.puzzle import calendar
from daily.refusals import N_, NotFound
from daily.web import current, limits
from daily.web.current import site
from daily.web.formats import number, percent, signed, written_date
from daily.web.identity import player_id
from daily.web.languages import ENGLISH, _, available, language, ngettext
from daily.web.responses import see_other, wants_json

blueprint = Blueprint("sharing", __name__)

COOKIE = "challenges"
KEPT_CHALLENGES = 8

_SQUARES = 5
_UNRANKED = {Kind.ASSISTED: ("💡", N_("Played with Teach")), Kind.PRACTICE: ("🎯", N_("Played for practice"))}
_PREVIEW_TITLE = N_("Daily Spades #{number}: can you beat {score}?")
_PREVIEW_TEXT = N_("Play the very same cards, then see where your games split. Three minutes, no sign-up.")


@blueprint.record_once
def _draw_backdrop(_state: object) -> None:
    """Before the workers fork, or the first preview would hold up a worker's turns for half a second."""
    share_image.backdrop()


@blueprint.get("/s/<int:deal>/<token>")
def arrive(deal: int, token: str) -> Response:
    """The table itself, so that a friend can bid at once and a crawler finds the preview. Stores nothing."""
    on = _date_of(deal)
    game, challenge = daily_game.open_game(site(), player_id(), on), service.challenge_of(site(), on, token)
    # A link that was cut short, or whose sharer has gone, still leads to its deal.
    if challenge is None or challenge.sharer.id == game.player or wants_json():
        return see_other(address_of(game))
    if game.deal.over:
        response = see_other(url_for("comparing.with_friend", on=on, token=token))
    else:
        response = _table(game, challenge)
    entry = f"{deal}-{token}"
    kept = [entry, *(other for other in _remembered() if other != entry)]
    current.set_cookie(response, COOKIE, ".".join(kept[:KEPT_CHALLENGES]))
    return response


@blueprint.get("/s/<int:deal>/<token>.png")
@limits.limited(limits.IMAGES)
def image(deal: int, token: str) -> Response:
    challenge = challenge_or_refuse(_date_of(deal), token)
    png = share_image.draw(
        heading=_("Deal #{number}", number=deal) + " · " + written_date(challenge.date),
        score=signed(challenge.score),
        question=_("Can you beat it?"),
        footnote=_(_UNRANKED[challenge.kind][1]) if challenge.kind in _UNRANKED else _("Same cards for everyone"),
    )
    return _picture(png)


@blueprint.get("/preview.png")
@limits.limited(limits.IMAGES)
def site_image() -> Response:
    """What any other link to the site unfurls into."""
    png = share_image.draw(
        heading=_("Same cards for everyone"),
        score=_("Your turn"),
        question=_("Come and play Spades with me"),
        footnote=_("In your browser, with no sign-up"),
    )
    return _picture(png)


def _picture(png: bytes) -> Response:
    # Without ?lang, the language follows the asker's own.
    keeper = "public" if request.args.get("lang") in available() else "private"
    return Response(png, mimetype="image/png", headers={"Cache-Control": f"{keeper}, max-age=86400"})


def challenge_or_refuse(on: date, token: str) -> Challenge:
    if (challenge := service.challenge_of(site(), on, token)) is None:
        raise NotFound(N_("That shared game is no longer here."))
    return challenge


@blueprint.app_template_global()
def challenges_of(game: DailyGame) -> list[Challenge]:
    """The friends whose links to this deal the browser has opened, latest first."""
    prefix = f"{game.day.number}-"
    tokens = [entry.removeprefix(prefix) for entry in _remembered() if entry.startswith(prefix)]
    found = (service.challenge_of(site(), game.day.date, token) for token in tokens)
    # A friend may have sent two links to one game: one from the first release, and one of today's.
    return list({one.sharer.id: one for one in found if one and one.sharer.id != game.player}.values())


@blueprint.app_template_global()
def share_url(game: DailyGame) -> str:
    token = service.share_token(site(), game.day.date, game.player)
    # Crawlers name no language. This picks the preview's, and unlike ?lang leaves the friend's own alone.
    preview = None if language() is ENGLISH else language().code
    return current.public_url("sharing.arrive", deal=game.day.number, token=token, preview=preview)


@blueprint.app_template_global()
def share_text(game: DailyGame, field: Field, streak: Streak) -> str:
    """Nothing in it depends on a card or a bid, but for the score."""
    score, solution = game.deal.margin(), solution_on(game.day.date)
    lines = [
        f"♠️ Daily Spades #{game.day.number}",
        signed(score) if solution is None else f"{signed(score)} · {_against_par(score - solution.par)}",
    ]
    if game.kind in _UNRANKED:
        emoji, note = _UNRANKED[game.kind]
        lines.append(f"{emoji} {_(note)}")
    elif share := field.share_beaten(score):
        squares = ("🟩" * round(_SQUARES * share)).ljust(_SQUARES, "⬜")
        lines.append(squares + " " + _("I beat {share}", share=percent(share)))
    if streak.current and game.day.date in streak.lengths:
        lines.append("🔥 " + ngettext("{count}-day streak", "{count}-day streak", streak.current))
    return "\n".join(lines)


def _against_par(lead: int) -> str:
    if lead == 0:
        return _("Level with par")
    return _("{points} above par", points=number(lead)) if lead > 0 else _("{points} below par", points=number(-lead))


def _table(game: DailyGame, challenge: Challenge) -> Response:
    spoken = available().get(request.args.get("preview", ""), language())
    title, text = map(spoken.translations.gettext, (_PREVIEW_TITLE, _PREVIEW_TEXT))
    if challenge.kind in _UNRANKED:
        note = _UNRANKED[challenge.kind][1]
        title += f" ({spoken.translations.gettext(note)})"
    link = {"deal": challenge.number, "token": challenge.token}
    preview = {
        "title": title.format(number=challenge.number, score=signed(challenge.score)),
        "description": text,
        "url": current.public_url("sharing.arrive", **link, preview=None if spoken is ENGLISH else spoken.code),
        "image": current.public_url("sharing.image", **link, lang=spoken.code),
    }
    return table_page(game, table_of(game), "sharing/shared_table.html", challenge=challenge, open_graph=preview)


def _remembered() -> list[str]:
    return [entry for entry in request.cookies.get(COOKIE, "").split(".")[:KEPT_CHALLENGES] if 0 < len(entry) < 60]


def _date_of(deal: int) -> date:
    check_opened(site(), on := calendar.date_of(min(deal, calendar.number(date.max))))
    return on
