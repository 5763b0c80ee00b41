"""Each player's result for every date that counts."""

import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import lru_cache

import msgspec

from daily.deals import calendar, streaks
from daily.features.standings.values import Result
from daily.site import Site
from daily.spades import NIL
from daily.storage.connection import Script
from daily.storage.record import ByDay
from daily.storage.replies import parsed
from daily.storage.together import together

_SUMMARY_LIFE = timedelta(days=400)
_PACKED = struct.Struct(">hB")
"""The score; and the bid times four, plus 2 if it was assisted and 1 if it was made."""


@dataclass(frozen=True)
class Summary:
    through: date = date.min
    days: int = 0
    longest: int = 0
    last_run: tuple[date, int] | None = None
    """The last date played, and the streak then."""
    stars: dict[int, int] = field(default_factory=dict)
    """How many ranked games earned 1 star, 2 stars and so on."""
    unrated: dict[date, int] = field(default_factory=dict)
    """The scores of the ranked games that are not counted in `stars` yet."""
    contracts: tuple[int, int] = (0, 0)
    """How many were made, and how many were bid."""
    nils: tuple[int, int] = (0, 0)

    @property
    def ranked(self) -> int:
        return self.contracts[1] + self.nils[1]

    def unrated_with(self, later: Mapping[date, Result]) -> dict[date, int]:
        return self.unrated | {on: each.score for on, each in later.items() if not each.assisted}

    def plus(self, later: Mapping[date, Result], stars: Mapping[date, int]) -> "Summary":
        """With these later results, and with the ``stars`` that are known by now, by date."""

        def tallied(before: tuple[int, int], nil: bool) -> tuple[int, int]:
            made = [each.made for each in later.values() if not each.assisted and (each.bid == NIL) == nil]
            return before[0] + sum(made), before[1] + len(made)

        lengths, unrated = streaks.run_lengths(later, self.last_run), self.unrated_with(later)
        return replace(
            self,
            days=self.days + len(later),
            longest=max([self.longest, *lengths.values()]),
            last_run=max(lengths.items(), default=None),
            stars=dict(Counter(self.stars) + Counter(stars[on] for on in unrated if on in stars)),
            unrated={on: score for on, score in unrated.items() if on not in stars},
            contracts=tallied(self.contracts, False),
            nils=tallied(self.nils, True),
        )


def former_key(player: str) -> str:
    return f"results:{{{player}}}"


def summary_key(player: str) -> str:
    return f"results:{{{player}}}:summary"


def summary(site: Site, player: str) -> tuple[Summary, int]:
    """The player's stored summary, and how many results they have in all."""
    with together(site) as start:
        stored, days = start(site.redis.get, summary_key(player)), start(count, site, player)
    return parsed(stored.value, Summary) or Summary(), days.value


def save_summary(site: Site, player: str, summed: Summary) -> None:
    site.redis.set(summary_key(player), msgspec.json.encode(summed), ex=_SUMMARY_LIFE)


def drop_summary(site: Site, player: str) -> None:
    site.redis.delete(summary_key(player))


def add_result(site: Site, player: str, on: date, result: Result, *, replace: bool = False) -> None:
    """Adding a date again changes nothing, unless it is to ``replace`` the result."""
    packed = _encode(result.score, result.assisted, result.bid, result.made)
    _RESULTS.add(site, player, calendar.number(on), packed, replace=replace)


def remove_result(site: Site, player: str, on: date) -> None:
    _RESULTS.remove(site, player, calendar.number(on))


def results(site: Site, player: str) -> dict[date, Result]:
    """Oldest first."""
    return {calendar.date_of(number): _decode(packed) for number, packed in _RESULTS.all(site, player).items()}


def dates(site: Site, player: str) -> frozenset[date]:
    """Those up to the newest that have a result."""
    newest = calendar.number(calendar.newest_date(site.now()))
    bits = int.from_bytes(_DATES(site.redis, _RESULTS.keys_of(player), newest), "little")
    return frozenset(calendar.date_of(number) for number in range(bits.bit_length()) if bits >> number & 1)


def count(site: Site, player: str) -> int:
    return _RESULTS.count(site, player)


def results_on(site: Site, players: Sequence[str], dates: Sequence[date]) -> dict[str, dict[date, Result]]:
    """Each of the players' results on those dates."""
    numbered = {calendar.number(on): on for on in dates}
    return {
        player: {numbered[number]: _decode(packed) for number, packed in days.items()}
        for player, days in _RESULTS.on(site, players, numbered).items()
    }


def against(site: Site, rival: str, own: Mapping[date, Result], most: int) -> tuple[int, int, int, list[date]]:
    """How often those results beat, tied and lost to the rival's, both ranked; and the first dates that both have."""
    days = (calendar.number(on).to_bytes(2) + _PACKED.pack(one.score, one.assisted) for on, one in own.items())
    won, tied, lost, *common = _AGAINST(site.redis, _RESULTS.keys_of(rival), b"".join(days), most)
    return won, tied, lost, list(map(calendar.date_of, common))


def move_in(site: Site, player: str) -> None:
    _RESULTS.move_in(site, player)


def forget(site: Site, player: str) -> None:
    _RESULTS.forget(site, player)
    drop_summary(site, player)


def _encode(score: int, assisted: int, bid: int, made: int) -> bytes:
    return _PACKED.pack(score, 4 * bid + 2 * assisted + made)


@lru_cache(maxsize=4096)
def _decode(packed: bytes) -> Result:
    score, flags = _PACKED.unpack(packed)
    return Result(score, bool(flags & 2), flags // 4, bool(flags & 1))


_RESULTS = ByDay("r", _PACKED.size, former_key, lambda words: _encode(*map(int, words.split())))

# ARGV: the last day's number. Gives a bit for each day.
_DATES = Script(f"""{_RESULTS.lua}
local bytes = {{}}
for number = 0, tonumber(ARGV[1]) do
  local at, value, former = 1 + math.floor(number / 8), value_on(number)
  bytes[at] = (bytes[at] or 0) + ((value or former) and 2 ^ (number % 8) or 0)
end
return string.char(unpack(bytes))
""")

# ARGV: days, each as its number, a score and 1 if Teach helped; and how many of those that both have to name.
_AGAINST = Script(f"""{_RESULTS.lua}
local found = {{0, 0, 0}}
for at = 1, #ARGV[1], 5 do
  local number, own, helped = struct.unpack('>HhB', ARGV[1], at)
  local value, former = value_on(number)
  local score, ranked
  if value then
    score, ranked = struct.unpack('>h', value), value:byte(3) % 4 < 2
  elseif former then
    score, ranked = tonumber(former:match('%S+')), former:match(' (%d)') == '0'
  end
  if score and #found < 3 + ARGV[2] then table.insert(found, number) end
  if ranked and helped == 0 then
    local outcome = own > score and 1 or own == score and 2 or 3
    found[outcome] = found[outcome] + 1
  end
end
return found
""")
