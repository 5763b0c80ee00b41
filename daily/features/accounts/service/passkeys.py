"""The two ceremonies of WebAuthn. The library is imported when it is needed, which is seldom."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from urllib.parse import urlsplit

from daily.features.accounts.store import passkeys
from daily.features.accounts.store.passkeys import Passkey
from daily.refusals import N_, Conflict, NotFound, Refusal
from daily.site import Site
from daily.storage.deleted import is_deleted

MOST_PASSKEYS = 20
_PATIENCE = timedelta(minutes=5)
_UNCHECKED = N_("That passkey could not be checked. Please try again.")


def options_to_make(site: Site, origin: str, player: str, device: str, name: str) -> str:
    """The JSON with which a browser makes a passkey. It is discoverable, so that signing in needs no name."""
    import webauthn
    from webauthn.helpers import structs

    own = passkeys.passkeys_of(site, player).values()
    _check_room(len(own))
    options = webauthn.generate_registration_options(
        rp_id=_host(origin),
        rp_name="Daily Spades",
        user_name=name,
        user_id=_user(player),
        challenge=_challenge(site, device),
        timeout=1000 * _PATIENCE.seconds,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[structs.PublicKeyCredentialDescriptor(id=passkey.credential) for passkey in own],
    )
    return webauthn.options_to_json(options)


def make(site: Site, origin: str, player: str, device: str, answer: str, label: str) -> None:
    import webauthn

    challenge = _answered(site, device)
    with _checking():
        made = webauthn.verify_registration_response(
            credential=answer, expected_challenge=challenge, expected_rp_id=_host(origin), expected_origin=origin
        )
    _check_room(passkeys.count(site, player))
    # Refuse an id that is in use, or anyone who knew a passkey's id could replace it.
    if passkeys.owner(site, name := _name(made.credential_id)) or len(made.credential_id) > 1023:
        raise Refusal(_UNCHECKED)
    key = made.credential_public_key
    passkeys.add(
        site,
        player,
        name,
        Passkey(made.credential_id, key, _user(player), made.sign_count, label, site.now().date()),
    )


def options_to_sign_in(site: Site, origin: str, device: str) -> str:
    import webauthn

    options = webauthn.generate_authentication_options(
        rp_id=_host(origin), challenge=_challenge(site, device), timeout=1000 * _PATIENCE.seconds
    )
    return webauthn.options_to_json(options)


def owner_of(site: Site, origin: str, device: str, answer: str) -> str:
    """The player whose passkey signed this browser's challenge."""
    import webauthn

    challenge = _answered(site, device)
    with _checking():
        signed = webauthn.helpers.parse_authentication_credential_json(answer)
    player = passkeys.owner(site, name := _name(signed.raw_id))
    if player is None or is_deleted(site, player) or (passkey := passkeys.passkeys_of(site, player).get(name)) is None:
        raise NotFound(N_("This site no longer knows that passkey. It may have been removed, or its record deleted."))
    if signed.response.user_handle != passkey.user:
        raise Refusal(_UNCHECKED)
    with _checking():
        checked = webauthn.verify_authentication_response(
            credential=signed,
            expected_challenge=challenge,
            expected_rp_id=_host(origin),
            expected_origin=origin,
            credential_public_key=passkey.public_key,
            credential_current_sign_count=passkey.signatures,
        )
    passkeys.note_use(site, player, name, passkey, checked.new_sign_count)
    return player


def listed(site: Site, player: str) -> list[tuple[str, str, date]]:
    """Each one's name, where it was made and when, the oldest first."""
    return [(name, passkey.label, passkey.made) for name, passkey in passkeys.passkeys_of(site, player).items()]


def remove(site: Site, player: str, name: str) -> None:
    passkeys.remove(site, player, name)


def credential_ids(site: Site, player: str) -> set[str]:
    """In base64url."""
    own = passkeys.passkeys_of(site, player).values()
    return {urlsafe_b64encode(passkey.credential).decode().rstrip("=") for passkey in own}


@contextmanager
def _checking() -> Iterator[None]:
    try:
        yield
    except Exception:  # Malformed input reaches the library's parsers of JSON, CBOR and keys, each with its own errors.
        raise Refusal(_UNCHECKED) from None


def _check_room(count: int) -> None:
    if count >= MOST_PASSKEYS:
        raise Conflict(N_("You can have at most {limit} passkeys. Remove one first."), limit=MOST_PASSKEYS)


def _challenge(site: Site, device: str) -> bytes:
    passkeys.save_challenge(site, device, challenge := secrets.token_bytes(32), _PATIENCE)
    return challenge


def _answered(site: Site, device: str) -> bytes:
    if (challenge := passkeys.take_challenge(site, device)) is None:
        raise Refusal(_UNCHECKED)
    return challenge


def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""


def _name(credential: bytes) -> str:
    return hashlib.sha256(credential).hexdigest()[:32]


def _user(player: str) -> bytes:
    return hashlib.sha256(f"passkey {player}".encode()).digest()
