"""Rate limits: how many requests of a kind one player, and one address, may make in a fixed window.

An address also has an allowance of bytes that it may store for good.
"""

import hmac
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_network

from daily.site import Site
from daily.storage import counters
from daily.storage.connection import ResponseError

ALLOWANCE = 2_000_000
"""Bytes in any hour."""
RESERVE = 0.1
"""The share of it that is kept for returning players' daily games."""
_STEP_SECONDS, _STEPS = 600, 7
"""The allowance is counted over this many steps, since an hour can touch that many."""

# A process tells Redis only once it has seen this share of a limit, so ordinary play costs Redis nothing.
_REPORTS_IN_A_LIMIT = 20
_MOST_REMEMBERED = 50_000
# Some proxies forward an address with its port. That changes with each connection, so it is dropped.
_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    per_player: int
    per_address: int
    seconds: int


@dataclass
class _Window:
    number: int
    unreported: Counter[str] = field(default_factory=Counter)
    spent: set[str] = field(default_factory=set)


class Limiter:
    """One process's counts. Losing them loses at most a twentieth of each limit."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._windows: dict[str, _Window] = {}

    def wait(self, limit: Limit, player: str | None, address: str) -> int:
        """Count a request, and give the seconds for which it must wait: 0 if it may go ahead."""
        number, elapsed = divmod(int(self._site.now().timestamp()), limit.seconds)
        window = self._windows.get(limit.name)
        if window is None or window.number != number or len(window.unreported) > _MOST_REMEMBERED:
            window = self._windows[limit.name] = _Window(number)
        left = limit.seconds - elapsed
        # The player first: one who is refused must not use up their classmates' allowance.
        if player and not self._allows(limit.name, window, f"player {player}", limit.per_player, left):
            return left
        return 0 if self._allows(limit.name, window, f"address {_network(address)}", limit.per_address, left) else left

    def spend(
        self, player: str | None, address: str, price: int, once: Mapping[str, int], *, reserve: bool = False
    ) -> int:
        """As `wait`, for bytes of the allowance. What is priced in ``once`` is paid for once an hour by each player."""
        marks = {_digest(self._site, f"{player} {name}"): own for name, own in once.items() if own}
        step, elapsed = divmod(int(self._site.now().timestamp()), _STEP_SECONDS)
        if price or marks:
            who, life = address_digest(self._site, address), _STEPS * _STEP_SECONDS
            most = ALLOWANCE if reserve else round(ALLOWANCE * (1 - RESERVE))
            with suppress(ResponseError):
                if steps := counters.spend(self._site, who, step, _STEPS, most, life, price, marks):
                    return steps * _STEP_SECONDS - elapsed
        return 0

    def _allows(self, name: str, window: _Window, who: str, most: int, left: int) -> bool:
        if who in window.spent:
            return False
        window.unreported[who] += 1
        if (count := window.unreported[who]) >= most // _REPORTS_IN_A_LIMIT:
            window.unreported[who] = 0
            digest = _digest(self._site, who)
            # A full Redis cannot count, but still has pages to give.
            with suppress(ResponseError):
                if counters.add(self._site, name, digest, window.number, count, left) > most:
                    window.spent.add(who)
        return who not in window.spent


def address_digest(site: Site, address: str) -> str:
    return _digest(site, f"address {_network(address)}")


def _digest(site: Site, who: str) -> str:
    """Addresses are personal data, so they are not written to Redis as they are."""
    return hmac.digest(site.secret_key.encode(), who.encode(), "sha256")[:12].hex()


def _network(address: str) -> str:
    """The address to count by. For IPv6 it is the /64, since a household can use any address in that."""
    if with_port := _WITH_PORT.fullmatch(address):
        address = with_port[1] or with_port[2]
    if ":" in address:
        with suppress(ValueError):
            return str(IPv6Address(address).ipv4_mapped or ip_network((address.partition("%")[0], 64), strict=False))
    return address
