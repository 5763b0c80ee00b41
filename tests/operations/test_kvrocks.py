"""Kvrocks as deploy/kvrocks.conf sets it up. `test_faults.py` kills it under a crowd, and `--kvrocks` runs the rest."""

import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from daily.app import create_app
from daily.features.days import mode as daily_game
from daily.ops.backups import copying
from daily.storage.connection import RedisError, Script, connect
from daily.storage.failures import Failure, failure_of
from daily.storage.keys import FLEETING
from daily.storage.swapping import compare_and_set
from daily.storage.together import each
from tests.operations.games import TODAY, contents, site_at
from tests.operations.remote import TABLE
from tests.operations.servers import KvrocksServer, RedisServer, eventually
from tests.release import test_first_release, test_second_release
from tests.release.stores import unzipped
from tests.visitor import Visitor


@pytest.fixture
def kvrocks(tmp_path):
    with KvrocksServer(tmp_path / "kvrocks") as server:
        yield server


def test_kill_9_in_the_middle_of_a_script_leaves_none_of_it(kvrocks):
    stuck = Script("""
    redis.call('SET', KEYS[1], 'new')
    redis.log(redis.LOG_WARNING, 'half way')
    while true do end
    """)
    redis = connect(kvrocks.url)
    redis.set("game", "old")
    with ThreadPoolExecutor(1) as other:
        cut_short = other.submit(stuck, redis, ["game"])
        eventually(lambda: "half way" in (kvrocks.folder / "log").read_text())
        kvrocks.kill()
    assert isinstance(cut_short.exception(), RedisError)
    assert kvrocks.start().client.get("game") == b"old"


@pytest.mark.parametrize("lines", [[], ["workers 4", "lua-strict-key-accessing yes"]])
def test_of_racing_moves_exactly_one_is_saved_and_no_reader_sees_half(tmp_path, lines):
    def race(site, racer):
        wins = 0
        for _ in range(25):
            turn, copy = site.redis.mget("turn", "copy")
            assert turn == copy
            writes = [("SET", key, int(turn or 0) + 1) for key in ("turn", "copy")]
            # Both ways of sending a script: alone, and sharing a round trip.
            save = partial(compare_and_set, site, ("GET", "turn"), turn)
            wins += save(writes) if racer % 2 else sum(each(site, save, [writes, writes]))
        return wins

    with KvrocksServer(tmp_path / "kvrocks", *lines) as server, ThreadPoolExecutor(6) as racers:
        wins = sum(racers.map(partial(race, site_at(server.url)), range(6)))
        assert 25 <= wins == int(server.client.get("turn")) < 150


def test_on_a_full_disk_pages_are_served_a_move_gets_503_and_nothing_is_lost(tmp_path, compiled_templates, monkeypatch):
    # A limit on the size of its files stands in for the disk. Python ignores the signal that comes with it.
    monkeypatch.setattr(subprocess, "Popen", partial(subprocess.Popen, restore_signals=False))
    with KvrocksServer(tmp_path / "kvrocks") as kvrocks:
        app = create_app(site := site_at(kvrocks.url, rate_limits=False, metrics_token="token"))
        app.jinja_env.bytecode_cache = compiled_templates
        table = (visitor := Visitor(app)).play(TABLE, turns=4)
        form = visitor.page(TABLE).form("card")
        resource.prlimit(kvrocks.process.pid, resource.RLIMIT_FSIZE, (1, 1))
        refused = visitor.submit(form, **dict(form.buttons[:1]))
        assert (refused.status_code, "cannot save anything new" in refused.text) == (503, True)
        assert visitor.json(TABLE) == table
        assert visitor.get("/healthz").text.startswith("ok\ndisk: ")
        metrics = visitor.get("/metrics", headers={"Authorization": "Bearer token"}).text
        assert all(f"\ndaily_redis_{name}" in metrics for name in ("up 1", "disk_bytes", "room_bytes", "memory_bytes"))
        with pytest.raises(RedisError) as refusal:
            site.redis.set("any", 1)
        assert failure_of(refusal.value) is Failure.DISK

        kvrocks.kill()
        kvrocks.start()
        assert eventually(lambda: visitor.json(TABLE)) == table
        visitor.play(TABLE, turns=10)
        assert daily_game.open_game(site, visitor.id, TODAY).deal.over


def test_one_that_could_lose_moves_is_refused_in_a_line_but_can_be_backed_up(kvrocks, daily, tmp_path):
    site_at(kvrocks.url)
    for name, unsafe in (("sync", "no"), ("disable_wal", "yes"), ("write_batch_max_bytes", "1000")):
        setting = f"rocksdb.write_options.{name} {unsafe}"
        with KvrocksServer(tmp_path / name, "rocksdb.write_options.sync yes", setting) as server:
            refused = daily("prepare", REDIS_URL=server.url)
            assert (refused.exit_code, refused.output.count("\n"), setting in refused.output) == (1, 1, True)
            if name == "sync":
                site_at(server.url)
                assert daily("backup", tmp_path / "backup.gz", REDIS_URL=server.url).exit_code == 0
    assert "only database 0" in daily("prepare", REDIS_URL=f"{kvrocks.url}/1").output


@pytest.mark.parametrize("release", [test_first_release, test_second_release], ids=["0.1.0", "0.2.0"])
def test_a_site_moves_to_kvrocks_and_back_whole(release, store, kvrocks, daily, tmp_path):
    for command, *words in unzipped(release.FOLDER, "store"):
        store.client.execute_command(command, *(word.encode("latin-1") for word in words))
    store.client.zadd("large", {f"member {number}": number / 7 - 99 for number in range(2500)})
    store.client.hset("wide", mapping={number.to_bytes(2): b"\xff\n" for number in range(2500)})
    store.client.sadd("many", *range(2500))
    store.client.set("for long", "", pxat=2**42 + 1)
    assert daily("backup", tmp_path / "out.gz", REDIS_URL=store.url).exit_code == 0
    original = contents(store.client)
    assert daily("restore", tmp_path / "out.gz", REDIS_URL=kvrocks.url).exit_code == 0
    assert daily("backup", tmp_path / "back.gz", REDIS_URL=kvrocks.url).exit_code == 0
    with RedisServer(tmp_path / "back") as back:
        assert daily("restore", tmp_path / "back.gz", REDIS_URL=back.url).exit_code == 0
        assert (moved := contents(kvrocks.client)) == contents(back.client)
    # A backup leaves out what is fleeting. Ranking the open dates afresh drops empty tallies and may add best lines.
    lasting = [key for key in original if not key.decode().startswith((*FLEETING, "bids:", "solution:"))]
    assert [key for key in lasting if moved.get(key) != original[key]] == []
    assert all(original[key][0].items() <= moved[key][0].items() for key in original if key.startswith(b"solution:"))


def test_a_backup_ends_although_kvrocks_remembers_only_its_latest_cursors(kvrocks, monkeypatch):
    site = site_at(kvrocks.url)
    site.redis.mset({f"small:{number}": 1 for number in range(1100)})
    site.redis.sadd("large", *range(1001))
    pieces = copying._pieces

    def with_many_pages(redis, piece, page):
        yield from pieces(redis, piece, page)
        if piece.key == b"large":
            redis.eval("for _ = 1, 17000 do redis.call('SSCAN', KEYS[1], 0, 'COUNT', 1) end", 1, "large")

    monkeypatch.setattr(copying, "_pieces", with_many_pages)
    seen = set()
    for piece in copying.copy_out(site):
        assert not piece.key.startswith(b"small:") or piece.key not in seen
        seen.add(piece.key)
    assert len(seen) > 1101
