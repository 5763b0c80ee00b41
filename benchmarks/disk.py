"""A year of games on Kvrocks, beside Redis: ``python -m benchmarks.disk``.

One date, and some players' whole records, are stored and packed by the site's own functions. Copies of them under other
dates and ids make the year, which is restored into both stores, each with its settings from ``deploy/``.
"""

import random
import re
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, cycle
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import click
import psutil

from benchmarks import standings
from benchmarks.crowd import TURNS, play_all
from benchmarks.field import field_games
from benchmarks.load import Served
from benchmarks.servers import serving, store, today
from daily.app import create_app
from daily.coach import Mark
from daily.deals import calendar
from daily.deals.periods import dates_between, periods_of
from daily.features.accounts import jobs as packing
from daily.features.days.service.days import day_of
from daily.features.days.service.preparing import prepare_day
from daily.features.puzzles.service import counting
from daily.features.puzzles.store import day_totals
from daily.features.puzzles.values import Bids, Totals
from daily.features.review import store as accuracies
from daily.features.review.values import Accuracy
from daily.features.standings.service import finishing
from daily.features.standings.store import results, totals
from daily.features.standings.values import Result
from daily.ops.backups import copying
from daily.ops.backups.backup_file import Piece
from daily.ops.status import sizes
from daily.settings import Settings
from daily.site import Site
from daily.storage import site as site_store
from daily.storage.connection import connect
from daily.storage.keys import CLOCK
from daily.tokens import new_player_id
from tests.operations.commands import ROOT
from tests.operations.servers import KvrocksServer, RedisServer
from tests.visitor import Visitor

ONCE = 0.3
"""The share of each day's players who never come back. The others play every day."""
MODEL_REGULARS, MODEL_NEWCOMERS = 5, 500
ROUNDS = 3


@dataclass
class Year:
    dates: list[date]
    regulars: list[str]
    pieces: list[Piece]
    models: Sequence[list[Piece]]
    """Of the regulars' keys, and then of the newcomers'."""
    newcomers: int

    def copies(self) -> Iterator[Piece]:
        last = self.dates[-1]
        for piece in self.pieces:
            yield from (piece._replace(key=key.encode()) for key in self._names(piece.key.decode(), last))
        newcomers = (new_player_id() for _ in range(self.newcomers * len(self.dates)))
        for players, models in (
            (self.regulars, self.models[:MODEL_REGULARS]),
            (newcomers, self.models[MODEL_REGULARS:]),
        ):
            for player, model in zip(players, cycle(models)):
                yield from (
                    each._replace(key=re.sub(rb"\{.*\}", b"{%s}" % player.encode(), each.key)) for each in model
                )

    def _names(self, key: str, last: date) -> set[str]:
        for at, period in enumerate(periods_of(last)):
            if key.startswith(name := totals.totals_key(period)):
                return {key.replace(name, totals.totals_key(periods_of(on)[at])) for on in self.dates}
        return {key.replace(f"{{{last}", f"{{{on}") for on in self.dates}


def add_days(site: Site, player: str, dates: Sequence[date], chance: random.Random) -> None:
    for on in dates:
        value, marks = chance.randrange(40, 100), tuple(chance.choices(list(Mark), k=TURNS))
        results.add_result(site, player, on, Result(chance.randrange(-150, 150), False, chance.randrange(7), True))
        accuracies.keep(site, player, on, Accuracy(value, marks))
        day_totals.add(site, player, on, replace(counting._dated((value, Totals(bids=Bids(right=1))), on), days=1))


def after(last: date, url: str) -> Site:
    """The site two days later, as if it had run all the while."""
    connect(url).delete(CLOCK)
    moment = calendar.closes_at(last) + timedelta(hours=1)
    return Site.open(url, Settings(seed="benchmark", rate_limits=False), lambda: moment)


def model_year(days: int, players: int) -> Year:
    # It lies in the future, clear of today's deal, and its last date ends both a week and a month.
    later = (today() + timedelta(days=days + ahead) for ahead in count(7))
    last = next(on for on in later if all(period.last == on for period in periods_of(on)))
    dates, chance = list(dates_between(last - timedelta(days=days - 1), last)), random.Random(0)
    with store() as (url, live, _):
        live.redis.config_set("appendonly", "no")
        prepare_day(live, today())
        # Set aside, or the site of later would close it.
        of_today = list(copying.copy_out(live))
        site = after(last, url)
        ids = standings.fill(site, last, players)
        prepare_day(site, last)
        finishing.tidy(site)
        while any(finishing.packing_steps(site)) or not site_store.records_are_packed(site.redis):
            packing.pack(site)
        models = ids[: MODEL_REGULARS + MODEL_NEWCOMERS]
        for number, player in enumerate(models):
            add_days(site, player, dates if number < MODEL_REGULARS else [last], chance)
        own: dict[str, list[Piece]] = {player: [] for player in ids}
        shared = list[Piece]()
        for piece in copying.copy_out(site):
            name = piece.key.decode().partition("{")[2].partition("}")[0]
            if not piece.expires and not name.startswith(str(today())):
                own.get(name, shared).append(piece)
    newcomers = round(ONCE * players)
    return Year(dates, ids[newcomers:], shared + of_today, [own[player] for player in models], newcomers)


def restore(name: str, url: str, year: Year) -> None:
    began = time.perf_counter()
    copying.copy_in(connect(f"{url}?socket_timeout=60"), year.copies())
    print(f"Restoring into {name} took {time.perf_counter() - began:.0f} s", flush=True)


def page_times(urls: dict[str, str], year: Year, readers: int) -> dict[str, dict[str, float]]:
    """Each page's median in milliseconds. Every reader is another regular, and the stores take turns."""
    apps = {name: create_app(after(year.dates[-1], url)) for name, url in urls.items()}
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for player in random.sample(year.regulars, readers):
        pages = {"An old result": f"/deal/{random.choice(year.dates)}", "A record": "/me", "The archive": "/archive"}
        for name, app in apps.items():
            with patch("daily.web.identity.new_player_id", lambda player=player: player):
                (visitor := Visitor(app)).get("/rules")
            for page, path in pages.items():
                began, answer = time.perf_counter(), visitor.get(path)
                times[page][name].append(1000 * (time.perf_counter() - began))
                if answer.status_code != 200 or (page == "An old result" and "Your score" not in answer.text):
                    raise RuntimeError(f"{path} did not show a regular's games: {answer.status}")
    return {page: {name: statistics.median(taken) for name, taken in each.items()} for page, each in times.items()}


def turn_rates(stores: dict[str, RedisServer], players: int, wait: int) -> dict[str, float]:
    """The sites take turns, and each finishes its jobs before the other goes on."""
    with ExitStack() as running:
        sites, taken = {}, dict.fromkeys(stores, 0.0)
        for name, server in stores.items():
            server.client.delete(CLOCK)
            port, process = running.enter_context(serving(server.url, DAILY_WORKER="off", DAILY_PROXY_HOPS="1"))
            sites[name] = Served(Site.open(server.url, Settings()), port, process, psutil.Process(server.process.pid))
        games = field_games(day_of(sites["Redis"].site, today()), players)
        for number in range(ROUNDS):
            for name, served in sites.items():
                taken[name] += play_all(served.port, games[number::ROUNDS])
                served.finish_jobs(wait)
    return {name: TURNS * players / seconds for name, seconds in taken.items()}


def row(name: str, figures: dict[str, float]) -> None:
    ratio = figures["Kvrocks"] / figures["Redis"]
    print(f"{name:28}{figures['Redis']:>10,.1f}{figures['Kvrocks']:>10,.1f}{ratio:>8.2f}×", flush=True)


def peak_memory(server: RedisServer) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


def seconds_to_sample(url: str) -> float:
    began = time.perf_counter()
    sizes.by_kind(Site.bare(connect(url)))
    return time.perf_counter() - began


@click.command()
@click.option("--days", default=365, show_default=True)
@click.option("--players", default=10_000, show_default=True, help="Each day.")
@click.option("--readers", default=150, show_default=True, help="How many open each page.")
@click.option("--playing", default=300, show_default=True, help="How many play today's deal, like the reference field.")
@click.option("--wait", default=10, show_default=True, help="The most seconds to wait for a site's jobs after a round.")
def main(days: int, players: int, readers: int, playing: int, wait: int) -> None:
    year = model_year(days, players)
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder) / "redis", f'include "{ROOT}/deploy/redis.conf"') as redis,
        KvrocksServer(Path(folder) / "kvrocks") as kvrocks,
    ):
        stores = {"Redis": redis, "Kvrocks": kvrocks}
        urls = {name: server.url for name, server in stores.items()}
        restores = [get_context("fork").Process(target=restore, args=(*each, year)) for each in urls.items()]
        for process in restores:
            process.start()
        for process in restores:
            process.join()
        if any(process.exitcode for process in restores):
            raise RuntimeError("a restore failed")
        while redis.client.info()["aof_rewrite_in_progress"] or kvrocks.client.info()["num_running_compactions"]:
            time.sleep(0.2)

        print(f"{'':28}{'Redis':>10}{'Kvrocks':>10}")
        for page, milliseconds in page_times(urls, year, readers).items():
            row(f"{page}, ms", milliseconds)
        row("Sampling the sizes, s", {name: seconds_to_sample(url) for name, url in urls.items()})
        if playing:
            row("Turns a second", turn_rates(stores, playing, wait))
        files = {name: [file for file in server.folder.rglob("*") if file.is_file()] for name, server in stores.items()}
        row("Disk, MB", {name: sum(file.stat().st_size for file in each) / 1e6 for name, each in files.items()})
        row("Peak memory, MB", {name: peak_memory(server) for name, server in stores.items()})
        print(f"Kvrocks's cache holds {kvrocks.client.info()['block_cache_usage'] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
