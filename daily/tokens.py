"""The unguessable parts of links. Letters and digits only, since chat apps eat a link's dashes and underscores."""

import hmac
import secrets
import string
from functools import lru_cache

from daily.site import Site
from daily.storage.site import stored_secret

_ALPHABET = string.digits + string.ascii_letters
_CHECK_BYTES = 6
_LONGEST = 48


def random_token(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def well_formed(token: str) -> bool:
    return token.isascii() and token.isalnum() and len(token) <= _LONGEST


def conceal(site: Site, purpose: str, player: str) -> str:
    """A token from which only this site can tell the player, and only for that purpose. Nothing is stored for it."""
    return _concealed(_key(site, purpose), player.encode())


def reveal(site: Site, purpose: str, token: str) -> str | None:
    if not well_formed(token):
        return None
    number = 0
    for digit in token:
        number = number * len(_ALPHABET) + _ALPHABET.index(digit)
    key, packed = _key(site, purpose), number.to_bytes(-(-number.bit_length() // 8))[1:]
    player = _masked(key, packed[:_CHECK_BYTES], packed[_CHECK_BYTES:])
    return player.decode() if hmac.compare_digest(_concealed(key, player), token) else None


@lru_cache(maxsize=64)
def _key(site: Site, purpose: str) -> bytes:
    # Not SECRET_KEY, so that links outlive its rotation.
    return hmac.digest(stored_secret(site.redis, "links").encode(), purpose.encode(), "sha256")


def _concealed(key: bytes, player: bytes) -> str:
    # Synthetic-IV encryption: the id's own MAC picks the mask that hides it. The 1 keeps leading zeros.
    check = hmac.digest(key, b"check" + player, "sha256")[:_CHECK_BYTES]
    number, token = int.from_bytes(b"\x01" + check + _masked(key, check, player)), ""
    while number:
        number, digit = divmod(number, len(_ALPHABET))
        token = _ALPHABET[digit] + token
    return token


def _masked(key: bytes, check: bytes, text: bytes) -> bytes:
    return bytes(byte ^ mask for byte, mask in zip(text, hmac.digest(key, b"mask" + check, "sha256"), strict=False))


def new_player_id() -> str:
    return secrets.token_urlsafe(9)
