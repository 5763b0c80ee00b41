"""A player's recovery link."""

from daily import tokens
from daily.features.players import store
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.storage.deleted import is_deleted

_RECOVERY_LENGTH = 24


def recovery_token(site: Site, player: str) -> str | None:
    return store.recovery_token(site, player)


def replace_recovery_token(site: Site, player: str, replacing: str | None = None) -> None:
    """The token is random and stored, so it owes nothing to SECRET_KEY. The earlier one stops working.

    ``replacing`` is the token that the player was looking at, or empty for none: a stale page must not kill a link.
    """
    if replacing is None:
        replacing = recovery_token(site, player) or ""
    store.set_recovery_token(site, player, tokens.random_token(_RECOVERY_LENGTH), replacing)


def recovered_by(site: Site, token: str) -> str:
    player = store.recovered_by(site, token) if tokens.well_formed(token) else None
    if player is None or is_deleted(site, player):
        raise NotFound(N_("This recovery link does not work. It may have been replaced by a newer one."))
    return player
