"""Ending a device's cookie, and with it that device's reminders."""

from daily.features.games.service import doubt_cookies
from daily.features.push.service import subscriptions
from daily.site import Site
from daily.storage import devices


def sign_out(site: Site, player: str, device: str) -> None:
    if device in devices.listed(site.redis, player):
        stop_reminders(site, player, device)
        devices.sign_out(site.redis, player, device)
        doubt_cookies(site, player)


def sign_out_others(site: Site, player: str, own: str) -> None:
    """Also those that have not been seen since the list began."""
    subscriptions.stop(site, (each for each in subscriptions.subscriptions_of(site, player) if each.device != own))
    devices.sign_out_all_but(site.redis, player, [own])
    doubt_cookies(site, player)


def stop_reminders(site: Site, player: str, device: str) -> None:
    subscriptions.stop(site, filter(None, [subscriptions.of_device(site, player, device)]))
