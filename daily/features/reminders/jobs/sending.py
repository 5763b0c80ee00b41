"""Sending what is due. Each push service has threads of its own, so that a slow one holds up only its own notes."""

import logging
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import timedelta

from daily.features.reminders import store
from daily.features.reminders.jobs import messages
from daily.features.reminders.service import subscriptions
from daily.features.reminders.service.courier import AT_ONCE, Courier
from daily.features.reminders.service.receipts import Delivery
from daily.features.reminders.values import Note, Occasion, Subscription
from daily.jobs import Lane, job
from daily.site import Site

_HELD_FOR = timedelta(minutes=2)
_LOOK_AGAIN = timedelta(minutes=1)
_MOST_DOUBLINGS = 5
_RUN_SECONDS = 600
_POLL_SECONDS = 0.5

_log = logging.getLogger(__name__)


@job("look-for-notes", Lane.UPKEEP, every=timedelta(seconds=15))
def look(site: Site) -> None:
    if any(store.is_due(site, service, site.now()) for service in store.outboxes(site)):
        send_due.ask(site)


@job("send-notes", Lane.PUSH)
def send_due(site: Site) -> None:
    services, courier, until = store.outboxes(site), Courier(site), time.monotonic() + _RUN_SECONDS
    under_way: dict[Future[None], str] = {}
    with ThreadPoolExecutor(AT_ONCE * len(services) or 1) as threads:
        while time.monotonic() < until:
            for service in services:
                room = AT_ONCE - Counter(under_way.values())[service]
                due = store.take(site, service, site.now(), room, _HELD_FOR) if room else []
                under_way |= {threads.submit(_deliver, site, courier, service, *row): service for row in due}
            if not under_way:
                return
            for done in wait(under_way, _POLL_SECONDS, FIRST_COMPLETED).done:
                del under_way[done]
                if error := done.exception():
                    _log.error("A note could not be sent, and will be tried again.", exc_info=error)


def _deliver(site: Site, courier: Courier, service: str, name: str, note: Note) -> None:
    to = store.load(site, name)
    if to and messages.is_ignored(site, to):
        subscriptions.stop(site, [to])
    elif to and subscriptions.service_of(site, to.endpoint) is None:
        _log.warning("A message for %s was not sent, since DAILY_PUSH_SERVICES no longer lists it.", to.service)
    elif to and (again := _send(site, courier, to, note)):
        store.put(site, service, name, note, site.now() + again)
        return
    if note.occasion is Occasion.DEAL and (now := store.load(site, name)):
        subscriptions.schedule(site, now)
    else:
        store.take_back(site, service, name, note)


def _send(site: Site, courier: Courier, to: Subscription, note: Note) -> timedelta | None:
    """Send the note. Returns how long to wait before trying again, or None if it is dealt with."""
    try:
        message = messages.message_for(site, to, note)
    except messages.NotYet:
        return _LOOK_AGAIN
    daily, mark = note.occasion is Occasion.DEAL, (messages.own_date(site, to), site.now())

    def reminded(now: Subscription) -> Subscription:
        return replace(now, reminded=mark) if messages.may_remind(site, now) else now

    # Record the reminder before sending it. A crash may then lose it, but can never send it twice.
    if message is None or (daily and not store.change(site, to.id, reminded)):
        return None
    receipt = courier.send(to, message)
    delay = receipt.wait or _LOOK_AGAIN * 2 ** min(to.delays, _MOST_DOUBLINGS)
    if receipt.why:
        advice = " Check DAILY_PUSH_CONTACT and the clock." if receipt.why.startswith(("401", "403")) else ""
        _log.warning("The push service %s gave %s.%s", to.service, receipt.why, advice)
    if receipt.pause:
        store.pause(site, to.service, site.now(), delay)
    if receipt.delivery is Delivery.LATER:
        store.change(
            site, to.id, lambda now: replace(now, delays=to.delays + 1, reminded=(to if daily else now).reminded)
        )
        return delay
    if receipt.delivery is Delivery.GONE:
        subscriptions.stop(site, [to])
    elif to.delays:
        store.change(site, to.id, lambda now: replace(now, delays=0))
    return None
