"""Match records, which expire, with each player's list of them; and the finished ones' outcomes, which last."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from daily.features.matches.store.written import decode, encode
from daily.features.matches.values.match_record import MatchRecord
from daily.site import Site
from daily.storage import revisions
from daily.storage.connection import Script, if_there_is_room
from daily.storage.replies import names_like, text_fields, texts
from daily.storage.together import together

_DRAWN = "="

# KEYS: outcomes, their counts. ARGV: table, outcome. The counts begin with the first, or when `outcome_counts` says so.
_ADD_OUTCOME = Script("""
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 0 then return end
if redis.call('HLEN', KEYS[1]) == 1 or redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('HINCRBY', KEYS[2], ARGV[2], 1)
end
""")


@dataclass(frozen=True, slots=True)
class Outcome:
    against: str
    """The bots' level, or ``friends``."""
    won: bool
    drawn: bool = False


def match_key(match_id: str) -> str:
    return f"table:{{{match_id}}}"


def matches_of_key(player: str) -> str:
    return f"tables:{{{player}}}"


def outcomes_key(player: str) -> str:
    return f"matches:{{{player}}}"


def counts_key(player: str) -> str:
    return f"matches:{{{player}}}:counts"


def load(site: Site, match_id: str) -> MatchRecord | None:
    found = revisions.load(site, match_key(match_id))
    return decode(match_id, *found) if found else None


def every_id(site: Site) -> Iterator[str]:
    """It walks the whole store, so it is for jobs."""
    return names_like(site.redis, match_key("*"))


def revision(site: Site, match_id: str) -> int:
    return revisions.revision(site, match_key(match_id))


def save(site: Site, record: MatchRecord, now: datetime, *, is_listed: bool = False) -> bool:
    lists = () if is_listed else map(matches_of_key, record.remembered)
    return revisions.save(site, match_key(record.id), record.revision, encode(record), lists, now)


def remove(site: Site, record: MatchRecord) -> bool:
    return revisions.remove(site, match_key(record.id), record.revision)


def see_host(site: Site, match_id: str, now: datetime) -> None:
    revisions.see_host(site, match_key(match_id), now)


def host_seen(site: Site, match_id: str) -> datetime | None:
    return revisions.host_seen(site, match_key(match_id))


def listed(site: Site, player: str) -> list[str]:
    """The ids of tables whose records may name the player, the latest to change first."""
    return revisions.listed(site, matches_of_key(player))


def under_way(site: Site, player: str) -> list[str]:
    return revisions.under_way(site, matches_of_key(player))


def over(site: Site, player: str, skip: int, count: int) -> list[str]:
    return revisions.over(site, matches_of_key(player), skip, count)


def list_as_over(site: Site, match_id: str, players: Iterable[str]) -> None:
    revisions.list_as_over(site, match_id, map(matches_of_key, players), site.sure_now())


def unlist(site: Site, player: str, match_id: str) -> None:
    site.redis.zrem(matches_of_key(player), match_id)


def add_outcome(site: Site, player: str, match_id: str, outcome: Outcome) -> None:
    """Adding a table again changes nothing."""
    packed = f"{outcome.against} {_DRAWN if outcome.drawn else int(outcome.won)}"
    _ADD_OUTCOME(site.redis, [outcomes_key(player), counts_key(player)], match_id, packed)


def outcomes(site: Site, player: str) -> dict[str, Outcome]:
    """By table."""
    return {
        match_id: _read(packed) for match_id, packed in text_fields(site.redis.hgetall(outcomes_key(player))).items()
    }


def outcome_counts(site: Site, player: str) -> dict[Outcome, int]:
    """They are counted afresh if they are out of step, as in a store from before they were kept."""
    with together(site) as start:
        stored, played = start(site.redis.hgetall, counts_key(player)), start(site.redis.hlen, outcomes_key(player))
    counts = {packed: int(count) for packed, count in text_fields(stored.value).items()}
    if sum(counts.values()) != played.value:
        counts = dict.fromkeys(counts, 0) | Counter(texts(site.redis.hvals(outcomes_key(player))))
        with if_there_is_room():
            site.redis.hset(counts_key(player), items=[word for row in counts.items() for word in row])
    return {_read(packed): count for packed, count in counts.items()}


def forget(site: Site, player: str) -> None:
    site.redis.delete(matches_of_key(player), outcomes_key(player), counts_key(player))


def _read(packed: str) -> Outcome:
    against, won = packed.split()
    return Outcome(against, won == "1", won == _DRAWN)
