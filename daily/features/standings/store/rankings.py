"""Players by score: a sorted set while scores still come in, and packed rows once they are final."""

from collections.abc import Callable, Mapping

from daily.site import Site
from daily.storage import packed
from daily.storage.connection import Script
from daily.storage.packed import Keys, Packing, Row
from daily.storage.replies import scored

# A packed score is in tenths, counted down from here so that the best row sorts first.
_TOP = 2**23

LUA = f"""{packed.LUA}
local loose, packed, claim = KEYS[1], KEYS[2], KEYS[3]
local is_packed = redis.call('EXISTS', packed) == 1
local function score_in(value) return tostring(({_TOP} - struct.unpack('>I3', value)) / 10) end

local function score_of(player)
  if not is_packed then return redis.call('ZSCORE', loose, player) end
  local value = find(packed, player)
  return value and score_in(value) or false
end

-- Each takes the other's row, if there is one.
local function exchange(giver, taker)
  redis.call('DEL', claim)
  if is_packed then return rename(packed, {{[giver] = taker, [taker] = giver}}) end
  local given, own = score_of(giver), score_of(taker)
  redis.call('ZADD', loose, given, taker)
  if own then redis.call('ZADD', loose, own, giver) else redis.call('ZREM', loose, giver) end
end
"""
"""For a script whose first keys are a ranking's."""

# ARGV: players.
_SCORES = Script(f"""{LUA}
local scores = {{}}
for at, player in ipairs(ARGV) do scores[at] = score_of(player) end
return scores
""")

# ARGV: a score, and the same packed.
_BETTER = Script(f"""{LUA}
if is_packed then return count_before(packed, ARGV[2]) end
return redis.call('ZCOUNT', loose, '(' .. ARGV[1], '+inf')
""")

# ARGV: the first and the last place. It gives the number of rows, and then each one's player and score.
_ROWS = Script(f"""{LUA}
if not is_packed then
  return {{redis.call('ZCARD', loose), redis.call('ZREVRANGE', loose, ARGV[1], ARGV[2], 'WITHSCORES')}}
end
local first, last, words = tonumber(ARGV[1]), tonumber(ARGV[2]), {{}}
for number = math.floor(first / {packed.PAGE}), math.floor(last / {packed.PAGE}) do
  local place = number * {packed.PAGE}
  for player, value in rows_in(page_of(packed, number)) do
    if first <= place and place <= last then
      table.insert(words, player)
      table.insert(words, score_in(value))
    end
    place = place + 1
  end
end
return {{size_of(packed), words}}
""")

_FURTHEST = 2**30
_READ_AT_ONCE = 2000


def scores_of(site: Site, keys: Keys, players: list[str]) -> dict[str, float]:
    """Of those of the players who have a row."""
    found = zip(players, _SCORES(site.redis, keys, *players), strict=True)
    return {player: float(score) for player, score in found if score is not None}


def rank(site: Site, keys: Keys, score: float) -> int:
    return 1 + int(_BETTER(site.redis, keys, repr(score), _pack(score)))


def rows(site: Site, keys: Keys, start: int, count: int) -> tuple[int, list[tuple[str, float]]]:
    """How many rows there are, and the players and their scores, best first, from that place on."""
    start = min(start, _FURTHEST)
    size, words = _ROWS(site.redis, keys, start, start + count - 1)
    return size, [(player.decode(), float(score)) for player, score in zip(words[::2], words[1::2], strict=True)]


def pack(site: Site, keys: Keys) -> None:
    def gather() -> Packing | None:
        if not (size := site.redis.zcard(keys.loose)):
            return None
        # An older release's process may have added a loose row since. The packed rows are the whole ranking.
        if (final := packed.rows(site, keys)) is None:
            starts = range(0, size, _READ_AT_ONCE)
            pages = (site.redis.zrange(keys.loose, at, at + _READ_AT_ONCE - 1, withscores=True) for at in starts)
            final = _in_order({player: score for page in pages for player, score in scored(page)})
        return Packing(final, [("UNLINK", keys.loose)])

    packed.pack(site, keys, gather)


def change_packed(site: Site, keys: Keys, edit: Callable[[dict[str, float]], Mapping[str, float | None]]) -> None:
    """Set the scores that ``edit`` gives, or remove the rows for which it gives None. It rewrites every row."""

    def gather() -> Packing | None:
        if (final := packed.rows(site, keys)) is None:
            return None
        scores = {player.decode(): (_TOP - int.from_bytes(value)) / 10 for player, value in final}
        changed = {**scores, **edit(scores)}
        return Packing(_in_order({player: score for player, score in changed.items() if score is not None}))

    packed.pack(site, keys, gather)


def _in_order(scores: Mapping[str, float]) -> list[Row]:
    """As a sorted set has them, in reverse."""
    best_first = sorted(((score, player.encode()) for player, score in scores.items()), reverse=True)
    return [(player, _pack(score)) for score, player in best_first]


def _pack(score: float) -> bytes:
    return (_TOP - round(10 * score)).to_bytes(3)
