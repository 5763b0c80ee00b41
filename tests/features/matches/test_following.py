from contextlib import ExitStack, closing

import pytest

from daily.features.matches.service import following
from daily.features.matches.service.following import follow
from daily.storage import changes as table_changes
from daily.storage.changes import Changes
from daily.storage.connection import primaries
from daily.storage.kvrocks import Kvrocks
from tests.matches import friends, move
from tests.operations.servers import eventually

SOON = 10


@pytest.fixture
def changes(site):
    return Changes(site)


def connections_made(redis):
    return sum(server.info("stats")["total_connections_received"] for server in primaries(redis))


def pings(redis):
    return sum(server.info("commandstats").get("cmdstat_ping", {}).get("calls", 0) for server in primaries(redis))


def subscribed(changed):
    """Everyone is woken once the subscription stands."""
    assert changed.wait(SOON)
    changed.clear()
    return changed


def test_a_change_wakes_those_at_its_table_and_nobody_else(site, changes):
    table = friends(site, "ann", "bo")
    with changes.of(table.id) as here:
        subscribed(here)
        with changes.of("another") as elsewhere:
            move(site, table)
            assert here.wait(SOON)
            assert not elsewhere.is_set()


def test_hundreds_who_wait_share_one_connection(site, redis, changes):
    table = friends(site, "ann", "bo")
    with ExitStack() as stack:
        subscribed(stack.enter_context(changes.of(table.id)))
        before = connections_made(redis)
        waiting = [stack.enter_context(changes.of(table.id)) for _ in range(300)]
        move(site, table)
        assert all(changed.wait(SOON) for changed in waiting)
    # The move itself may open one to each server, as when the subscription has taken the pool's only one.
    assert connections_made(redis) - before <= len(primaries(redis))


def test_after_a_lost_subscription_everyone_looks_again_and_news_resumes(site, redis, changes):
    table = friends(site, "ann", "bo")
    with changes.of(table.id) as changed:
        subscribed(changed)
        for server in primaries(redis):
            server.client_kill_filter(_type="pubsub")
        subscribed(changed)
        move(site, table)
        assert changed.wait(SOON)


def test_a_subscription_that_goes_silent_is_replaced(redis, changes, monkeypatch, caplog):
    monkeypatch.setattr(table_changes, "QUIET_SECONDS", 0.5)
    with changes.of("any") as changed:
        subscribed(changed)
        before = pings(redis)
        eventually(lambda: pings(redis) >= before + 2)
        assert not changed.is_set(), "a quiet subscription that answers its pings is kept"
        assert "gone silent" not in caplog.text
        for server in primaries(redis):
            if isinstance(server, Kvrocks):
                server.execute_command("DEBUG", "SLEEP", 1.2)
            else:
                server.client_pause(1500)
        assert changed.wait(SOON)
    assert "gone silent" in caplog.text


def test_a_follower_is_shown_the_table_again_when_the_minute_is_up(site, clock, monkeypatch):
    monkeypatch.setattr("daily.table.following.HEARTBEAT_SECONDS", 0.01)
    table = friends(site, "ann", "bo")
    with closing(follow(site, table.id, "bo")) as news:
        assert [next(news).record, next(news)] == [table, None]
        clock.advance(minutes=1)
        assert [next(news).record, next(news)] == [table, None]


def test_a_host_with_the_table_open_is_never_away(site, clock, monkeypatch):
    monkeypatch.setattr("daily.table.following.HEARTBEAT_SECONDS", 0.01)
    table = friends(site, "ann", "bo", start=False)
    with closing(follow(site, table.id, "ann")) as news:
        for _ in range(5):
            next(news)
            clock.advance(seconds=20)
            assert following.seconds_of_patience(site, table) == 40
