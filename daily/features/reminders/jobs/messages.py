"""Whether a note that has come due is still worth sending, and what it says."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from daily.deals import calendar
from daily.features.contests.service import contests
from daily.features.days.service.games import has_finished, recent_game
from daily.features.friends.service import friendships
from daily.features.matches.service.records import find_match
from daily.features.players.service.players import Player
from daily.features.reminders.service.courier import Message
from daily.features.reminders.service.subscriptions import its_hour
from daily.features.reminders.values import Note, Occasion, Subscription
from daily.site import Site
from daily.storage import devices

IGNORED_FOR = timedelta(days=14)
_TOO_LATE = timedelta(hours=3)
_LEAST_APART = timedelta(hours=12)
"""The least time between two daily reminders. A flight east could otherwise bring them close together."""
_ANSWER_LIFE = timedelta(hours=12)
_TURN_LIFE = timedelta(minutes=10)
"""How long "your turn" is worth delivering. After that the others have gone on with a bot, or left."""
_GAME_GIVEN_UP = timedelta(hours=2)


class NotYet(Exception):
    """The message cannot be written yet, so its note should be tried again later."""


def is_ignored(site: Site, subscription: Subscription) -> bool:
    """Whether the player has not been to the site, on any device, for two weeks."""
    seen = (device.last_seen for device in devices.listed(site, subscription.player).values())
    return site.sure_now().date() - max(seen, default=date.min) > IGNORED_FOR


def own_date(site: Site, subscription: Subscription) -> date:
    return calendar.today(site.now(), ZoneInfo(subscription.zone))


def may_remind(site: Site, subscription: Subscription) -> bool:
    last, now = subscription.reminded, site.now()
    if last and last[1] - now > _TOO_LATE:  # A time in the future means that the clock was wrong then.
        last = None
    once_a_day = last is None or (last[0] < own_date(site, subscription) and now - last[1] >= _LEAST_APART)
    return once_a_day and timedelta() <= now - its_hour(subscription, now) <= _TOO_LATE


def message_for(site: Site, to: Subscription, note: Note) -> Message | None:
    """Raises `NotYet`."""
    if note.occasion not in to.wanted:
        return None
    return {Occasion.DEAL: _deal, Occasion.ANSWER: _answer, Occasion.TURN: _turn}[note.occasion](site, to, note.about)


def _deal(site: Site, to: Subscription, _about: str) -> Message | None:
    today = own_date(site, to)
    if not may_remind(site, to) or has_finished(site, to.player, today):
        return None
    left = calendar.midnight(today + calendar.ONE_DAY, ZoneInfo(to.zone)) - site.now()
    return _message(to, to.words["deal"].format(number=calendar.number(today)), "/", "deal", left)


def _answer(site: Site, to: Subscription, about: str) -> Message | None:
    """``about`` is a date and a friend's token, or a private challenge and a player's handle."""
    written, token = about.split()
    if written.isalnum():
        challenger = contests.challenger(site, written, token)
        return _answered(to, challenger, f"/challenges/{written}") if challenger else None
    on, other = date.fromisoformat(written), friendships.named_by(site, to.player, token)
    if other is None or (friend := friendships.friend_of(site, to.player, other)) is None or not friend.shares(on):
        return None
    if (game := recent_game(site, on, other, _GAME_GIVEN_UP)) is None:
        return None
    if not game.finished:
        raise NotYet
    return _answered(to, friend.player, f"/friends/{token}/{on}")


def _answered(to: Subscription, by: Player, path: str) -> Message:
    body = to.words["answer"].format(name=by.chosen_name) if by.chosen_name else to.words["nameless"]
    # All answers share a topic, so each replaces the last and a popular link leaves one notification.
    return _message(to, body, path, "answer", _ANSWER_LIFE)


def is_waited_for(site: Site, player: str, table: str) -> bool:
    record = find_match(site, table)
    return record is not None and record.to_move == player and site.now() - record.waiting_since <= _TOO_LATE


def _turn(site: Site, to: Subscription, table: str) -> Message | None:
    if not is_waited_for(site, to.player, table):
        return None
    return _message(to, to.words["turn"], f"/table/{table}", f"turn {table}", _TURN_LIFE)._replace(urgent=True)


def _message(to: Subscription, body: str, path: str, topic: str, life: timedelta) -> Message:
    return Message(
        {"title": "Daily Spades", "body": body, "path": path, "tag": topic, "stop": to.words["stop"]}, topic, life
    )
