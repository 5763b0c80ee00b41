"""Reading a table for its page, and waiting there for something to happen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from daily.features.matches.service.playing import turn_given_up_at
from daily.features.matches.service.records import last_played
from daily.features.matches.service.seating import host_given_up_at, note_presence
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord
from daily.features.players.service.players import Player, players_of
from daily.site import Site
from daily.table import following


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A record with all else that its page needs from the store, the same for every visitor."""

    record: MatchRecord
    players: Mapping[str, Player]
    rematch_open: bool

    @property
    def revision(self) -> int:
        return self.record.revision


def snapshot_of(site: Site, record: MatchRecord) -> Snapshot:
    players = {player.id: player for player in players_of(site, sorted(record.remembered))}
    return Snapshot(record, players, last_played(site, record)[1] is not None)


def follow(site: Site, match_id: str, player: str) -> Iterator[Snapshot | None]:
    def attend(snapshot: Snapshot) -> float | None:
        note_presence(site, snapshot.record, player)
        return seconds_of_patience(site, snapshot.record) if player in snapshot.record.players else None

    return following.follow(site, MATCHES, match_id, snapshot_of, attend)


def seconds_of_patience(site: Site, record: MatchRecord) -> float | None:
    """Until the others may go on without the person they are waiting for; None when nobody can be kept waiting."""
    if len(record.people) < 2 or record.over:
        return None
    deadline = turn_given_up_at(record) if record.started else host_given_up_at(site, record)
    return (deadline - site.now()).total_seconds()
