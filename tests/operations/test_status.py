import random
import re
import shutil
from base64 import urlsafe_b64encode
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from daily.deals import calendar
from daily.deals.day import draw_day
from daily.features.days.store import days
from daily.features.standings.service import finishing
from daily.jobs import Lane
from daily.ops.private_redis.server import PrivateServer
from daily.ops.status import notes, sizes
from daily.ops.status.report import report
from daily.storage import keys, queue
from daily.storage.connection import connect
from tests.conftest import SEED
from tests.operations.commands import ROOT
from tests.operations.games import TODAY, play, site_at
from tests.operations.servers import KvrocksServer, RedisServer, cluster, without_room

DURABLE = f'include "{ROOT}/deploy/redis.conf"'


def well_kept(url):
    """A site with a game, deals for the coming days, and jobs that have just run."""
    site = site_at(url)
    play(site, "ada")
    for ahead in (1, 2, 3):
        days.write_once(site, draw_day(SEED, TODAY + timedelta(days=ahead)))
    finishing.tidy(site)
    return site


def at(site, **delta):
    moment = site.now() + timedelta(**delta)
    return replace(site, now=lambda: moment)


@pytest.fixture
def site(tmp_path):
    with RedisServer(tmp_path / "redis", DURABLE) as server:
        notes.note_backup(site := well_kept(server.url), "games.gz")
        yield site


def troubles(site):
    return " ".join(report(site, None)[1])


def test_a_private_redis_needs_a_backup_and_then_nothing_until_its_disk_fills(daily, tmp_path, monkeypatch):
    assert "There is no site in" in daily("status", "--data-dir", tmp_path).output
    with PrivateServer(tmp_path) as server:
        well_kept(server.url)
        first = daily("status", "--data-dir", tmp_path)
        assert (first.exit_code, first.output.count("\n- "), "Run `daily backup" in first.output) == (1, 1, True)
        daily("backup", tmp_path / "games.gz", "--data-dir", tmp_path)
        shown = daily("status", "--data-dir", tmp_path)
        assert (shown.exit_code, shown.output.count("\n") <= 24) == (0, True), shown.output
        for words in (", private, in", "on disk before", "%  games", "%  standings", "0 minutes ago, to /", "The next"):
            assert words in shown.output
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=300_000))
        connect(server.url).setrange("games:large", 5_000_000, "x")
        assert "has 300 kB left on its disk" in daily("status", "--data-dir", tmp_path).output


@pytest.mark.parametrize(
    ("kind", "lines", "code", "said"),
    [
        (KvrocksServer, [], 0, ["Kvrocks 2.14", "on disk before", "left on its disk"]),
        (KvrocksServer, ["max-db-size 1"], 0, ["1.1 GB left under max-db-size"]),
        (KvrocksServer, ["rocksdb.write_options.sync no"], 1, ["A power cut can lose", "set it to yes"]),
        (RedisServer, [], 1, ["every move since the last snapshot", "Set appendonly yes"]),
        (RedisServer, ["appendonly yes"], 1, ["appendfsync everysec. Set it to always"]),
        (RedisServer, [DURABLE, "maxmemory 1gb", "maxmemory-policy allkeys-lru"], 1, ["set it to noeviction"]),
        (RedisServer, [DURABLE, 'rename-command CONFIG ""'], 0, ["how soon is unknown"]),
        (RedisServer, [f'rename-command {name} ""' for name in ("CONFIG", "INFO", "MEMORY")], 0, ["Size Unknown"]),
    ],
)
def test_it_says_what_each_store_tells_and_what_it_does_not(kind, lines, code, said, daily, tmp_path):
    with kind(tmp_path / "store", *lines) as server:
        notes.note_backup(well_kept(server.url), "games.gz")
        shown = daily("status", REDIS_URL=server.url)
    text = " ".join(shown.output.split())
    assert (shown.exit_code, [words for words in [*said, "% games"] if words not in text]) == (code, []), shown.output


def test_a_cluster_has_the_room_of_its_fullest_node_and_the_safety_of_its_least_safe(tmp_path):
    with cluster(tmp_path, DURABLE, "maxmemory 1gb") as nodes:
        site = well_kept(nodes[0].url)
        nodes[1].client.config_set("maxmemory", "13mb", "appendfsync", "no")
        lines = dict(report(site, None)[0])
    assert lines["Store"].endswith("a Cluster of 3 primaries")
    assert lines["Durability"].startswith("A power cut")
    assert re.match(r"[23]\d MB left", lines["Room"])


def test_days_left_come_from_the_lowest_point_of_the_last_four_weeks(site):
    notes.note_size(at(site, days=-40))
    site.redis.setrange("games:old", 20_000_000, "x")
    site.redis.setrange("games:unpacked", 30_000_000, "x")
    notes.note_size(at(site, days=-20))
    site.redis.delete("games:unpacked")
    notes.note_size(at(site, days=-10))
    site.redis.setrange("games:new", 10_000_000, "x")
    notes.note_size(at(site, days=-10))
    notes.note_size(site)
    used = site.redis.info()["used_memory"]
    growth = notes.growth(site, used)
    assert (round(growth.days), growth.bytes_a_day) == (10, pytest.approx(1e6, rel=0.25))
    site.redis.config_set("maxmemory", used + int(60 * growth.bytes_a_day))
    assert troubles(site) == ""
    site.redis.config_set("maxmemory", used + int(15 * growth.bytes_a_day))
    assert re.search(r"enough for 1\d days. Give it more, or move to Kvrocks", troubles(site))
    with without_room(site.redis):
        assert "No move can be saved. Redis is full" in troubles(site)


def test_each_kind_of_stuck_work_is_named(site):
    assert troubles(site) == ""
    assert "Jobs last ran 20 minutes ago. Start" in troubles(at(site, minutes=20))

    queue.ask(site, "upkeep", b"fails", 0, 10)
    queue.end(site, "upkeep", queue.take(site, "upkeep", "me"), "me", queue.Ending.HOPELESS)
    two_hours_ago = 1000 * (site.redis.time()[0] - 7200)
    for lane in (Lane.SLOW, Lane.LATER, Lane.SPARE):
        site.redis.zadd(keys.lane(lane.label).waiting, {"old": two_hours_ago})
    assert re.findall(r"the (\w+) lane", troubles(site)) == ["slow", "upkeep"]

    later = at(site, days=4)
    site.redis.set(keys.CLOCK, later.now().isoformat())
    for words in ("no recent backup", "The next date has no deal", f"{TODAY} should have closed"):
        assert words in troubles(later)
    site.redis.set(keys.CLOCK, f"{site.now().isoformat()} {later.now().isoformat()}")
    assert "doubts the clock" in troubles(later)


@pytest.mark.parametrize("kind", [RedisServer, KvrocksServer])
def test_a_sample_of_the_keys_gives_each_kind_s_size(kind, tmp_path, monkeypatch):
    with kind(tmp_path / "store") as server:
        site, chance = site_at(server.url), random.Random(0)
        pipeline = site.redis.pipeline()
        for _ in range(6400):
            pipeline.hset(keys.record(urlsafe_b64encode(chance.randbytes(9)).decode()), "r0", bytes(50))
        for number in range(900):
            pipeline.hset(f"games:{{{calendar.date_of(number // 30)}/{number % 30}}}:packed", "0", bytes(1000))
        pipeline.execute()
        monkeypatch.setattr(sizes, "PAGE", 10_000)
        whole = sizes.by_kind(site)
        monkeypatch.setattr(sizes, "MOST_KEYS", 2500)
        monkeypatch.setattr(sizes, "PAGE", 500)
        sampled = sizes.by_kind(site)
    assert 0.9e6 < whole["games"] < 1.5e6
    assert 0.4e6 < whole["players"] < 1.2e6
    assert [sampled[name] / whole[name] for name in ("games", "players")] == pytest.approx([1, 1], rel=0.3)
