"""Each date's par and best line, in one hash. The best score only ever rises."""

from datetime import date
from typing import cast

from daily.puzzle.solution import Line, Solution
from daily.store.connection import Redis, Script
from daily.store.encoding import pack_moves, unpack_moves
from daily.store.keys import solutions as keys

# KEYS: the solution. ARGV: a score and its line. A proof that a real game refutes is withdrawn, and begins again.
_OFFER = Script("""
local best = redis.call('HGET', KEYS[1], 'best')
if best and tonumber(best) >= tonumber(ARGV[1]) then return 0 end
redis.call('HSET', KEYS[1], 'best', ARGV[1], 'line', ARGV[2])
redis.call('HDEL', KEYS[1], 'proven')
return 1
""")

# KEYS: the solution. ARGV: par and its line.
_SET_PAR = Script("""
if redis.call('HEXISTS', KEYS[1], 'par') == 1 then return 0 end
return redis.call('HSET', KEYS[1], 'par', ARGV[1], 'par_line', ARGV[2])
""")


def load(redis: Redis, on: date) -> Solution | None:
    """None until par is stored, even if players have offered lines."""
    fields = ["par", "par_line", "best", "line", "proven"]
    par, par_line, best, line, proven = cast(list[bytes], redis.hmget(keys.solution(on), fields))
    if par is None:
        return None
    return Solution(
        par=int(par), par_line=unpack_moves(par_line), best=int(best), line=unpack_moves(line), proven=bool(proven)
    )


def offer(redis: Redis, on: date, score: int, line: Line) -> bool:
    """Keep the line if it beats every one before it."""
    return bool(_OFFER(redis, [keys.solution(on)], score, pack_moves(line)))


def set_par(redis: Redis, on: date, par: int, line: Line) -> None:
    """The first par stands, whatever a later Hard bot would score."""
    # Offered first, so that there is never a par without a best at least as high.
    offer(redis, on, par, line)
    _SET_PAR(redis, [keys.solution(on)], par, pack_moves(line))
