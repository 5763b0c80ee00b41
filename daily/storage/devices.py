"""Which of a player's cookies still work, and whom a player has become by joining their record to another.

A cookie works unless it has been signed out, so those that were handed out before there was any list do too.
Nothing is listed until a player first does something that can lead to a second device.
"""

from datetime import date
from typing import NamedTuple

import msgspec

from daily.storage import keys
from daily.storage.connection import Script
from daily.storage.replies import fields, text
from daily.storage.together import Connected

MOST_DEVICES = 50
# The hash has a field for each device, and these.
_INTO, _UNLISTED, _JOINED = "into", "unlisted", "joined "
_OUT = b"out"


class Device(NamedTuple):
    label: str
    first_seen: date
    last_seen: date


class Status(NamedTuple):
    deleted: bool
    signed_out: bool
    into: str | None
    """The player whose record this one's has joined."""
    has_list: bool
    listed: Device | None


# KEYS: devices. ARGV: device, its entry. A device that is signed out stays so.
_NOTE = Script("""
if redis.call('HGET', KEYS[1], ARGV[1]) ~= 'out' then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
""")


def status(site: Connected, player: str, device: str) -> Status:
    pipeline = site.redis.pipeline(transaction=False)
    pipeline.get(keys.deleted(player))
    pipeline.hgetall(keys.devices(player))
    deleted, kept = pipeline.execute()
    own, unlisted, into = map(fields(kept).get, (device, _UNLISTED, _INTO))
    out = (own or unlisted) == _OUT
    listed = msgspec.json.decode(own, type=Device) if own and not out else None
    return Status(bool(deleted), out, text(into), bool(kept), listed)


def followed(site: Connected, player: str, device: str) -> tuple[str, Status]:
    """Follow the player's joins to their present id.

    Each record on the way is checked, since any of them may have signed the device out.
    """
    while (found := status(site, player, device)).into and not found.signed_out:
        player = found.into
    return player, found


def now_known_as(site: Connected, player: str) -> str:
    while into := text(site.redis.hget(keys.devices(player), _INTO)):
        player = into
    return player


def listed(site: Connected, player: str) -> dict[str, Device]:
    """The last seen first."""
    found = {
        name: msgspec.json.decode(kept, type=Device) for name, kept in _fields(site, player).items() if kept[:1] == b"["
    }
    return dict(sorted(found.items(), key=lambda row: row[1].last_seen, reverse=True))


def note(site: Connected, player: str, name: str, device: Device) -> None:
    _NOTE(site.redis, [keys.devices(player)], name, msgspec.json.encode(device))


def sign_out(site: Connected, player: str, name: str) -> None:
    site.redis.hset(keys.devices(player), name, "out")


def sign_out_all_but(site: Connected, player: str, names: list[str]) -> None:
    """Sign out all other devices, listed or not. One mark covers them all, so their own fields are deleted."""
    site.redis.hset(keys.devices(player), _UNLISTED, "out")
    others = [name for name, kept in _fields(site, player).items() if kept[:1] == b"[" or kept == _OUT]
    if spare := set(others) - {*names, _UNLISTED}:
        site.redis.hdel(keys.devices(player), *spare)


def add(site: Connected, player: str, name: str, device: Device) -> None:
    """One that is listed, or signed out, stays as it is. A list that grows too long loses its older half."""
    pipeline = site.redis.pipeline(transaction=False)
    pipeline.hsetnx(keys.devices(player), name, msgspec.json.encode(device))
    pipeline.hlen(keys.devices(player))
    if pipeline.execute()[1] > 2 * MOST_DEVICES:
        sign_out_all_but(site, player, [name, *list(listed(site, player))[:MOST_DEVICES]])


def joined(site: Connected, player: str) -> list[str]:
    """The ids of the records that have joined this one."""
    return [name.removeprefix(_JOINED) for name in _fields(site, player) if name.startswith(_JOINED)]


def ids_of(site: Connected, player: str) -> list[str]:
    """The player's id, and those of records joined to it. Empty if this record has itself joined another."""
    return [] if _INTO in _fields(site, player) else [player, *joined(site, player)]


def join(site: Connected, kept: str, gone: str) -> None:
    """From now on, a cookie of ``gone`` signs in as ``kept``."""
    earlier = [*joined(site, gone), gone]
    site.redis.hset(keys.devices(kept), mapping={_JOINED + player: "" for player in earlier})
    for name, device in listed(site, gone).items():
        note(site, kept, name, device)
    site.redis.hset(keys.devices(gone), _INTO, kept)


def forget(site: Connected, player: str) -> None:
    site.redis.delete(keys.devices(player))


def _fields(site: Connected, player: str) -> dict[str, bytes]:
    return fields(site.redis.hgetall(keys.devices(player)))
