"""What a player pastes to their friends."""

from datetime import date

from daily.coach import Mark
from daily.deals import calendar
from daily.deals.stars import MOST_STARS
from daily.features.days.values import Kind
from daily.features.friends.service.shared_games import share_token
from daily.features.review.values import Accuracy
from daily.features.standings.service.statistics import Streak
from daily.refusals import N_
from daily.web import current
from daily.web.formats import signed
from daily.web.languages import ENGLISH, _, language, ngettext

UNRANKED = {Kind.ASSISTED: ("💡", N_("Played with Teach")), Kind.PRACTICE: ("🎯", N_("Played for practice"))}
# Each has a shape of its own, as on the site, so that colour is never needed.
_SHAPES = {Mark.GOOD: "🟩", Mark.SLIP: "🟡", Mark.MISTAKE: "🔶", Mark.BLUNDER: "❌"}


def share_url(on: date, player: str) -> str:
    token = share_token(current.site(), on, player)
    # Crawlers send no language, so the link names the preview's. Unlike ?lang, it does not change the friend's.
    preview = None if language() is ENGLISH else language().code
    return current.public_url("friends.arrive", deal=calendar.number(on), token=token, preview=preview)


def share_text(on: date, kind: Kind, score: int, stars: int | None, accuracy: Accuracy | None, streak: Streak) -> str:
    """Nothing in it names a card or a bid, and a forced play has the mark of any other that cost nothing."""
    strip = ["".join(_SHAPES[mark] for mark in accuracy.marks)] if accuracy else []
    figures = " · ".join([signed(score), *accuracy_in_words(accuracy)])
    fire = [f"🔥 {words}" for words in streak_in_words(on, streak)]
    return "\n".join([heading(on, stars), *strip, figures, *unranked_line(kind), *fire])


def heading(on: date, stars: int | None = None) -> str:
    return f"♠️ Daily Spades #{calendar.number(on)}{stars_after(stars)}"


def stars_after(stars: int | None) -> str:
    """The stars as text, with a leading space, to put after a deal's number."""
    return " " + ("★" * stars).ljust(MOST_STARS, "☆") if stars else ""


def unranked_line(kind: Kind) -> list[str]:
    return [f"{UNRANKED[kind][0]} {_(UNRANKED[kind][1])}"] if kind in UNRANKED else []


def accuracy_in_words(accuracy: Accuracy | None) -> list[str]:
    return [_("Accuracy {accuracy}", accuracy=accuracy.value)] if accuracy else []


def streak_in_words(on: date, streak: Streak) -> list[str]:
    counts = streak.current and on in streak.played
    return [ngettext("{count}-day streak", "{count}-day streak", streak.current)] if counts else []
