"""A league's keys, which share a slot, and how each of its scripts begins."""

PRELUDE = """
if redis.call('EXISTS', KEYS[1]) == 0 then return 1 end
local function revision() return redis.call('HGET', KEYS[1], 'revision') or '0' end
local function changed() redis.call('HINCRBY', KEYS[1], 'revision', 1) end
"""
THROUGH = "through"
"""The field, among a league's days, of the last date that is written. A day that nobody played has none of its own."""


def league_key(league: str) -> str:
    return f"league:{{{league}}}"


def members_key(league: str) -> str:
    return f"members:{{{league}}}"


def removed_key(league: str) -> str:
    return f"removed:{{{league}}}"


def winners_key(league: str) -> str:
    return f"winners:{{{league}}}"


def left_key(league: str) -> str:
    return f"league:{{{league}}}:left"


def days_key(league: str) -> str:
    return f"league:{{{league}}}:days"


def weeks_key(league: str) -> str:
    return f"weeks:{{{league}}}"


def seasons_key(league: str) -> str:
    return f"seasons:{{{league}}}"


def matches_key(league: str) -> str:
    return f"league:{{{league}}}:matches"


def nights_key(league: str) -> str:
    return f"league:{{{league}}}:nights"


def sums_key(league: str) -> str:
    return f"sums:{{{league}}}"


def slot_of(league: str) -> list[str]:
    """A script's KEYS. From the sixth on, their values name players in JSON."""
    facts = days_key, weeks_key, seasons_key, winners_key, matches_key, nights_key
    return [key(league) for key in (league_key, members_key, removed_key, left_key, sums_key, *facts)]
