"""The whole site under load: ``python -m benchmarks.load speed`` and ``python -m benchmarks.load memory``.

Both start ``daily serve`` with two workers, a durable Redis, rate limits and metrics, and play on loopback.
"""

import socket
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import click
import psutil

from benchmarks.crowd import Habit, crowd, play_a_deal, post_to_the_floor
from benchmarks.servers import running, serving, store
from benchmarks.standings import fill


@dataclass
class Subject:
    name: str
    habit: Habit
    port: int
    process: psutil.Process
    redis: psutil.Process
    rates: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    in_lockstep: list[float] = field(default_factory=list)

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True), self.redis]

    def saturate(self, seconds: float) -> None:
        self.rates.append(len(crowd(self.port, self.habit, seconds)) / seconds)


@contextmanager
def floor() -> Iterator[Subject]:
    with store() as (url, _, redis), socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"--worker-class gevent --workers 2 --keep-alive 65 --log-level error --bind fd://{listener.fileno()}"
        arguments = "gunicorn", *options.split(), "--no-control-socket", "benchmarks.floor:app"
        with running(*arguments, environment={"REDIS_URL": url}, pass_fds=(listener.fileno(),)) as process:
            yield Subject("Floor", post_to_the_floor, listener.getsockname()[1], process, redis)


@contextmanager
def daily_site(results: int = 0, worker: str = "off") -> Iterator[Subject]:
    with store() as (url, site, redis):
        if results:
            site.redis.config_set("appendonly", "no")  # Only while filling.
            fill(site, datetime.now(UTC).date(), results)
            site.redis.config_set("appendonly", "yes")
            while any(map(site.redis.info("persistence").get, ("aof_rewrite_in_progress", "aof_rewrite_scheduled"))):
                time.sleep(0.5)
        with serving(url, DAILY_WORKER=worker, DAILY_PROXY_HOPS="1", DAILY_METRICS_TOKEN="on") as (port, process):
            yield Subject(f"{results:,} results", play_a_deal, port, process, redis)


@click.group()
def main() -> None:
    """The whole site under load."""


@main.command()
@click.option("--seconds", default=2.0, show_default=True, help="The length of a round.")
@click.option("--rounds", default=15, show_default=True)
@click.option("--results", default=1_000_000, show_default=True, help="The size of the full board; 0 leaves it out.")
def speed(seconds: float, rounds: int, results: int) -> None:
    """Turns a second, and latency at half that load, with an empty and a full board, beside the floor."""
    with ExitStack() as stack:
        measured = (floor(), *map(daily_site, sorted({0, results})))
        bare, *sites = subjects = [stack.enter_context(one) for one in measured]
        for subject in subjects:
            crowd(subject.port, subject.habit, 2)
        # They take turns, so that a busy machine slows them alike.
        for _ in range(rounds):
            for subject in subjects:
                subject.saturate(seconds)
        half = statistics.fmean(sites[0].rates) / 2
        for _ in range(rounds):
            for site in sites:
                site.latencies += crowd(site.port, site.habit, 2 * seconds, half)
                site.in_lockstep += crowd(site.port, site.habit, 2 * seconds, half, lockstep=True)
    print(f"{'':20}{'turns/s':>8}{'range':>12}{'of floor':>10}   latency at {half:.0f} turns/s")
    for subject in subjects:
        rate, spread = statistics.fmean(subject.rates), f"{min(subject.rates):.0f}–{max(subject.rates):.0f}"
        row = f"{subject.name:20}{rate:8.0f}{spread:>12}{rate / statistics.fmean(bare.rates):10.0%}"
        if subject.latencies:
            centiles = statistics.quantiles(subject.latencies, n=100)
            row += f"   median {1000 * centiles[49]:.1f} ms, 99th percentile {1000 * centiles[98]:.1f} ms"
            row += f", in lockstep {1000 * statistics.quantiles(subject.in_lockstep, n=100)[98]:.1f} ms"
        print(row)


@main.command()
@click.option("--minutes", default=10, show_default=True)
@click.option("--rate", default=200.0, show_default=True, help="Turns a second.")
def memory(minutes: int, rate: float) -> None:
    """The PSS of every process of the site, the deal-choosing worker and Redis included, each minute."""
    with daily_site(worker="on") as site:
        for minute in range(1, minutes + 1):
            turns = len(crowd(site.port, site.habit, 60, rate))
            *own, redis = (process.memory_full_info().pss / 1e6 for process in site.processes())
            each = " + ".join(f"{megabytes:.0f}" for megabytes in own)
            print(
                f"{minute:3} min {turns:7,} turns {sum(own) + redis:5.0f} MB = {each} + Redis {redis:.0f}", flush=True
            )


if __name__ == "__main__":
    main()
