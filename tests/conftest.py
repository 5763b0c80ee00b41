import math
import random
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import settings as hypothesis_settings
from jinja2 import BytecodeCache

from daily.app import create_app
from daily.bots.registry import DAILY_VERSION, VERSIONS
from daily.cli import main
from daily.coach import judge
from daily.deals import calendar
from daily.deals.day import draw_day
from daily.features.days.store import days
from daily.jobs import Lane
from daily.ops.private_redis.server import PrivateServer
from daily.settings import Settings
from daily.site import Site
from daily.storage import kvrocks
from daily.storage.connection import connect
from daily.storage.keys import CLOCK
from tests.deals.boards import Whimsical
from tests.fixed.sitecustomize import next_shuffle, shifted_time
from tests.operations.servers import KvrocksServer, RedisServer, cluster
from tests.visitor import Visitor
from tests.working import do_jobs

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis_settings.load_profile("seeded")

SEED = "test seed"
WITH_PROCESSES = ("tests/browser", "tests/operations", "tests/jobs/test_machines.py", "tests/test_benchmarks.py")


class Clock:
    """Noon in Greenwich on 2026-12-25, the date of deal #25, until a test moves it."""

    def __init__(self, deal_dates):
        self._deal_dates = deal_dates
        self.set("2026-12-25 12:00")

    def __call__(self):
        return self.now

    def set(self, utc):
        self.now = datetime.fromisoformat(utc).replace(tzinfo=UTC)
        self._deal_dates(self.now)

    def advance(self, **delta):
        self.set((self.now + timedelta(**delta)).isoformat())


def store_plain_days(redis, now, version=DAILY_VERSION):
    """Give the dates around now their first candidate deal, which is much quicker than choosing one."""
    for back in range(4):
        if (on := calendar.newest_date(now) - timedelta(days=back)) >= calendar.FIRST_DATE:
            days.write_once(Site.bare(redis), draw_day(SEED, on, bot_version=version))


def pytest_addoption(parser):
    parser.addoption("--cluster", action="store_true", help="run against a three-node Redis Cluster")
    parser.addoption("--kvrocks", action="store_true", help="run against Kvrocks")


def pytest_itemcollected(item):
    if item.nodeid.startswith(WITH_PROCESSES):
        item.add_marker("processes")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory, pytestconfig):
    """The tests that share this store never kill it, and need not wait for the disk.

    They wait out its stalls, which on a busy machine can outlast the site's own time-out.
    """
    patient = "?socket_timeout=60&socket_connect_timeout=60"
    if pytestconfig.getoption("cluster"):
        with cluster(tmp_path_factory.mktemp("cluster")) as nodes:
            yield nodes[0].url + patient
        return
    if pytestconfig.getoption("kvrocks"):
        sync, folder = "rocksdb.write_options.sync", tmp_path_factory.mktemp("kvrocks") / "store"
        with KvrocksServer(folder, f"{sync} no") as server, pytest.MonkeyPatch.context() as patch:
            patch.delitem(kvrocks._NEEDED, sync)
            yield server.url + patient
        return
    with PrivateServer(tmp_path_factory.mktemp("redis")) as server:
        connect(server.url).config_set("appendfsync", "no")
        yield server.url + patient


@pytest.fixture(scope="session", autouse=True)
def prompt_jobs():
    """A request that waits for a job gets it done. For the other lanes, call `do_jobs`.

    No job does less for having been slow.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("daily.jobs.declaring.pause", lambda site, seconds: do_jobs(site, Lane.PROMPT, Lane.RECORDS))
        patch.setattr("daily.jobs.declaring._LEAST_REST_SECONDS", math.inf)
        patch.setattr("daily.features.accounts.jobs.SECONDS_A_ROUND", math.inf)
        yield


@pytest.fixture(scope="session", autouse=True)
def shuffles(tmp_path_factory):
    """Fixes this process's date and cards, as `tests.fixed` does for those that it starts."""
    count = tmp_path_factory.mktemp("shuffles") / "count"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEST_SHUFFLES", str(count))
        patch.setenv("TEST_TEMPLATES", str(tmp_path_factory.mktemp("templates")))
        patch.setattr("random.SystemRandom", next_shuffle)
        patch.setattr("daily.clock._timestamp", shifted_time)
        yield count


@pytest.fixture(autouse=True)
def first_shuffle(shuffles):
    shuffles.write_text("")
    random.seed(0)


@pytest.fixture(scope="session", autouse=True)
def less_work():
    """Small reference fields and first searches. A position is judged once, though each test has an empty store."""
    judged = cache(lambda view, version: judge(view, version=version))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("daily.deals.reference.LADDERS", 2)
        patch.setattr("daily.features.days.service.bid_proofs.GLANCE", 200_000)
        patch.setattr("daily.features.review.service.positions.judge", lambda view, _, version: judged(view, version))
        yield


@pytest.fixture
def redis(redis_url):
    client = connect(redis_url)
    client.flushall()
    yield client
    client.close()


@pytest.fixture
def clock(redis, request):
    """A module whose tests name scores says ``BOT_VERSION = 1``, so that those stay as they are in every release."""

    def let_time_pass(now):
        store_plain_days(redis, now, getattr(request.module, "BOT_VERSION", DAILY_VERSION))
        # As if the site had run all the while, so that this is no jump.
        redis.delete(CLOCK)

    return Clock(let_time_pass)


@pytest.fixture
def settings():
    return Settings(seed=SEED, rate_limits=False)


@pytest.fixture
def site(redis_url, settings, clock):
    site = Site.open(redis_url, settings, clock)
    yield site
    site.redis.close()


@pytest.fixture(scope="session")
def compiled_templates():
    """Shared between the tests' apps, which would each spend longer compiling templates than testing."""

    class InMemory(BytecodeCache, dict):
        def load_bytecode(self, bucket):
            bucket.code = self.get(bucket.key)

        def dump_bytecode(self, bucket):
            self[bucket.key] = bucket.code

    return InMemory()


@pytest.fixture(scope="session")
def built_apps():
    return {}


@pytest.fixture
def app(site, built_apps, compiled_templates):
    """Compiling an app's routes takes longer than most tests, so tests with equal settings take turns with one.

    Change it only with `monkeypatch`, or build your own with `create_app`.
    """
    keeps_counts = site.settings.rate_limits or site.settings.metrics_token
    if keeps_counts or site.settings not in built_apps:
        built_apps[site.settings] = create_app(site)
    app = built_apps[site.settings]
    app.extensions["site"] = site
    app.jinja_env.bytecode_cache = compiled_templates
    app.testing = True
    return app


@pytest.fixture
def new_visitor(app):
    return lambda **headers: Visitor(app, **headers)


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def whimsical(monkeypatch):
    """The number of another bot version, registered for this test."""
    monkeypatch.setitem(VERSIONS, Whimsical.number, Whimsical)
    return Whimsical.number


@pytest.fixture
def store(tmp_path):
    """A Redis of the test's own."""
    with RedisServer(tmp_path / "store") as server:
        yield server


@pytest.fixture
def daily():
    """Runs a command in this process. A traceback fails the test."""

    def run(*arguments, **environment):
        environment = {"REDIS_URL": None, **environment}
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)

    return run
