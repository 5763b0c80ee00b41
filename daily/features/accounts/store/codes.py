"""One-time codes, and who a browser has just proved itself to be."""

import hashlib
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import parsed

_SHORTEN = Script("if redis.call('TTL', KEYS[1]) > tonumber(ARGV[1]) then redis.call('EXPIRE', KEYS[1], ARGV[1]) end")


class Grant(NamedTuple):
    """A short-lived permission to sign in as a player."""

    token: str
    """The player's id, concealed."""
    device: str
    """The device that granted it. Signing that device out cancels it. Empty for a passkey."""
    until: datetime
    code: str = ""
    """The code that was typed to get it, kept so that a double tap is recognised."""


class Code(NamedTuple):
    code: str
    until: datetime


def code_key(digest: str) -> str:
    return f"signing-in:code:{{{digest}}}"


def code_of_key(player: str) -> str:
    return f"signing-in:code-of:{{{player}}}"


def arrival_key(device: str) -> str:
    return f"signing-in:arrival:{{{device}}}"


def save_code(site: Site, player: str, code: str, granted: Grant, life: timedelta) -> bool:
    """Store the code in place of the player's previous one. Returns False if someone else has that code."""
    if not site.redis.set(_key(code), msgspec.json.encode(granted), nx=True, ex=life):
        return False
    drop_code(site, player)
    site.redis.set(code_of_key(player), msgspec.json.encode(Code(code, granted.until)), ex=life)
    return True


def code_of(site: Site, player: str) -> Code | None:
    return parsed(site.redis.get(code_of_key(player)), Code)


def unused_code(site: Site, code: str) -> Grant | None:
    return parsed(site.redis.get(_key(code)), Grant)


def drop_code(site: Site, player: str) -> None:
    if last := code_of(site, player):
        site.redis.delete(_key(last.code))
        site.redis.delete(code_of_key(player))


def take_code(site: Site, code: str) -> Grant | None:
    return parsed(site.redis.getdel(_key(code)), Grant)


def save_arrival(site: Site, device: str, granted: Grant, life: timedelta) -> None:
    site.redis.set(arrival_key(device), msgspec.json.encode(granted), ex=life)


def arrival(site: Site, device: str) -> Grant | None:
    return parsed(site.redis.get(arrival_key(device)), Grant)


def end_arrival(site: Site, device: str, soon: timedelta) -> None:
    _SHORTEN(site.redis, [arrival_key(device)], soon.seconds)


def _key(code: str) -> str:
    return code_key(hashlib.sha256(code.encode()).hexdigest()[:32])
