"""The versions of the bots. Each is imported when first asked for, since importing one means compiling it. Internal."""

from collections.abc import Callable
from importlib import import_module

from daily.bots.play_outs import Tracer
from daily.bots.version import Version
from daily.spades import STANDARD, Rules, SpadesError, rules_to_json

DAILY_VERSION = 2
"""The newest version: new days get it, and so does any caller that names none."""

VERSIONS: dict[int, Callable[[], Version]] = {
    1: lambda: import_module("daily.bots.v1").VERSION,
    2: lambda: import_module("daily.bots.v2").VERSION,
}
WITHOUT_PARTNERS: dict[int, Callable[[], Version]] = {2: lambda: import_module("daily.bots.solo").VERSION}


class UnknownVersion(ValueError):
    """A version of the daily bot that this release does not have."""


class UnsupportedRules(SpadesError):
    """House rules, a match or a level that this version of the bots cannot play."""


def bot_version(number: int, rules: Rules = STANDARD) -> Version:
    """Raises `UnknownVersion`, or `UnsupportedRules` if it cannot play by these."""
    if number not in VERSIONS:
        known = ", ".join(map(str, VERSIONS))
        raise UnknownVersion(f"this release has bot version {known}, not {number!r:.20}; try a newer release")
    alone = rules.seating != "partners" and number in WITHOUT_PARTNERS
    version = (WITHOUT_PARTNERS if alone else VERSIONS)[number]()
    if rules is not STANDARD and not version.supports(rules):
        house_rules = ", ".join(rules_to_json(rules))
        raise UnsupportedRules(f"bot version {number} cannot play by these house rules: {house_rules}")
    return version


def tracer() -> Tracer:
    """For the reasons of every version."""
    found: Tracer = import_module("daily.bots.tracing").TRACER
    return found
