"""What was set aside when two records joined and both had played the same thing. It lasts, and is in the export."""

from typing import TypeVar

import msgspec

from daily.storage import keys
from daily.storage.replies import fields, parsed
from daily.storage.together import Connected

_Value = TypeVar("_Value")


def keep(site: Connected, player: str, topic: str, name: str, value: object) -> None:
    """The name must tell one join from another, so that repeating a join adds nothing."""
    site.redis.hset(keys.aside(player), f"{topic} {name}", msgspec.json.encode(value))


def load(site: Connected, player: str, topic: str, kind: type[_Value]) -> dict[str, _Value]:
    kept = {field.partition(" "): value for field, value in sorted(_all(site, player).items())}
    return {name: msgspec.json.decode(value, type=kind) for (of, _, name), value in kept.items() if of == topic}


def load_one(site: Connected, player: str, topic: str, name: str, kind: type[_Value]) -> _Value | None:
    return parsed(site.redis.hget(keys.aside(player), f"{topic} {name}"), kind)


def join(site: Connected, kept: str, gone: str) -> None:
    if theirs := _all(site, gone):
        site.redis.hset(keys.aside(kept), items=[word for field in theirs.items() for word in field])


def forget(site: Connected, player: str) -> None:
    site.redis.delete(keys.aside(player))


def _all(site: Connected, player: str) -> dict[str, bytes]:
    return fields(site.redis.hgetall(keys.aside(player)))
