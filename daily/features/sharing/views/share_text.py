"""What a player pastes to their friends."""

from datetime import date

from daily.features.games.store import Kind
from daily.features.sharing.service.shared_games import share_token
from daily.features.standings.service.standings import Field
from daily.features.standings.service.statistics import Streak
from daily.puzzle import calendar
from daily.refusals import N_
from daily.web import current
from daily.web.formats import number, percent, signed
from daily.web.languages import ENGLISH, _, language, ngettext

UNRANKED = {Kind.ASSISTED: ("💡", N_("Played with Teach")), Kind.PRACTICE: ("🎯", N_("Played for practice"))}
_SQUARES = 5


def share_url(on: date, player: str) -> str:
    token = share_token(current.site(), on, player)
    # Crawlers name no language. This picks the preview's, and unlike ?lang leaves the friend's own alone.
    preview = None if language() is ENGLISH else language().code
    return current.public_url("sharing.arrive", deal=calendar.number(on), token=token, preview=preview)


def share_text(on: date, kind: Kind, score: int, par: int | None, field: Field, streak: Streak) -> str:
    """Nothing in it depends on a card or a bid, but for the score."""
    lines = [
        f"♠️ Daily Spades #{calendar.number(on)}",
        signed(score) if par is None else f"{signed(score)} · {_against_par(score - par)}",
    ]
    if kind in UNRANKED:
        emoji, note = UNRANKED[kind]
        lines.append(f"{emoji} {_(note)}")
    elif share := field.share_beaten(score):
        squares = ("🟩" * round(_SQUARES * share)).ljust(_SQUARES, "⬜")
        lines.append(squares + " " + _("I beat {share}", share=percent(share)))
    if streak.current and on in streak.lengths:
        lines.append("🔥 " + ngettext("{count}-day streak", "{count}-day streak", streak.current))
    return "\n".join(lines)


def _against_par(lead: int) -> str:
    if lead == 0:
        return _("Level with par")
    return _("{points} above par", points=number(lead)) if lead > 0 else _("{points} below par", points=number(-lead))
