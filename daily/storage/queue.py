"""The job queue in Redis. Each lane has a Cluster slot of its own, and Redis's clock is the only one used.

A job is its text, so equal jobs are one member of a sorted set. It is either waiting, scored by its rank and then by
when it was asked for, or held until some time: by a runner, before another try, or as given up.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from enum import Enum
from typing import NamedTuple

from daily.storage import keys
from daily.storage.connection import Script
from daily.storage.replies import raw, raws
from daily.storage.together import Connected

TRIES = 3
LEASE_SECONDS = 10.0
"""A running job's lease keeps being renewed. If its machine is lost, the job is requeued after this long."""
RETRY_SECONDS = 2.0
GIVEN_UP_SECONDS = 60
"""For this long, asking again does not start it again."""
LAST_RANK = 99

# KEYS: waiting, held, the states of those held, the bell. A state is "PLACE TRIES HOLDER", and outlives a retry.
_COMMON = f"""
local waiting, held, states, bell = unpack(KEYS)
local RANK, TRIES, GIVEN_UP_MS, NOBODY, GIVEN_UP = 1e13, {TRIES}, {1000 * GIVEN_UP_SECONDS}, '-', '!'
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function whole(number) return string.format('%.0f', number) end
local function state(job)
  local place, tries, holder = string.match(redis.call('HGET', states, job) or '', '(%d+) (%d+) (.+)')
  return place, tonumber(tries or 0), holder
end
local function hold(job, place, tries, holder, ms)
  redis.call('ZADD', held, whole(now + ms), job)
  redis.call('HSET', states, job, whole(place) .. ' ' .. tries .. ' ' .. holder)
end
local function forget(job)
  redis.call('ZREM', held, job)
  redis.call('HDEL', states, job)
end
local function line_up(job, place)
  redis.call('ZADD', waiting, whole(place), job)
  redis.call('LPUSH', bell, 1)
  redis.call('LTRIM', bell, 0, 63)
end
"""

# ARGV: the job, its rank, the lane's limit. The first line has Redis refuse it whenever Redis takes no writes.
_ASK = Script(f"""#!lua{_COMMON}
local job, rank = ARGV[1], tonumber(ARGV[2])
if redis.call('ZSCORE', waiting, job) then
  redis.call('ZADD', waiting, 'LT', whole(rank * RANK + now), job)
  return 'queued'
end
local _, _, holder = state(job)
if holder then return holder == GIVEN_UP and 'given up' or 'queued' end
if redis.call('ZCARD', waiting) >= tonumber(ARGV[3]) then
  local last = redis.call('ZRANGE', waiting, -1, -1, 'WITHSCORES')
  if tonumber(last[2]) < (rank + 1) * RANK then return 'full' end
  redis.call('ZREM', waiting, last[1])
  redis.call('HDEL', states, last[1])
end
line_up(job, rank * RANK + now)
return 'queued'
""")

# ARGV: the holder, the lease in ms.
_TAKE = Script(f"""{_COMMON}
local job, place = unpack(redis.call('ZRANGE', waiting, 0, 0, 'WITHSCORES'))
if not job then return false end
local _, tries = state(job)
hold(job, place, tries + 1, ARGV[1], ARGV[2])
redis.call('ZREM', waiting, job)
if redis.call('ZCARD', waiting) == 0 then redis.call('DEL', bell) end
return job
""")

# ARGV: the job, its holder, how it ended, the ms before a second try. Gives 1 if the job is now given up.
_END = Script(f"""{_COMMON}
local job, ending = ARGV[1], ARGV[3]
local place, tries, holder = state(job)
if holder ~= ARGV[2] then return 0 end
if ending == 'done' then
  forget(job)
elseif ending == 'interrupted' then
  hold(job, place, tries - 1, NOBODY, ARGV[4])
elseif ending == 'failed' and tries < TRIES then
  hold(job, place, tries, NOBODY, ARGV[4] * tries)
else
  hold(job, place, tries, GIVEN_UP, GIVEN_UP_MS)
  return 1
end
return 0
""")

# ARGV: the lease in ms, then pairs of a holder and what has become of it. Gives the jobs that are now given up.
_TEND = Script(f"""{_COMMON}
local fates, lost = {{}}, {{}}
for at = 2, #ARGV, 2 do fates[ARGV[at]] = ARGV[at + 1] end
local jobs = redis.call('ZRANGE', held, 0, -1, 'WITHSCORES')
for at = 1, #jobs, 2 do
  local job, left = jobs[at], jobs[at + 1] - now
  local place, tries, holder = state(job)
  local fate = fates[holder]
  if fate == 'alive' then
    redis.call('ZADD', held, whole(now + ARGV[1]), job)
  -- Nothing is held for longer than GIVEN_UP_MS, unless the clock has been put back.
  elseif fate or left <= 0 or left > GIVEN_UP_MS then
    if fate == 'stopped' then tries = tries - 1 end
    if holder == GIVEN_UP or not holder then
      forget(job)
    elseif tries >= TRIES then
      hold(job, place, tries, GIVEN_UP, GIVEN_UP_MS)
      table.insert(lost, job)
    else
      line_up(job, place)
      redis.call('HSET', states, job, place .. ' ' .. tries .. ' ' .. NOBODY)
      redis.call('ZREM', held, job)
    end
  end
end
return lost
""")

_MEASURE = Script(f"""{_COMMON}
local oldest, from, given_up = now, 0, 0
while true do
  local place = redis.call('ZRANGE', waiting, whole(from), '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2]
  if not place then break end
  oldest, from = math.min(oldest, place % RANK), place - place % RANK + RANK
end
for _, job in ipairs(redis.call('ZRANGE', held, 0, -1)) do
  if select(3, state(job)) == GIVEN_UP then given_up = given_up + 1 end
end
return {{redis.call('ZCARD', waiting), redis.call('ZCARD', held) - given_up, given_up, now - oldest}}
""")


class Asked(Enum):
    QUEUED = "queued"
    """By this request or an earlier one. It may be running already."""
    FULL = "full"
    GIVEN_UP = "given up"


class Ending(Enum):
    DONE = "done"
    INTERRUPTED = "interrupted"
    """Through no fault of the job's, so it does not count as a try."""
    FAILED = "failed"
    HOPELESS = "hopeless"


class Fate(Enum):
    ALIVE = "alive"
    DIED = "died"
    STOPPED = "stopped"
    """On purpose, so its job has not used up a try."""


class Depth(NamedTuple):
    waiting: int
    held: int


class Figures(NamedTuple):
    waiting: int
    begun: int
    given_up: int
    oldest_seconds: float


# KEYS: a list of answers' keys. ARGV: the newest, how many to keep, seconds. It gives the others.
_KEEP_LATEST = Script("""
redis.call('LREM', KEYS[1], 0, ARGV[1])
redis.call('LPUSH', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[3])
local others = redis.call('LRANGE', KEYS[1], ARGV[2], -1)
redis.call('LTRIM', KEYS[1], 0, tostring(ARGV[2] - 1))
return others
""")


def ask(site: Connected, lane: str, job: bytes, rank: int, limit: int) -> Asked:
    """Queue a job.

    Lower ranks go first, and asking again can only move it forward. In a full lane it displaces a job of a later rank,
    if there is one.
    """
    return Asked(_ASK(site.redis, keys.lane(lane), job, min(rank, LAST_RANK), limit).decode())


def withdraw(site: Connected, lane: str, jobs: Sequence[bytes]) -> None:
    if jobs:
        site.redis.zrem(keys.lane(lane).waiting, *jobs)


def take(site: Connected, lane: str, holder: str) -> bytes | None:
    return raw(_TAKE(site.redis, keys.lane(lane), holder, 1000 * LEASE_SECONDS))


def end(site: Connected, lane: str, job: bytes, holder: str, ending: Ending) -> bool:
    """Whether the job is now given up. A holder that has lost its lease changes nothing."""
    return bool(_END(site.redis, keys.lane(lane), job, holder, ending.value, 1000 * RETRY_SECONDS))


def tend(site: Connected, lane: str, holders: Iterable[tuple[str, Fate]] = ()) -> list[bytes]:
    """Renew the leases of the living, and put back what nobody holds any more. Gives the jobs with no try left."""
    fates = [word for holder, fate in holders for word in (holder, fate.value)]
    return raws(_TEND(site.redis, keys.lane(lane), 1000 * LEASE_SECONDS, *fates))


def wait_for_work(site: Connected, lane: str) -> None:
    """Until a job comes, or for a second, which is within the client's time-out."""
    site.redis.blpop([keys.lane(lane).bell], 1)


def depths(site: Connected, lanes: Sequence[str]) -> list[Depth]:
    pipeline = site.redis.pipeline(transaction=False)
    for lane in map(keys.lane, lanes):
        pipeline.zcard(lane.waiting)
        pipeline.zcard(lane.held)
    counts = iter(pipeline.execute())
    return list(map(Depth, counts, counts))


def figures(site: Connected, lane: str) -> Figures:
    waiting, begun, given_up, oldest = _MEASURE(site.redis, keys.lane(lane))
    return Figures(waiting, begun, given_up, oldest / 1000)


def answer(site: Connected, job: bytes) -> bytes | None:
    return raw(site.redis.get(keys.answer(job)))


def save_answer(site: Connected, job: bytes, value: bytes, life: timedelta) -> None:
    site.redis.set(keys.answer(job), value, ex=life)


def keep_only_latest(site: Connected, kind: str, job: bytes, most: int, life: timedelta) -> None:
    """List the job's answer among those of its kind, and delete any past the ``most`` that are newest."""
    if pushed_out := _KEEP_LATEST(site.redis, [keys.answers(kind)], keys.answer(job), most, int(life.total_seconds())):
        site.redis.delete(*pushed_out)
