"""Friends' tables on loopback: ``python -m benchmarks.tables`` with ``moves``, ``waiting`` or ``watched``."""

import asyncio
import random
import re
import resource
import socket
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import click

from benchmarks.crowd import Browser, crowd, play_a_deal
from benchmarks.servers import serving, store
from daily.bots import Level, choose
from daily.features.matches.mode import open_game
from daily.features.matches.service import seating
from daily.features.matches.service.records import open_match
from daily.site import Site
from daily.spades import Seat
from daily.table.game import take_turn

SETTINGS = {"DAILY_WORKER": "off", "DAILY_RATE_LIMITS": "off"}
_OPTIONS = seating.Options(level=Level.HARD)
_SEATINGS = {"Four people": (0, 1, 2, 3), "Two people, two Hard bots": (0, 1)}
_MOVES = re.compile(r'<button name="(card|bid)" value="(.[CDHS]|[2-4])"(?![^>]* disabled)')


async def new_browser(port: int) -> Browser:
    browser = Browser(*await asyncio.open_connection("127.0.0.1", port))
    await browser.send("/play")
    return browser


def player_of(browser: Browser) -> str:
    return browser.cookie.removeprefix("player=").split(".")[0]


def _seat(site: Site, players: Sequence[str], seats: Sequence[int]) -> str:
    table = seating.make_match(site, players[0], _OPTIONS, with_friends=True)
    for player, seat in zip(players, seats, strict=True):
        seating.sit(site, table.id, player, Seat(seat))
    return seating.set_options(site, table.id, players[0], _OPTIONS, start=True).id


def _stream_request(address: str, cookie: str) -> bytes:
    return f"GET {address}/live HTTP/1.0\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode()


def _revision(page: str) -> int:
    return int(re.findall(r'data-revision="(\d+)"', page)[0]) if page else 0


@dataclass
class Person:
    port: int
    browser: Browser
    page: str = ""
    arrived: float = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)

    async def follow(self, address: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(_stream_request(address, self.browser.cookie))
        try:
            while True:
                if "event:turn" in (event := (await reader.readuntil(b"\n\n")).decode()):
                    self.page, self.arrived = event, time.perf_counter()
                    self.news.set()
        finally:
            writer.close()

    async def reach(self, revision: int) -> None:
        while _revision(self.page) < revision:
            self.news.clear()
            await asyncio.wait_for(self.news.wait(), 30)

    @property
    def hidden(self) -> dict[str, str]:
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page))

    async def reconnect(self) -> None:
        """The server closes a connection that has been idle."""
        self.browser.writer.close()
        self.browser.reader, self.browser.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def post(self, path: str, choice: str) -> int:
        return _revision(await self.browser.send(path, "&".join([choice, *map("=".join, self.hidden.items())])))


async def play_match(table_id: str, people: Sequence[Person], end: float, think: float) -> list[float]:
    """Until it or the time is over. Gives, for each move and each other person, how long the move took to arrive."""
    delays: list[float] = []
    for person in people:
        person.page = ""
        await person.reconnect()
    streams = [asyncio.create_task(person.follow(f"/table/{table_id}")) for person in people]
    await asyncio.gather(*(person.reach(1) for person in people))
    while time.perf_counter() < end or len(delays) < 2:
        reading = [person for person in people if "/next" in person.page]
        if not (movers := reading or [person for person in people if _MOVES.search(person.page)]):
            break
        await asyncio.sleep(random.uniform(0, 2 * think))
        choice = "" if reading else "=".join(random.choice(_MOVES.findall(movers[0].page)))
        sent = time.perf_counter()
        revision = await movers[0].post(f"/table/{table_id}{'/next' if reading else ''}", choice)
        await asyncio.gather(*(person.reach(revision) for person in people))
        delays += [person.arrived - sent for person in people if person is not movers[0] and not reading]
    for stream in streams:
        stream.cancel()
    return delays


async def _play(site: Site, ports: Sequence[int], seats: Sequence[int], end: float, think: float) -> list[float]:
    """Matches until the time is up."""
    delays: list[float] = []
    while time.perf_counter() < end or not delays:
        people = [Person(port := ports[seat % len(ports)], await new_browser(port)) for seat in seats]
        delays += await play_match(_seat(site, [player_of(one.browser) for one in people], seats), people, end, think)
        for person in people:
            person.browser.writer.close()
    return delays


@contextmanager
def _waiting(site: Site, port: int, count: int) -> Iterator[None]:
    """That many people, four to a table, each with a stream that is shown to be alive at the end."""

    async def visit() -> Browser:
        browser = await new_browser(port)
        browser.writer.close()
        return browser

    def read_until(stream: socket.socket, words: bytes) -> None:
        seen = b""
        while words not in seen:
            if not (more := stream.recv(65536)):
                raise RuntimeError("a stream was dropped")
            seen += more

    def rename_hosts(name: str) -> None:
        for table_id, host in hosts.items():
            seating.rename(site, table_id, host, name)

    hosts, opened = {}, []
    with ExitStack() as streams:
        for _ in range(count // 4):
            browsers = [asyncio.run(visit()) for _ in Seat]
            table_id = _seat(site, list(map(player_of, browsers)), list(Seat))
            hosts[table_id] = player_of(browsers[0])
            for browser in browsers:
                stream = streams.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
                stream.sendall(_stream_request(f"/table/{table_id}", browser.cookie))
                read_until(stream, b"</main>")
                opened.append(stream)
        yield
        rename_hosts("Still here")
        for stream in opened:
            read_until(stream, b"</main>")
    # A server learns that a stream is closed by writing to it.
    for name in ("Going", "Gone"):
        rename_hosts(name)
        time.sleep(2)


def spread(seconds: Sequence[float]) -> str:
    centiles = statistics.quantiles(seconds, n=100)
    return (
        f"{len(seconds):6,} timed   median {1000 * centiles[49]:.1f} ms, 99th percentile {1000 * centiles[98]:.1f} ms"
    )


@click.group()
def main() -> None:
    """Friends' tables on loopback."""


@main.command()
@click.option("--seconds", default=60.0, show_default=True)
@click.option("--tables", default=40, show_default=True, help="Played at once, half in each seating.")
@click.option("--think", default=1.0, show_default=True, help="Mean seconds before a person moves.")
def moves(seconds: float, tables: int, think: float) -> None:
    """From sending a move until each other person has the whole new turn, over two servers that share one Redis."""

    async def everyone(site: Site, ports: Sequence[int]) -> list[list[float]]:
        end, seatings = time.perf_counter() + seconds, list(_SEATINGS.values())
        return await asyncio.gather(*(_play(site, ports, seatings[n % 2], end, think) for n in range(tables)))

    with store() as (url, site, _), serving(url, **SETTINGS) as (first, _), serving(url, **SETTINGS) as (second, _):
        by_table = asyncio.run(everyone(site, (first, second)))
    for number, name in enumerate(_SEATINGS):
        print(f"{name:28}{spread([delay for delays in by_table[number::2] for delay in delays])}")


@main.command()
@click.option("--connections", default=1000, show_default=True)
@click.option("--seconds", default=30.0, show_default=True, help="The length of a round: longer than a heartbeat.")
@click.option("--rounds", default=3, show_default=True)
@click.option("--rate", default=50.0, show_default=True, help="Daily turns a second.")
def waiting(connections: int, seconds: float, rounds: int, rate: float) -> None:
    """A daily turn's latency on two workers, in rounds with and without waiting connections."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * connections + 1024), most_files))
    alone, crowded, clients = [], [], 0
    with store() as (url, site, _), serving(url, **SETTINGS) as (port, _):
        crowd(port, play_a_deal, min(seconds, 2))
        for _round in range(rounds):
            alone += crowd(port, play_a_deal, seconds, rate)
            with _waiting(site, port, connections):
                crowded += crowd(port, play_a_deal, seconds, rate)
                clients = max(clients, len(site.redis.client_list()))
                subscriptions = len(site.redis.client_list("pubsub"))
    print(f"{'Nobody waiting':28}{spread(alone)}")
    print(f"{f'{connections:,} waiting':28}{spread(crowded)}")
    print(f"The median is {statistics.median(crowded) / statistics.median(alone):.2f} times as long.")
    print(f"Redis had at most {clients} connections, {subscriptions} of them subscriptions.")


@main.command()
@click.option("--watchers", default=500, show_default=True)
@click.option("--moves", default=20, show_default=True, type=click.IntRange(1, 55))
def watched(watchers: int, moves: int) -> None:
    """From one move until every watcher of its table has it, on two workers, and how often the table is read."""

    def reads(site: Site) -> int:
        return int(site.redis.info("commandstats")["cmdstat_hmget"]["calls"])

    async def watch(site: Site, port: int) -> None:
        record = open_match(site, _seat(site, ["south", "west", "north", "east"], list(Seat)))
        people, streams, seconds = [], [], []
        for _ in range(watchers):
            people.append(person := Person(port, await new_browser(port)))
            person.browser.writer.close()
            streams.append(asyncio.create_task(person.follow(f"/table/{record.id}")))
            await person.reach(record.revision)
        before = reads(site)
        for _ in range(moves):
            view, sent = record.match.deals[-1].view(), time.perf_counter()
            game = open_game(site, record.id, record.people[view.seat])
            record = take_turn(game, game.move_number, choose(Level.EASY, view)).record
            await asyncio.gather(*(person.reach(record.revision) for person in people))
            seconds.append(time.perf_counter() - sent)
        print(f"All {watchers} have a move after a median of {1000 * statistics.median(seconds):.0f} ms.")
        print(f"Redis is asked for a record or a name {(reads(site) - before) / moves:.1f} times a move.")
        for stream in streams:
            stream.cancel()

    with store() as (url, site, _), serving(url, **SETTINGS) as (port, _):
        asyncio.run(watch(site, port))


if __name__ == "__main__":
    main()
