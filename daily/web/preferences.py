"""How this browser likes its table. Kept in a cookie, so that the server can draw the page that way."""

from functools import lru_cache
from types import MappingProxyType

from flask import Flask, Response, request

from daily.web import current

COOKIE = "preferences"

# The first choice of each is the default.
CHOICES = {
    "speed": ("normal", "slow", "fast", "instant"),
    "confirm": ("off", "on"),
    "autoplay": ("off", "on"),
    "colours": ("two", "four"),
    "order": ("rising", "falling"),
    "theme": ("auto", "light", "dark"),
    "sound": ("off", "on"),
    "talk": ("on", "off"),
    "tips": ("first", "on", "off"),
}


def install(app: Flask) -> None:
    app.add_template_global(preferences)


def preferences() -> MappingProxyType[str, str]:
    return _read(request.cookies.get(COOKIE, "")[:400])


def change(response: Response, changes: dict[str, str]) -> None:
    current.set_cookie(
        response, COOKIE, ".".join(f"{name}-{value}" for name, value in (preferences() | changes).items())
    )


@lru_cache(maxsize=512)
def _read(cookie: str) -> MappingProxyType[str, str]:
    kept = cookie.split(".")
    return MappingProxyType(
        {
            name: next((choice for choice in choices if f"{name}-{choice}" in kept), choices[0])
            for name, choices in CHOICES.items()
        }
    )
