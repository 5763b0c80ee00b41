"""What every service is given: the store, the settings and the clock."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

from daily.settings import Settings
from daily.store import site as site_store
from daily.store.connection import Redis, connect

if TYPE_CHECKING:
    from daily.puzzle.day import Day


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, eq=False, kw_only=True)
class Site:
    redis: Redis
    settings: Settings
    secret_key: str = field(repr=False)
    seed: str = field(repr=False)
    now: Callable[[], datetime] = _now
    known_days: dict[date, Day] = field(default_factory=dict, repr=False)
    """A day never changes, so a process reads it once."""

    @classmethod
    def open(cls, redis_url: str, settings: Settings, now: Callable[[], datetime] = _now) -> Site:
        redis = connect(redis_url)
        site_store.check_format(redis)
        return cls(
            redis=redis,
            settings=settings,
            secret_key=settings.secret_key or site_store.stored_secret(redis, "key"),
            seed=settings.seed or site_store.stored_secret(redis, "seed"),
            now=now,
        )
