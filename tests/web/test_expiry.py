from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from daily import clock as clocks
from daily.features.accounts.service.data import clear_away
from daily.features.standings.service import finishing
from daily.storage import lifetimes

LASTING = {
    *("site", "day", "days", "solution", "games", "board", "histogram", "bids", "lines", "final", "totals"),
    *("player", "recovery", "matches", "league", "members", "removed", "winners", "leagues"),
    *("devices", "retry"),
    # A job stays until it is done.
    *("record", "jobs"),
}


@pytest.fixture
def settings(settings):
    return replace(settings, rate_limits=True)


def test_whatever_is_not_a_lasting_record_expires(visitor, site, redis, clock):
    visitor.play()
    visitor.rename("Ada")
    for path in ("/deal/2026-12-25/practice/restart", "/me/recovery", "/table", "/play", "/leagues"):
        assert visitor.post(path, name="Office").status_code == 303
    visitor.page("/deal/2026-12-25/review")
    clock.advance(days=2)
    finishing.tidy(site)

    def kinds(expiring):
        return {key.split(b":")[0].decode() for key in redis.scan_iter() if (redis.ttl(key) > 0) == expiring}

    assert kinds(expiring=False) <= LASTING
    assert kinds(expiring=True) >= {"replay", "table", "tables", "limit", "sealed"}


def test_what_players_made_is_cleared_away_only_when_redis_and_a_sure_clock_agree(visitor, site, redis, clock):
    for path in ("/play", "/challenges"):
        assert visitor.post(path, deals=3).status_code == 303
    visitor.move(3, visitor.post("/challenges", deals=3).location + "/1")
    made = {key for key in redis.scan_iter() if redis.ttl(key) > timedelta(days=1000).total_seconds()}
    assert {key.partition(b":")[0] for key in made} == {b"table", b"tables", b"contest", b"entries"}
    redis.set("table:{of an earlier release}", "", ex=60)

    def left_at(moment):
        clear_away.work(replace(site, now=lambda: moment))
        return made & set(redis.scan_iter())

    now = datetime.fromtimestamp(int(redis.eval("return redis.call('TIME')[1]", 1, "any")), UTC)
    assert left_at(now + timedelta(days=31)) == made
    for key in made:  # As if Redis's clock had gone a month on.
        redis.expire(key, lifetimes.with_margin(timedelta(days=-1)))
    clocks.note(site, now - timedelta(days=31))
    assert left_at(now) == made
    clocks.note(site, now)
    assert left_at(now + clocks.PATIENCE) == set()
    assert redis.exists("table:{of an earlier release}")
