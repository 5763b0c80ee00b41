"""Counting requests, for the rate limits."""

from daily.storage import keys
from daily.storage.connection import Script
from daily.storage.together import Connected

# KEYS: the count. ARGV: how many to add, seconds to keep it.
_ADD = Script("""
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return count
""")


def add(site: Connected, name: str, who: str, window: int, requests: int, seconds: int) -> int:
    """Count that many more in the window, which has that many seconds left, and give the total."""
    return int(_ADD(site.redis, [keys.limit(name, who, window)], requests, seconds))
