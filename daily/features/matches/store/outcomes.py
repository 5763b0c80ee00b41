"""Each player's wins and losses, which outlast the matches' records."""

from collections import Counter
from dataclasses import dataclass

from daily.site import Site
from daily.storage.connection import Script, if_there_is_room
from daily.storage.replies import text_fields, texts
from daily.storage.together import together

_DRAWN = "="

# KEYS: outcomes, their counts. ARGV: table, outcome. The counts begin with the first, or in `load_counts`.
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


def outcomes_key(player: str) -> str:
    return f"matches:{{{player}}}"


def counts_key(player: str) -> str:
    return f"matches:{{{player}}}:counts"


def add(site: Site, player: str, match_id: str, outcome: Outcome) -> None:
    """Adding a table again changes nothing."""
    packed = f"{outcome.against} {_DRAWN if outcome.drawn else int(outcome.won)}"
    _ADD_OUTCOME(site.redis, [outcomes_key(player), counts_key(player)], match_id, packed)


def load(site: Site, player: str) -> dict[str, Outcome]:
    """By table."""
    return {
        match_id: _read(packed) for match_id, packed in text_fields(site.redis.hgetall(outcomes_key(player))).items()
    }


def load_counts(site: Site, player: str) -> dict[Outcome, int]:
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
    site.redis.delete(outcomes_key(player), counts_key(player))


def _read(packed: str) -> Outcome:
    against, won = packed.split()
    return Outcome(against, won == "1", won == _DRAWN)
