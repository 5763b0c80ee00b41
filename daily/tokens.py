"""The unguessable parts of links. Letters and digits only, since chat apps eat a link's dashes and underscores."""

import hmac
import secrets
import string
from base64 import b32decode, b32encode, urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from daily.site import Site

_ALPHABET = string.digits + string.ascii_letters
# No capitals or look-alikes, for a link that may be read aloud.
_SPOKEN = "23456789abcdefghjkmnpqrstuvwxyz"
_SPOKEN_LENGTH = 12
_LONGEST = 48
_ID_BYTES = 9
_CONCEALED_BYTES = 16 + _ID_BYTES  # AES-SIV's tag, then the id.
_CONCEALED_LENGTH = 34  # The fewest letters and digits that hold them.
_FIRST_RELEASE_LENGTH = 25


def new_player_id() -> str:
    return secrets.token_urlsafe(_ID_BYTES)


def nameless_id(site: Site, player: str) -> str:
    """An anonymous id for a row that must stay after its player is deleted. The player cannot be found from it."""
    return urlsafe_b64encode(hmac.digest(_key(site, "nameless"), player.encode(), "sha256")[:_ID_BYTES]).decode()


def random_token(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def spoken_token() -> str:
    return "".join(secrets.choice(_SPOKEN) for _ in range(_SPOKEN_LENGTH))


def spoken_token_for(site: Site, purpose: str) -> str:
    """Always the same for that purpose, and as hard to guess as a random one."""
    number = int.from_bytes(hmac.digest(_key(site, "spoken"), purpose.encode(), "sha256"))
    return "".join(_SPOKEN[number // len(_SPOKEN) ** place % len(_SPOKEN)] for place in range(_SPOKEN_LENGTH))


def well_formed(token: str) -> bool:
    return token.isascii() and token.isalnum() and len(token) <= _LONGEST


def conceal(site: Site, purpose: str, player: str) -> str:
    """A token from which only this site can tell the player, and only for that purpose. Nothing is stored for it.

    The player's id is one that `new_player_id` made.
    """
    number = int.from_bytes(_cipher(site).encrypt(urlsafe_b64decode(player), [purpose.encode()]))
    places = reversed(range(_CONCEALED_LENGTH))
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in places)


def reveal(site: Site, purpose: str, token: str) -> str | None:
    if not well_formed(token) or len(token) not in (_CONCEALED_LENGTH, _FIRST_RELEASE_LENGTH):
        return None
    number = 0
    for digit in token:
        number = number * len(_ALPHABET) + _ALPHABET.index(digit)
    if len(token) == _FIRST_RELEASE_LENGTH:
        return _reveal_first_release(_key(site, purpose), number)
    try:
        return urlsafe_b64encode(_cipher(site).decrypt(number.to_bytes(_CONCEALED_BYTES), [purpose.encode()])).decode()
    except (InvalidTag, OverflowError):
        return None


def seal(site: Site, purpose: str, contents: bytes) -> str:
    """For an address that carries what the visitor may neither read nor change."""
    return b32encode(_cipher(site).encrypt(contents, [purpose.encode()])).decode().rstrip("=")


def unseal(site: Site, purpose: str, token: str) -> bytes | None:
    try:
        return _cipher(site).decrypt(b32decode(token + "=" * (-len(token) % 8)), [purpose.encode()])
    except (InvalidTag, ValueError):
        return None


def _reveal_first_release(key: bytes, number: int) -> str | None:
    """Links shared under 0.1.0 hold a 1, six bytes of the id's HMAC, and the id under a mask that those bytes pick."""
    packed = number.to_bytes(19)
    check, masked = packed[1:7], packed[7:]
    mask = hmac.digest(key, b"mask" + check, "sha256")
    player = bytes(byte ^ other for byte, other in zip(masked, mask, strict=False))
    expected = b"\x01" + hmac.digest(key, b"check" + player, "sha256")[:6]
    return player.decode() if hmac.compare_digest(packed[:7], expected) else None


@lru_cache(maxsize=1)
def _cipher(site: Site) -> AESSIV:
    return AESSIV(_key(site, "AES-SIV"))


@lru_cache(maxsize=64)
def _key(site: Site, use: str) -> bytes:
    # Not SECRET_KEY, so that links outlive its rotation.
    return hmac.digest(site.secret("links").encode(), use.encode(), "sha256")
