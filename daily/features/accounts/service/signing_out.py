"""Ending a device's cookie, and with it that device's reminders."""

from daily.features.accounts.service import data
from daily.features.accounts.store import passkeys
from daily.features.players.service.recovery import recovery_token
from daily.features.reminders.service import subscriptions
from daily.site import Site
from daily.storage import devices
from daily.storage.together import together


def sign_out(site: Site, player: str, device: str) -> None:
    """Sign the device out, and only then stop its reminders, so that nothing changes if a full Redis refuses."""
    if device in devices.listed(site, player):
        devices.sign_out(site, player, device)
    stop_reminders(site, player, device)


def sign_out_others(site: Site, player: str, own: str) -> None:
    """Sign out every other device, including those that were never on the player's list."""
    devices.sign_out_all_but(site, player, [own])
    subscriptions.stop(site, (each for each in subscriptions.subscriptions_of(site, player) if each.device != own))


def is_only_way_in(site: Site, player: str, leaving: set[str]) -> bool:
    """Whether signing those devices out would leave a record that nobody can get back to."""
    with together(site) as start:
        listed, keys = start(devices.listed, site, player), start(passkeys.count, site, player)
        link = start(recovery_token, site, player)
    return not (listed.value.keys() - leaving or keys.value or link.value) and data.has_record(site, player)


def stop_reminders(site: Site, player: str, device: str) -> None:
    if own := subscriptions.of_device(site, player, device):
        subscriptions.stop(site, [own])
