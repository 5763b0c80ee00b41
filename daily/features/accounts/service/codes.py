"""A short code that carries a player to another device, and the minutes in which a browser may act on its proof."""

import secrets
import unicodedata
from datetime import timedelta

from daily import tokens
from daily.features.accounts.store import codes
from daily.features.accounts.store.codes import Code, Grant
from daily.refusals import N_, NotFound, Refusal, TooMany
from daily.site import Site
from daily.storage import counters, devices
from daily.storage.deleted import is_deleted
from daily.storage.together import together

LIFE = timedelta(minutes=10)
LENGTH = 8
# Wrong guesses allowed in ten minutes. With 10,000 live codes, guessing at the site's limit finds one a year.
GUESSES_FOR_AN_ADDRESS = 20
GUESSES_FOR_THE_SITE = 2000
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_PURPOSE = "signing in"
_DOUBLE_TAP = timedelta(seconds=10)


def make_code(site: Site, player: str, device: str) -> None:
    """Make a sign-in code, unless the player has one that still works, as after a double tap."""
    granted = Grant(tokens.conceal(site, _PURPOSE, player), device, site.now() + LIFE)
    done = bool(live_code(site, player))
    while not done:
        code = "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))
        done = codes.save_code(site, player, code, granted, LIFE)


def live_code(site: Site, player: str) -> Code | None:
    code = codes.code_of(site, player)
    granted = code and codes.unused_code(site, code.code)
    return code if granted and _holder(site, granted) else None


def as_code(typed: str) -> str | None:
    """The code that was typed, ignoring case, spaces and punctuation. None if it has the wrong length."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]))).upper()
    return letters if len(letters) == LENGTH else None


def use_code(site: Site, typed: str, device: str, address: str) -> None:
    """Check a typed code and, if it is right, store the browser's `arrival`. Wrong guesses count by ``address``."""
    if (code := as_code(typed)) is None:
        raise Refusal(N_("A code has {length} letters and digits."), length=LENGTH)
    if not set(code) <= set(_LETTERS):
        raise Refusal(N_("A code never has 0, O, 1, I or L. Look at it again."))
    if (earlier := codes.arrival(site, device)) and earlier.code == code and _holder(site, earlier):
        return  # The second of a double tap.
    window, elapsed = divmod(int(site.now().timestamp()), LIFE.seconds)

    def count(who: str, guesses: int) -> int:
        return counters.add(site, "codes", who, window, guesses, LIFE.seconds - elapsed)

    # Count the guess before looking the code up, so that simultaneous guesses cannot all slip under the limit.
    if count(address, 1) > GUESSES_FOR_AN_ADDRESS or count("site", 1) > GUESSES_FOR_THE_SITE:
        message = N_("Too many wrong codes have been tried. Wait ten minutes, or use a passkey or your recovery link.")
        raise TooMany(message, LIFE.seconds - elapsed)
    granted = codes.take_code(site, code)
    if granted is None or _holder(site, granted) is None:
        raise NotFound(N_("That code does not work. A code lasts ten minutes and works once."))
    for who in (address, "site"):
        count(who, -1)
    codes.save_arrival(site, device, granted._replace(until=site.now() + LIFE, code=code), LIFE)


def arrive(site: Site, device: str, player: str, granted_by: str = "") -> None:
    """Note that this browser has proved itself to be the player, by a passkey or by a cookie that it held earlier."""
    granted = Grant(tokens.conceal(site, _PURPOSE, player), granted_by, site.now() + LIFE)
    codes.save_arrival(site, device, granted, LIFE)


def arrival(site: Site, device: str) -> str | None:
    """The player that this browser has just proved itself to be."""
    granted = codes.arrival(site, device)
    return granted and _holder(site, granted)


def end_arrival(site: Site, device: str) -> None:
    codes.end_arrival(site, device, _DOUBLE_TAP)


def _holder(site: Site, granted: Grant) -> str | None:
    if site.now() >= granted.until or (player := tokens.reveal(site, _PURPOSE, granted.token)) is None:
        return None
    with together(site) as start:
        giver = start(devices.followed, site, player, granted.device) if granted.device else None
        deleted, holder = start(is_deleted, site, player), start(devices.now_known_as, site, player)
    return None if deleted.value or (giver and giver.value[1].signed_out) else holder.value
