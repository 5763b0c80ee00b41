"""What one visitor is shown of a game night. It holds no card of a round that is still being played."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from flask import url_for
from markupsafe import Markup

from daily.features.leagues.views.pages import medal
from daily.features.matches.values.talk import Phrase
from daily.features.matches.views.talk import heard
from daily.features.nights.service import room
from daily.features.nights.service.records import Snapshot
from daily.features.nights.values import DEALS, MOST_PLAYERS, ROUNDS, NightTable, Presence
from daily.features.nights.views.round_page import SideBySide, seat_names, side_by_side
from daily.features.players.views.names import distinct_names, is_nameless, player_name
from daily.features.standings.service.ranking import Ranking, Row
from daily.features.standings.views.leaderboard import tenths
from daily.spades import Rules
from daily.web import current
from daily.web.current import site
from daily.web.formats import written_date
from daily.web.languages import _
from daily.web.qr_codes import qr_code

_RECAP_ROWS = 10
_qr_code = lru_cache(maxsize=256)(qr_code)


class Guest(NamedTuple):
    name: str
    handle: str
    own: bool
    host: bool
    away: bool
    partner: str | None
    """The name of the other half of a couple."""
    asked: bool
    """Whether the visitor has asked to be their partner."""
    asking: bool

    @property
    def option(self) -> tuple[str, str]:
        return self.handle, self.name


class TableLine(NamedTuple):
    address: str
    names: list[str]
    """By seat."""
    people: list[str]
    deals: int
    """Finished."""
    done: bool
    watchable: bool


@dataclass(frozen=True, kw_only=True)
class RoomPage:
    id: str
    address: str
    link: str
    revision: int
    rules: Rules
    league: str | None
    length: int
    deals: int
    round: int
    """0 before the start."""
    playing: bool
    over: bool
    ended: datetime
    guests: list[Guest]
    tables: list[TableLine]
    """Of the latest round."""
    table: str | None
    """The address of the one that waits for the visitor."""
    seat_free: bool
    host_overdue: bool
    asks_name: bool
    board: Ranking
    names: dict[str, str]
    rounds_shown: list[int]
    swing: SideBySide | None
    talk: list[tuple[str, str]]

    most_players = MOST_PLAYERS
    round_choices, deal_choices = (tuple((count, count) for count in counts) for counts in (ROUNDS, DEALS))

    @property
    def own(self) -> Guest | None:
        return next((guest for guest in self.guests if guest.own), None)

    @property
    def host(self) -> Guest | None:
        return next((guest for guest in self.guests if guest.host), None)

    @property
    def is_host(self) -> bool:
        return bool(self.own and self.own.host)

    @property
    def still_playing(self) -> list[str]:
        return [name for table in self.tables if not table.done for name in table.people]

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.link)

    @property
    def recap(self) -> str:
        date = written_date(self.ended.astimezone(current.zone()).date(), "d MMMM")
        rows = self.board.rows[:_RECAP_ROWS]
        places = (f"{medal(row.rank)} {self.names[row.player.id]} {tenths(row.score)}" for row in rows)
        return "\n".join(["♠️ " + _("Game night, {date}", date=date), *places])

    def as_json(self) -> dict[str, Any]:
        def entry(row: Row) -> dict[str, Any]:
            named = {"rank": row.rank, "name": player_name(row.player), "tag": row.player.tag}
            return named | {"score": row.score, "deals": row.figures["deals"]}

        return {
            "id": self.id,
            "players": [{"name": one.name, "host": one.host, "away": one.away, "you": one.own} for one in self.guests],
            "round": self.round,
            "rounds": self.length,
            "deals": self.deals,
            "over": self.over,
            "tables": [
                {"url": table.address, "players": table.people, "deals": table.deals, "over": table.done}
                for table in self.tables
            ],
            "table": self.table,
            "standings": list(map(entry, self.board.rows)),
        }


def room_page(snapshot: Snapshot, player: str) -> RoomPage:
    """A shared screen has no ``player``."""
    night, names = snapshot.night, distinct_names(snapshot.players.values())
    latest, awaiting = night.rounds[-1] if night.rounds else None, night.table_awaiting(player)
    partners = dict([*night.couples, *(couple[::-1] for couple in night.couples)])
    settled = player in night.players and (night.rounds or snapshot.players[player].chosen_name)
    patience = room.seconds_of_patience(site(), night, player)

    def guest(one: str) -> Guest:
        partner = names[partners[one]] if one in partners else None
        state = one == player, one == night.host, night.guests[one] is Presence.AWAY
        wishes = night.asked.get(player) == one, night.asked.get(one) == player
        return Guest(names[one], snapshot.players[one].handle, *state, partner, *wishes)

    def line(table: NightTable) -> TableLine:
        report, seated = table.report, seat_names(table.players, names)
        people = [name for name, one in zip(seated, table.players, strict=True) if one]
        watchable = bool(latest and latest.shows(player)) and not report.done
        return TableLine(_address(table), seated, people, len(report.results), report.done, watchable)

    return RoomPage(
        id=night.id,
        address=url_for("nights.show", night_id=night.id, screen=False),
        link=current.public_url("nights.show", night_id=night.id, screen=False),
        revision=night.revision,
        rules=night.rules,
        league=night.league,
        length=night.length,
        deals=night.deals,
        round=len(night.rounds),
        playing=night.playing is not None,
        over=night.over,
        ended=night.waiting_since,
        guests=list(map(guest, night.players)),
        tables=list(map(line, latest.tables)) if latest else [],
        table=_address(awaiting) if awaiting else None,
        seat_free=room.table_with_a_seat(night, player) is not None,
        host_overdue=patience is not None and patience <= 0,
        asks_name=bool(player) and not settled and is_nameless(),
        board=Ranking.whole(snapshot.standings, player),
        names=names,
        rounds_shown=[number for number, played in enumerate(night.rounds, 1) if played.shows(player)],
        swing=side_by_side(snapshot, len(night.rounds)) if latest else None,
        talk=[(names[one], words) for one, phrase in night.talk if (words := heard(Phrase(phrase), own=one == player))],
    )


def _address(table: NightTable) -> str:
    return url_for("matches.show", table_id=table.id)
