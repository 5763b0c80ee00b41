from concurrent.futures import ThreadPoolExecutor

import pytest

from daily.errors import SetupError
from daily.features.days import mode as daily_game
from daily.features.standings.service import standings
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import MAX_CONNECTIONS, RedisError, connect, refuse_eviction
from tests.operations.games import TODAY, play, site_at
from tests.operations.servers import RedisServer, certificate, eventually, free_port, sentinels


@pytest.fixture
def over_tls(tmp_path):
    """The address of a Redis with a password and a self-signed certificate, and that certificate."""
    (public, key), port = certificate(tmp_path), free_port()
    lines = f"tls-port {port}", f"tls-cert-file {public}", f"tls-key-file {key}", "tls-auth-clients no"
    with RedisServer(tmp_path / "tls", *lines, password="p@ss/word"):
        yield f"rediss://:p%40ss%2Fword@127.0.0.1:{port}", public


def test_a_game_is_played_over_tls_with_a_password(over_tls):
    url, public = over_tls
    site = site_at(f"{url}?ssl_ca_certs={public}")
    score = play(site, "ada").deal.margin()
    assert standings.ranked_score(site, TODAY, "ada") == score


def test_a_self_signed_certificate_is_refused_unless_verification_is_switched_off(over_tls):
    url, _ = over_tls
    with pytest.raises(SetupError, match="DAILY_REDIS_TLS_VERIFY=off"):
        Site.open(url, Settings())
    assert Site.open(url, Settings.from_environment({"DAILY_REDIS_TLS_VERIFY": "off"})).redis.ping()


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter2@127.0.0.1:{port}",
        "redis://:hunter2@127.0.0.1:{closed}",
        "redis://:hunter2@127.0.0.1:port",
        "redis://:hunter2@127.0.0.1:{port}?colour=red",
        "http://:hunter2@127.0.0.1:{port}",
        "redis+cluster://:hunter2@127.0.0.1:{closed}",
        "redis+cluster://:right@127.0.0.1:{port}",
        "redis+sentinel://:hunter2@127.0.0.1:{closed}/daily?sentinel_password=hunter2",
        "redis+sentinel://:hunter2@127.0.0.1:{closed}",
    ],
)
def test_an_address_that_does_not_work_is_one_line_without_its_password(tmp_path, url):
    with RedisServer(tmp_path / "redis", password="right") as server, pytest.raises(SetupError) as refusal:
        connect(url.format(port=server.port, closed=free_port()))
    assert "REDIS_URL" in str(refusal.value)
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_play_goes_on_when_sentinel_promotes_the_replica(tmp_path, stopwatch):
    with sentinels(tmp_path) as (url, primary, replica):
        site = site_at(url)
        refuse_eviction(site.redis)
        replica.client.config_set("maxmemory", "100mb", "maxmemory-policy", "allkeys-lru")
        with pytest.raises(SetupError, match="maxmemory-policy"):
            refuse_eviction(site.redis)
        half = play(site, "ada", turns=7)

        def slow_read(_):
            return site.redis.blpop(["nothing"], 0.05)

        with ThreadPoolExecutor(2 * MAX_CONNECTIONS) as crowd:
            assert not any(crowd.map(slow_read, range(2 * MAX_CONNECTIONS)))
        written = primary.client.info("replication")["master_repl_offset"]
        eventually(lambda: replica.client.info("replication")["master_repl_offset"] >= written)

        primary.kill()
        began = stopwatch()
        with pytest.raises(RedisError):
            daily_game.open_game(site, "ada", TODAY)
        assert stopwatch() - began < 3
        assert eventually(lambda: site.redis.set("written", "again"))

        assert daily_game.open_game(site, "ada", TODAY).deal == half.deal
        score = play(site, "ada", turns=7).deal.margin()
        assert standings.ranked_score(site_at(replica.url), TODAY, "ada") == score


def test_a_store_in_a_newer_format_is_refused_untouched(store, daily, tmp_path):
    store.client.set("site:format", 4)
    refused = daily("backup", tmp_path / "backup", REDIS_URL=store.url)
    assert refused.exit_code == 1
    assert refused.output.endswith("newer than this release's format 3; upgrade Daily Spades.\n")
    assert store.client.keys() == [b"site:format"]
