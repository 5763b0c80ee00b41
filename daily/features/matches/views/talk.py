"""Table talk in words: what has just been said, unless the visitor has muted it."""

from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.talk import Phrase
from daily.features.matches.views import blueprint
from daily.features.matches.views.names import Names
from daily.refusals import N_
from daily.spades import Seat
from daily.web.languages import _
from daily.web.preferences import preferences

_WORDS = {
    Phrase.HELLO: N_("Hello!"),
    Phrase.LUCK: N_("Good luck!"),
    Phrase.THANKS: N_("Thanks!"),
    Phrase.MOMENT: N_("One moment"),
    Phrase.FUN: N_("This is fun!"),
    Phrase.GAME: N_("Good game!"),
}
_TALK_MOVES = 5
"""How many moves a remark stays for."""


@blueprint.app_template_global()
def phrases() -> dict[Phrase, str]:
    return {phrase: _(words) for phrase, words in _WORDS.items()}


def heard(phrase: Phrase, *, own: bool) -> str | None:
    return _(_WORDS[phrase]) if own or preferences()["talk"] == "on" else None


def said_at_seats(record: MatchRecord, own: Seat | None) -> dict[Seat, str]:
    recent = (remark for remark in record.talk if 0 <= record.move_number - remark.move_number < _TALK_MOVES)
    return {seat: words for seat, phrase, _said in recent if (words := heard(phrase, own=seat is own))}


def said_by_watchers(record: MatchRecord, names: Names, player: str) -> list[tuple[str, str]]:
    recent = (call for call in record.calls if record.move_number - call.move_number < _TALK_MOVES)
    return [(names.of(who), words) for who, phrase, _said in recent if (words := heard(phrase, own=who == player))]
