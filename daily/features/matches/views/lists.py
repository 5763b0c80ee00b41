"""A player's matches, as ``/play`` and ``/me`` list them."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from daily.deals.match_options import Options
from daily.features.matches.service import history
from daily.features.matches.service.history import Tally
from daily.features.matches.service.records import own_seat
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.views.names import Names
from daily.features.matches.views.scores import own_first
from daily.features.players.service.players import players_of
from daily.storage.together import together
from daily.web.current import site


@dataclass(frozen=True, kw_only=True)
class MatchLine:
    address: str
    names: list[str]
    """Empty for a match against bots."""
    options: Options
    scores: tuple[int, ...] | None
    """The player's side first; None before the start."""
    over: bool
    to_move: bool


@dataclass(frozen=True)
class OwnMatches:
    unfinished: list[MatchLine]
    finished: list[MatchLine]
    wins: dict[str, Tally]


def unfinished_matches(player: str) -> list[MatchLine]:
    return _lines(history.unfinished(site(), player), player)


def own_matches(player: str) -> OwnMatches:
    """The value for ``matches/wins.html``."""
    # This list comes first, since reading it counts any finished match that a crash left uncounted.
    unfinished = history.unfinished(site(), player)
    with together(site()) as start:
        going_on, wins = start(_lines, unfinished, player), start(history.wins, site(), player)
        finished = start(lambda: _lines(history.finished(site(), player), player))
    return OwnMatches(going_on.value, finished.value, wins.value)


def _lines(records: Sequence[MatchRecord], player: str) -> list[MatchLine]:
    everyone = sorted({other for record in records for other in record.remembered})
    players = {other.id: other for other in players_of(site(), everyone)}
    lines = []
    for record in records:
        seat, names = own_seat(record, player), Names(record, players, player)
        line = MatchLine(
            address=url_for("matches.show", table_id=record.id),
            names=[names.of(other) for other in record.people.values() if record.with_friends],
            options=record.options,
            scores=own_first(record.match.scores, seat) if record.started else None,
            over=record.over,
            to_move=record.turn is seat,
        )
        lines.append(line)
    return lines
