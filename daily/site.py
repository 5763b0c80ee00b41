"""What every service is given: the store, the settings and the clock."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING

from daily.clock import SteadyClock, SureClock
from daily.deals import calendar
from daily.settings import Settings
from daily.storage import site as site_store
from daily.storage.connection import Redis, connect, if_there_is_room

if TYPE_CHECKING:
    from daily.deals.day import Day


@dataclass(frozen=True, eq=False, kw_only=True)
class Site:
    redis: Redis
    settings: Settings
    secret_key: str = field(repr=False)
    old_secret_keys: tuple[str, ...] = field(default=(), repr=False)
    seed: str = field(repr=False)
    now: Callable[[], datetime]
    """The clock, for today's date and for timestamps. Anything that cannot be undone uses `sure_now`."""
    known_days: dict[date, Day] = field(default_factory=dict, repr=False)
    """A day never changes, so a process reads it once."""
    known_fields: dict[date, tuple[bytes, int]] = field(default_factory=dict, repr=False)
    """The same goes for its reference field, as stored, and its par."""
    _sure: SureClock = field(default_factory=SureClock, init=False, repr=False)

    def sure_now(self) -> datetime:
        """The time to use for closing, revealing, demoting or deleting.

        It lags behind `now` if the clock has jumped.
        """
        return self._sure.read(self, self.now())

    def has_closed(self, on: date) -> bool:
        return calendar.is_closed(on, self.sure_now())

    def secret(self, name: str) -> str:
        """One that the site generated for itself."""
        return site_store.stored_secret(self.redis, name)

    @property
    def secret_keys(self) -> list[str]:
        """Every key whose signatures are accepted. The last is the one to sign with."""
        return [*self.old_secret_keys, self.secret_key]

    @classmethod
    def bare(cls, redis: Redis) -> Site:
        """With no secrets or settings, for filling a store that cannot be opened yet."""
        return cls(redis=redis, settings=Settings(), secret_key="", seed="", now=SteadyClock())

    @classmethod
    def open(cls, redis_url: str, settings: Settings, now: Callable[[], datetime] | None = None) -> Site:
        redis = connect(redis_url, verify_tls=settings.redis_tls_verify)
        site_store.check_format(redis)
        with if_there_is_room():  # Made now, so that no page that only reads is the first to need it.
            for name in ("links", "push"):
                site_store.stored_secret(redis, name)
        # Setting SECRET_KEY on a site that began without one must not sign everybody out.
        generated = site_store.secret_if_generated(redis, "key") if settings.secret_key else None
        site = cls(
            redis=redis,
            settings=settings,
            secret_key=settings.secret_key or site_store.stored_secret(redis, "key"),
            old_secret_keys=(*([generated] if generated else []), *settings.secret_key_fallbacks),
            seed=settings.seed or site_store.stored_secret(redis, "seed"),
            now=now or SteadyClock(),
        )
        site.sure_now()  # So that no request is the first to ask the store.
        return site
