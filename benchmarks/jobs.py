"""What the job queue is for: ``python -m benchmarks.jobs reviews``, ``first-start`` and ``rate``."""

import asyncio
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import urlopen

import click
import psutil

from benchmarks.crowd import Browser, Finished, play_a_deal
from benchmarks.servers import running, serving, store, today

ALONE_SECONDS = 6
COMPILE_AFRESH = True
THINKING_SECONDS = 0.2

_BETWEEN_TURNS = 0.03


class Player:
    """Takes the place of a `crowd.Run`, for one player who takes turn after turn until told to stop."""

    def __init__(self, pause: float = 0, stop: Callable[[], bool] = lambda: False) -> None:
        self.pause, self.stop, self.latencies = pause, stop, []

    async def turn(self, browser: Browser, path: str, form: str) -> str:
        await asyncio.sleep(self.pause)
        if self.stop():
            raise Finished
        began = time.perf_counter()
        page = await browser.send(path, form)
        self.latencies.append(time.perf_counter() - began)
        return page

    async def finish_a_deal(self, port: int) -> str:
        """Gives the cookie."""
        browser = Browser(*await asyncio.open_connection("127.0.0.1", port))
        with closing(browser.writer):
            await play_a_deal(browser, self)
        return browser.cookie


async def review(port: int, cookie: str) -> float:
    """The seconds until the review is shown, to someone whose waiting page refreshes itself."""
    began = time.perf_counter()
    while time.perf_counter() < began + 120:
        browser = Browser(*await asyncio.open_connection("127.0.0.1", port), cookie=cookie)
        with closing(browser.writer), suppress(RuntimeError):
            await browser.send(f"/deal/{today()}/review")
            return time.perf_counter() - began
        await asyncio.sleep(1)
    raise RuntimeError("a review never came")


async def turns_during(port: int, other_work: Awaitable[object]) -> list[float]:
    work = asyncio.ensure_future(other_work)
    player = Player(_BETWEEN_TURNS, work.done)
    with suppress(Finished):
        while True:
            await player.finish_a_deal(port)
    await work
    return player.latencies


@click.group()
def main() -> None:
    """The job queue."""


@main.command()
@click.option("--at-once", default=30, show_default=True, help="Reviews, each of a game that nobody has reviewed.")
@click.option("--rounds", default=3, show_default=True)
def reviews(at_once: int, rounds: int) -> None:
    """One player's turns alone and during a rush of reviews, in alternate rounds, on two web workers."""

    async def measure(port: int) -> None:
        alone, during, singles, lasts = [], [], [], []
        await review(port, await Player().finish_a_deal(port))
        for _ in range(rounds):
            cookies = [await Player().finish_a_deal(port) for _ in range(at_once + 3)]
            singles += [await review(port, cookies.pop()) for _ in range(3)]
            alone += await turns_during(port, asyncio.sleep(ALONE_SECONDS))
            rush = asyncio.gather(*(review(port, cookie) for cookie in cookies))
            during += await turns_during(port, rush)
            lasts.append(max(rush.result()))
        measures = {
            "median": statistics.median,
            "mean": statistics.fmean,
            "95th percentile": lambda times: statistics.quantiles(times, n=20)[-1],
        }
        print(f"{len(alone)} turns alone, {len(during)} during {at_once} reviews")
        for name, of in measures.items():
            print(f"{name:16}{1000 * of(alone):6.1f} ms {1000 * of(during):6.1f} ms {of(during) / of(alone):5.1f}×")
        print(f"One review: {statistics.median(singles):.2f} s. The last of a rush: {statistics.median(lasts):.1f} s.")

    with store() as (url, _, _), serving(url, DAILY_WORKER="off", DAILY_PROXY_HOPS="1") as (port, _):
        asyncio.run(measure(port))


@main.command()
@click.option("--seconds", default=40, show_default=True, help="How long to go on once the site is listening.")
def first_start(seconds: int) -> None:
    """The time and peak memory of `daily serve` with nothing compiled or stored, while games are played and reviewed.

    Memory is that of all its processes, Redis included, with shared pages counted once. It equals their PSS on a
    machine where nothing else has the same libraries open.
    """

    async def visit(port: int) -> None:
        until, has_event = time.monotonic() + seconds, False
        while time.monotonic() < until:
            await review(port, await Player(THINKING_SECONDS).finish_a_deal(port))
            with urlopen(f"http://127.0.0.1:{port}/events") as events:
                if not has_event and (has_event := b"being chosen" not in events.read()):
                    print(f"The week's event is there after {time.monotonic() - began:.0f} s")

    arguments = "daily", "serve", "--port", "0", "--workers", "2"
    with tempfile.TemporaryDirectory() as folder:
        fresh = {"DAILY_DATA_DIR": f"{folder}/data", "DAILY_SEED": "benchmark"}
        if COMPILE_AFRESH:
            fresh["NUMBA_CACHE_DIR"] = f"{folder}/kernels"
        began, readings, files, over = time.monotonic(), [], {}, threading.Event()
        with running(*arguments, environment=fresh) as serve:

            def watch() -> None:
                while not over.wait(0.25):
                    readings.append((_anonymous(serve), time.monotonic() - began))

            (watcher := threading.Thread(target=watch)).start()
            try:
                port = next(int(found[1]) for line in serve.stdout if (found := re.search(rb"http://.*:(\d+)", line)))
                print(f"Listening after {time.monotonic() - began:.1f} s")
                asyncio.run(visit(port))
                for process in (serve, *serve.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        for part in process.memory_maps():
                            files[part.path] = max(files.get(part.path, 0), part.rss - part.anonymous)
            finally:
                over.set()
                watcher.join()
    libraries = sum(files.values()) / 1e6
    peak, when = max(readings, key=lambda reading: sum(megabytes for _, megabytes in reading[0]))
    for label, reading in ((f"Peak, at {when:.0f} s", peak), ("At the end", readings[-1][0])):
        each = ", ".join(f"{name} {megabytes:.0f}" for name, megabytes in reading)
        print(f"{label}: {libraries + sum(size for _, size in reading):.0f} MB = libraries {libraries:.0f}, {each}")


def _anonymous(root: psutil.Process) -> list[tuple[str, float]]:
    """Each process's share, in MB, of the memory that no file backs."""
    shares = []
    for process in (root, *root.children(recursive=True)):
        with suppress(OSError, psutil.NoSuchProcess):
            if found := re.search(r"Pss_Anon: +(\d+)", Path(f"/proc/{process.pid}/smaps_rollup").read_text()):
                shares.append((process.name(), int(found[1]) * 1024 / 1e6))
    return shares


@main.command()
@click.option("--count", default=1000, show_default=True, type=click.IntRange(1, 2000))
def rate(count: int) -> None:
    """What the queue itself costs: jobs that do nothing, asked for and then done by one runner, on a durable Redis."""
    from daily.jobs import Lane, job
    from daily.jobs.runner import Runner
    from daily.site import Site

    @job("nothing", Lane.PROMPT)
    def nothing(site: Site, number: int) -> None:
        pass

    with store() as (_, site, _):
        runner = Runner(site, [nothing], Lane.PROMPT)
        for name, step in (("Asking", lambda number: nothing.ask(site, number)), ("Doing", lambda _: runner.do_next())):
            began = time.perf_counter()
            if not all(map(step, range(count))):
                raise RuntimeError("a job went missing")
            print(f"{name}: {1000 * (time.perf_counter() - began) / count:.2f} ms a job")


if __name__ == "__main__":
    main()
