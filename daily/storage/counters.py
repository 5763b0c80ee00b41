"""Counting requests and what they store, for the rate limits."""

from collections.abc import Mapping

from daily.storage import keys
from daily.storage.connection import Script
from daily.storage.together import Connected

# KEYS: the count. ARGV: how many to add, seconds to keep it.
_ADD = Script("""
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return count
""")

# KEYS: the bytes spent in each window, the marks paid for. ARGV: this window, how many are added up, the most in all,
# seconds to keep them, the price, and then marks, each with its own. It gives how many windows to wait, or 0.
_SPEND = Script("""
local now, windows, price, new = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[5]), {}
for at = 6, #ARGV, 2 do
  if redis.call('SISMEMBER', KEYS[2], ARGV[at]) == 0 then
    price = price + ARGV[at + 1]
    table.insert(new, ARGV[at])
  end
end
if price == 0 then return 0 end
local total = price
for back = 0, windows - 1 do
  total = total + (redis.call('HGET', KEYS[1], tostring(now - back)) or 0)
  if total > tonumber(ARGV[3]) then return windows - back end
end
for _, window in ipairs(redis.call('HKEYS', KEYS[1])) do
  if tonumber(window) <= now - windows then redis.call('HDEL', KEYS[1], window) end
end
redis.call('HINCRBY', KEYS[1], ARGV[1], tostring(price))
redis.call('EXPIRE', KEYS[1], ARGV[4])
if #new == 0 then return 0 end
redis.call('SADD', KEYS[2], unpack(new))
if redis.call('TTL', KEYS[2]) < 0 then redis.call('EXPIRE', KEYS[2], ARGV[4]) end
return 0
""")


def spend(
    site: Connected, who: str, window: int, windows: int, most: int, seconds: int, price: int, once: Mapping[str, int]
) -> int:
    """Pay the price, and that of each new mark, if the latest windows leave room. If not, how many windows to wait."""
    marks = (word for mark, own in once.items() for word in (mark, str(own)))
    return int(_SPEND(site.redis, keys.allowance(who), window, windows, most, seconds, price, *marks))


def add(site: Connected, name: str, who: str, window: int, requests: int, seconds: int) -> int:
    """Count that many more in the window, which has that many seconds left, and give the total."""
    return int(_ADD(site.redis, [keys.limit(name, who, window)], requests, seconds))
