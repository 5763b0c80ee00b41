from dataclasses import replace

import pytest

from daily.features.standings.service import finishing

LASTING = {
    *("site", "day", "days", "solution", "games", "board", "histogram", "bids", "lines", "final", "totals"),
    *("player", "results", "recovery", "matches", "league", "members", "removed", "winners", "leagues"),
    *("devices", "mistakes"),
    # A job stays until it is done.
    *("accuracy", "jobs"),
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
