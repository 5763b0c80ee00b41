"""Internal. The environment variables, read and checked once at start."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from daily.errors import SetupError

MAX_WORKERS = 256


@dataclass(frozen=True, kw_only=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    secret_key: str | None = field(default=None, repr=False)
    seed: str | None = field(default=None, repr=False)
    timezone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    rate_limits: bool = True
    port: int = 8000
    workers: int = 2
    worker: bool = True
    proxy_hops: int = 0
    public_url: str | None = None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Settings:
        given = {name: value for name, value in environment.items() if value.strip()}
        return cls(
            redis_url=given.get("REDIS_URL"),
            secret_key=given.get("SECRET_KEY"),
            seed=given.get("DAILY_SEED"),
            timezone=_timezone(given.get("DAILY_TIMEZONE", "UTC")),
            rate_limits=_switch(given, "DAILY_RATE_LIMITS", cls.rate_limits),
            port=_number(given, "PORT", cls.port, 0, 65535),
            workers=_number(given, "WEB_CONCURRENCY", cls.workers, 1, MAX_WORKERS),
            worker=_switch(given, "DAILY_WORKER", cls.worker),
            proxy_hops=_number(given, "DAILY_PROXY_HOPS", cls.proxy_hops, 0, 10),
            public_url=_public_url(given.get("DAILY_PUBLIC_URL")),
        )


def find_zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def _timezone(name: str) -> ZoneInfo:
    if (zone := find_zone(name)) is None:
        raise SetupError(f"DAILY_TIMEZONE is {name!r}, which is not a time zone; use a name such as Europe/Istanbul.")
    return zone


def _switch(given: Mapping[str, str], name: str, default: bool) -> bool:
    if name not in given:
        return default
    if (value := given[name].strip().lower()) not in ("on", "off"):
        raise SetupError(f"{name} is {given[name]!r}; it must be on or off.")
    return value == "on"


def _number(given: Mapping[str, str], name: str, default: int, low: int, high: int) -> int:
    text = given.get(name, str(default)).strip()
    if not (text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise SetupError(f"{name} is {text!r}; it must be a whole number from {low} to {high}.")
    return int(text)


def _public_url(url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/") and not parts.query:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise SetupError(f"DAILY_PUBLIC_URL is {url!r}; it must be an address such as https://spades.example.org.")
