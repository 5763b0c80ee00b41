"""Each date's par, reference field, best line and unfinished proof, in one hash. The best score only ever rises.

The best with each bid has the same fields as the best of all, with ``:BID`` after their names.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import msgspec

from daily.deals.solution import Best, Line, Solution
from daily.deals.stars import ReferenceField
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import raws
from daily.storage.swapping import compare_and_set
from daily.table.codec import pack_moves, unpack_moves

# KEYS: the solution. ARGV: a score, its line and its bid's suffix.
# If a real game beats a score that was proven best, the proof is withdrawn and starts again.
_OFFER = Script("""
for _, of in ipairs({ARGV[3], ''}) do
  local best = redis.call('HGET', KEYS[1], 'best' .. of)
  if best and tonumber(best) >= tonumber(ARGV[1]) then return end
  redis.call('HSET', KEYS[1], 'best' .. of, ARGV[1], 'line' .. of, ARGV[2])
  redis.call('HDEL', KEYS[1], 'proven' .. of)
end
""")


# KEYS: the solution. ARGV: the score above which the search has ruled lines out, its work, its open lines, a suffix.
# Two machines may search at once. Either's state is valid, so the one that has done more work is kept.
_SAVE_SEARCH = Script("""
local of = ARGV[4]
local best, work, proven = unpack(redis.call('HMGET', KEYS[1], 'best' .. of, 'work' .. of, 'proven' .. of))
if proven or not best or tonumber(best) < tonumber(ARGV[1]) then return 0 end
if ARGV[3] ~= '' then
  if tonumber(work or 0) > tonumber(ARGV[2]) then return 0 end
  return redis.call('HSET', KEYS[1], 'work' .. of, ARGV[2], 'open' .. of, ARGV[3])
end
redis.call('HDEL', KEYS[1], 'open' .. of)
if tonumber(best) > tonumber(ARGV[1]) then return 0 end
return redis.call('HSET', KEYS[1], 'work' .. of, ARGV[2], 'proven' .. of, 1)
""")

_BETWEEN_LINES = b"\xff"


class Search(NamedTuple):
    work: int
    open_lines: list[Line] | None
    """The beginnings of the lines not yet ruled out, or None if the search is still to start."""


class Readiness(NamedTuple):
    has_par: bool
    has_field: bool
    proven: bool
    work: int

    @property
    def prepared(self) -> bool:
        """Whether the day has its par and reference field. Its proof may still be unfinished."""
        return self.has_par and self.has_field


def solution_key(on: date) -> str:
    return f"solution:{{{on}}}"


def day_key(on: date) -> str:
    """The key of `days`, kept here so that `has_deal` need not import that."""
    return f"day:{{{on}}}"


def load(site: Site, on: date) -> Solution | None:
    """None until par is stored, even if players have offered lines."""
    fields = ["par", "par_line", "best", "line", "proven"]
    par, par_line, best, line, proven = raws(site.redis.hmget(solution_key(on), fields))
    if not par:
        return None
    return Solution(
        par=int(par), par_line=unpack_moves(par_line), best=int(best), line=unpack_moves(line), proven=bool(proven)
    )


def load_best(site: Site, on: date, bid: int | None = None) -> Best | None:
    """The best with that bid, or with any. None until a line with it has been offered."""
    fields = [name + of for of in (_suffix(bid), "") for name in ("best", "line", "proven")]
    score, line, proven, top, top_line, top_proven = raws(site.redis.hmget(solution_key(on), fields))
    if top and unpack_moves(top_line)[0] == bid:
        return Best(int(top), unpack_moves(top_line), bool(top_proven or (proven and score == top)))
    if not score:
        return None
    return Best(int(score), unpack_moves(line), bool(proven or (top_proven and score == top)))


def _suffix(bid: object) -> str:
    return "" if bid is None else f":{bid}"


def offer(site: Site, on: date, score: int, line: Line) -> None:
    """Store the line if it is the best so far with its bid, or of all."""
    _OFFER(site.redis, [solution_key(on)], score, pack_moves(line), _suffix(line[0]))


def set_par(site: Site, on: date, par: int, line: Line) -> None:
    """The first par stands, whatever a later Hard bot would score."""
    # Offered first, so that there is never a par without a best at least as high.
    offer(site, on, par, line)
    key = solution_key(on)
    compare_and_set(site, ("HGET", key, "par"), None, [("HSET", key, "par", par, "par_line", pack_moves(line))])


def set_field(site: Site, on: date, field: ReferenceField) -> None:
    """The first field stands, so that nobody's stars change."""
    site.redis.hsetnx(solution_key(on), "field", msgspec.json.encode(field))


def fields(site: Site, dates: Sequence[date]) -> dict[date, tuple[ReferenceField, int]]:
    """The reference field and the par of those dates that have both, in at most one round trip."""
    known, pipeline = site.known_fields, site.redis.pipeline(transaction=False)
    new = [on for on in dates if on not in known]
    for on in new:
        pipeline.hmget(solution_key(on), ["field", "par"])
    known |= {on: (field, int(par)) for on, (field, par) in zip(new, pipeline.execute(), strict=True) if field and par}
    return {on: (msgspec.json.decode(known[on][0], type=dict[int, int]), known[on][1]) for on in dates if on in known}


def load_search(site: Site, on: date, bid: int | None = None) -> Search:
    work, lines = raws(site.redis.hmget(solution_key(on), ["work" + _suffix(bid), "open" + _suffix(bid)]))
    return Search(int(work or 0), [unpack_moves(line) for line in lines.split(_BETWEEN_LINES)] if lines else None)


def work_done(site: Site, on: date, bid: int) -> int:
    """By the search for the best with that bid."""
    return int(site.redis.hget(solution_key(on), "work" + _suffix(bid)) or 0)


def save_search(site: Site, on: date, best: int, work: int, open_lines: Iterable[Line], bid: int | None = None) -> None:
    """Record that only these lines can still beat ``best``, which must have been offered. With none, it is proven."""
    lines = _BETWEEN_LINES.join(map(pack_moves, open_lines))
    _SAVE_SEARCH(site.redis, [solution_key(on)], best, work, lines, _suffix(bid))


def readiness(site: Site, dates: Sequence[date]) -> dict[date, Readiness]:
    pipeline = site.redis.pipeline(transaction=False)
    for on in dates:
        pipeline.hmget(solution_key(on), ["par", "field", "proven", "work"])
    rows = zip(dates, pipeline.execute(), strict=True)
    return {
        on: Readiness(bool(par), bool(field), bool(proven), int(work or 0)) for on, (par, field, proven, work) in rows
    }


def has_deal(site: Site, on: date) -> bool:
    """For a supervising process, into which `days.load` would bring NumPy."""
    return bool(site.redis.exists(day_key(on)))
