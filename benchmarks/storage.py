"""Lasting bytes in Redis, from play through the site: ``python -m benchmarks.storage players``, or ``address``.

Lasting means every key without an expiry, by ``MEMORY USAGE`` and with its place in Redis's table of keys.
"""

import hashlib
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cbor2
import click
from webauthn.helpers import bytes_to_base64url

from daily.app import create_app
from daily.bots import Level, choose
from daily.deals import calendar
from daily.deals.day import draw_day
from daily.features.accounts import jobs as packing
from daily.features.days.store import days
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service.leagues import MAX_LEAGUES
from daily.features.leagues.service.summing import write_down_all
from daily.features.puzzles.service.stock import keep_indexed, starting_set
from daily.features.standings.service import finishing
from daily.jobs import Lane
from daily.ops.private_redis.server import PrivateServer
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import keys_like
from daily.storage.keys import CLOCK
from daily.table.shortcuts import turn_number
from daily.web import limiter
from tests.events import store_plain_events
from tests.everything import AUTH, P256DH, PUSH_SERVICE
from tests.visitor import Form, Visitor
from tests.working import do_jobs

# Each is the last of its week and of its month, so that every figure includes a row in both rankings.
FIRST_DAY, LAST_DAY = date(2027, 1, 31), date(2027, 2, 28)
RETURNS = 7
LINES = 8
"""How many different games a date has. Each takes a second to judge, and equal games are stored no smaller."""
LONGEST_NAME = ("\U00020000" + "\U000e0100" * 15) * 40
_PLACE_IN_THE_TABLE = 16

Turns = list[dict[str, str]]


class Refused(Exception):
    """A rate limit was met."""


class Player(Visitor):  # type: ignore[misc]
    def __init__(self, bench: "Bench") -> None:
        super().__init__(bench.app)
        self._hidden = self.page("/settings").form("/zone").fields

    def submit(self, form: Form, headers: dict[str, str] | None = None, **fields: object) -> Any:
        response = super().submit(form, headers, **fields)
        if response.status_code == 429:
            raise Refused
        if response.status_code >= 400:
            raise RuntimeError(f"{form.action} answered {response.status}")
        return response

    def get(self, path: str, **options: object) -> Any:
        if (response := super().get(path, **options)).status_code == 429:
            raise Refused
        return response

    def post(self, path: str, **fields: object) -> Any:
        return self.submit(Form(path, self._hidden), **fields)

    def play_turns(self, on: date, turns: Turns, **with_the_bid: str) -> None:
        for turn in turns:
            self.post(f"/deal/{on}", **turn, **(with_the_bid if "bid" in turn else {}))


class Bench:
    def __init__(self, url: str, *, rate_limits: bool) -> None:
        self.now = calendar.midnight(FIRST_DAY) + timedelta(hours=12)
        settings = Settings(seed="storage", rate_limits=rate_limits, push_services=(PUSH_SERVICE,))
        self.site = Site.open(url, settings, lambda: self.now)
        self.site.redis.config_set("appendonly", "no")
        self.app, self.luck = create_app(self.site), random.Random(0)
        self._games: dict[tuple[date, float], list[Turns]] = {}

    def go_to(self, moment: datetime) -> None:
        self.now = moment
        self.site.redis.delete(CLOCK)  # As if the site had run all the while.

    def open(self, on: date) -> None:
        days.write_once(self.site, draw_day(self.site.seed, on))
        self.go_to(calendar.midnight(on) + timedelta(hours=12))

    def close(self, on: date) -> None:
        """Let the jobs do all that they would by the day after."""
        self.work()
        self.go_to(calendar.closes_at(on))
        finishing.tidy(self.site)
        write_down_all(self.site)
        while any(finishing.packing_steps(self.site)):
            packing.pack(self.site)
        packing.pack_archive_games(self.site)

    def work(self) -> None:
        do_jobs(self.site, Lane.PROMPT, Lane.AHEAD, Lane.LATER)

    def game(self, on: date, slips: float = 0.1) -> Turns:
        if (on, slips) not in self._games:
            self._games[on, slips] = [self.new_game(on, slips) for _ in range(LINES)]
        return self.luck.choice(self._games[on, slips])

    def new_game(self, on: date, slips: float) -> Turns:
        """As the Medium bot would play, but for that share of random moves."""
        day = draw_day(self.site.seed, on)
        deal, turns = day.start, []
        while not deal.over:
            slip = self.luck.random() < slips
            move = self.luck.choice(deal.legal) if slip else choose(Level.MEDIUM, deal.view())
            turns.append({"turn": str(turn_number(len(deal.moves), 0)), "bid" if deal.bidding else "card": str(move)})
            deal = day.replied(deal.after(move))
        return turns

    def sizes(self, expiring: bool = False) -> Counter[str]:
        """By kind of key."""
        redis, sizes = self.site.redis, Counter[str]()
        for key in set(keys_like(redis)):
            if not key.startswith((b"jobs:", b"judged:")) and (redis.ttl(key) > 0) == expiring:
                sizes[key.partition(b":")[0].decode()] += redis.memory_usage(key, samples=0) + _PLACE_IN_THE_TABLE
        return sizes


@contextmanager
def bench_of(*, rate_limits: bool) -> Iterator[Bench]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateServer(Path(folder)) as server,
        patch("daily.jobs.declaring.pause", lambda site, seconds: do_jobs(site, Lane.PROMPT)),
    ):
        bench = Bench(server.url, rate_limits=rate_limits)
        about = bench.site.redis.info()
        kind = about.get("server_name", "redis")
        print(f"{kind} {about[f'{kind}_version']} with {about['mem_allocator']}")
        yield bench


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--count", "many", default=400, help="Players a day. Their date's own keys are shared among them.")
@click.option("--reviews", default=20)
def players(many: int, reviews: int) -> None:
    """Someone who plays once, a returning player's day, a name, an opened review, and a league."""
    with bench_of(rate_limits=False) as bench:

        @contextmanager
        def measured(what: str, among: int) -> Iterator[None]:
            before = bench.sizes()
            yield
            grown = bench.sizes()
            grown.subtract(before)
            parts = ", ".join(f"{kind} {size / among:.0f}" for kind, size in grown.most_common() if abs(size) >= among)
            print(f"{what}: {grown.total() / among:.0f} bytes ({parts})")

        def play_day(on: date) -> None:
            bench.open(on)
            for player in everyone:
                player.play_turns(on, bench.game(on))
                if on in (FIRST_DAY, LAST_DAY):
                    player.get("/")
            bench.work()

        everyone = [Player(bench) for _ in range(many)]
        with measured("Someone who plays once", many):
            with measured("  while the date is open", many):
                play_day(FIRST_DAY)
            bench.close(FIRST_DAY)
        with measured("A returning player's closed day", many * RETURNS):
            for back in reversed(range(RETURNS)):
                play_day(on := LAST_DAY - timedelta(back))
                bench.close(on)
        print(f"  and for each player, in keys that expire: {bench.sizes(expiring=True).total() / many:.0f} bytes")
        with measured("A chosen name", many):
            for player in everyone:
                player.post("/me", name="Ayşe Yılmaz")

        # Each is a player's first review, which also pays for the key, and all their moves are random.
        reviewers = [Player(bench) for _ in range(reviews)]
        for player in reviewers:
            player.play_turns(LAST_DAY, bench.new_game(LAST_DAY, slips=1))
        bench.work()
        with measured("An opened review's mistakes", reviews):
            for player in reviewers:
                player.page(f"/deal/{LAST_DAY}/review")
        print(f"  {sum(len(player.json('/me/data')['mistakes']) for player in reviewers) / reviews:.1f} mistakes each")

        # The most that one game can add to a league, which then has a day, a week and a season to keep.
        del everyone[1:]
        for number in range(MAX_LEAGUES):
            everyone[0].post("/leagues", name=f"League {number}", season="1")
        for week in range(1, 3):
            with measured(f"A game in week {week} of a league of one", MAX_LEAGUES):
                play_day(on := LAST_DAY + timedelta(weeks=week))
                bench.close(on)


class Ways:
    """Each public method is a way to fill the store, and does one more of it. Most use a new player each time."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._turn = bench, count()
        self._archive = [FIRST_DAY - timedelta(back) for back in range(3, 7)]
        self._shared: dict[Callable[[], object], Any] = {}

    def ranked_games(self) -> Player:
        (player := self._new()).play_turns(FIRST_DAY, self._bench.game(FIRST_DAY))
        return player

    def abandoned_archive_games(self) -> None:
        on = self._bench.luck.choice(self._archive)
        self._new().play_turns(on, self._bench.game(on, slips=1)[:12])

    def archive_games_and_reviews(self) -> None:
        player = self._new()
        for on in self._archive[:2]:
            player.play_turns(on, self._bench.game(on, slips=1))
            player.page(f"/deal/{on}/review")

    def teach(self) -> None:
        player = self._new()
        for on in self._archive:
            player.get(f"/deal/{on}/teach")

    def short_names(self) -> None:
        self._new().post("/me", name="x")

    def long_names(self) -> None:
        self._new().post("/me", name="ş" * 33)

    def longest_names(self) -> None:
        self._new().post("/me", name=LONGEST_NAME)

    def first_puzzles(self) -> None:
        self._puzzle(self._new())

    def one_solvers_puzzles(self) -> None:
        for _ in range(10):
            self._puzzle(self._once(self._new))

    def matches(self) -> None:
        (player := self._new()).play(table := player.post("/play", deals="1", level="easy").location, bid=13)
        player.page(f"{table}/deal/1")

    def game_nights(self) -> None:
        night = (host := self._new()).post("/nights", name="Host").location
        (guest := self._new()).post(f"{night}/join", name="Guest")
        host.post(f"{night}/start")
        host.post(f"{night}/end", round="1")
        while seated := [(player, table) for player in (host, guest) if (table := player.json(night)["table"])]:
            for player, table in seated:
                if not player.play(table)["legal"] and (
                    ways_on := [form for form in player.page(table).forms if form.action.endswith("/next")]
                ):
                    player.submit(ways_on[0])

    def challenges(self) -> None:
        (player := self._new()).play(f"{player.post('/challenges', deals='3').location}/1")

    def event_entries(self) -> None:
        (player := self._new()).play(player.json("/events")["events"][0]["table"])

    def leagues(self) -> None:
        self._league(self._new(), LONGEST_NAME)

    def games_in_twenty_leagues(self) -> None:
        player = self._new()
        for invitation in self._once(self._twenty_leagues):
            player.post(invitation)
        player.play_turns(FIRST_DAY, self._bench.game(FIRST_DAY))

    def friends(self) -> None:
        links = ".".join(share_token(self._bench.site, FIRST_DAY, self.ranked_games().id) for _ in range(2))
        self._new().play_turns(FIRST_DAY, self._bench.game(FIRST_DAY)[:1], answer=links)

    def recovery_links_and_devices(self) -> None:
        (player := self._new()).post("/me/recovery")
        link = re.findall(r"/recover/\w+", player.page("/me/recovery").html)[0]
        (other := self._new()).submit(other.page(link).form(link))

    def passkeys(self) -> None:
        """With the longest id that the standard allows."""
        challenge = (player := self._new()).post("/me/passkeys/options").json["challenge"]
        name, key = self._bench.luck.randbytes(1023), cbor2.dumps({1: 2, 3: -7, -1: 1, -2: bytes(32), -3: bytes(32)})
        made = hashlib.sha256(b"localhost").digest() + b"\x45" + bytes(20) + len(name).to_bytes(2) + name + key
        client = json.dumps({"type": "webauthn.create", "challenge": challenge, "origin": "http://localhost"})
        parts = {
            "clientDataJSON": client.encode(),
            "attestationObject": cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": made}),
        }
        response = {part: bytes_to_base64url(value) for part, value in parts.items()}
        credential = {"id": "AA", "rawId": "AA", "type": "public-key", "response": response}
        player.post("/me/passkeys", credential=json.dumps(credential))

    def reminders(self) -> None:
        endpoint = f"https://{PUSH_SERVICE}/{next(self._turn):0>2000}"
        self._new().post("/reminders", endpoint=endpoint, p256dh=P256DH, auth=AUTH, hour="18", **{"for": "deal"})

    def _new(self) -> Player:
        return Player(self._bench)

    def _once(self, make: Callable[[], object]) -> Any:
        if make not in self._shared:
            self._shared[make] = make()
        return self._shared[make]

    def _puzzle(self, player: Player) -> None:
        headings = starting_set().headings
        player.play(f"/puzzles/{headings[next(self._turn) % len(headings)].id}")
        player.get("/puzzles")

    def _league(self, owner: Player, name: str) -> str:
        league = owner.post("/leagues", name=name).location
        return str(re.findall(r"/join/\w+", owner.page(f"{league}/members").html)[0])

    def _twenty_leagues(self) -> list[str]:
        owner = self._new()
        return [self._league(owner, f"League {number}") for number in range(MAX_LEAGUES)]


def _fill(bench: Bench, way: str, times: int | None) -> tuple[int, int]:
    """From one address, that often or else for an hour. Gives the bytes that last, and those that were charged."""
    for key in list(keys_like(bench.site.redis)):
        if not key.startswith((b"site:", b"judged:", b"puzzles:")):
            bench.site.redis.delete(key)
    for back in reversed(range(7)):
        bench.open(FIRST_DAY - timedelta(back))
    store_plain_events(bench.site.redis, bench.now, deals=1)
    keep_indexed(bench.site)
    write_down_all(bench.site)
    bench.app.extensions["limiter"] = limiter.Limiter(bench.site)
    ways, before = Ways(bench), bench.sizes().total()
    for minute in range(times or 60):
        with suppress(Refused):
            for _ in [minute] if times else count():
                getattr(ways, way)()
        bench.go_to(bench.now + timedelta(minutes=1))
    bench.work()
    redis, at_first = bench.site.redis, bench.sizes().total()
    charged = sum(int(spent) for key in keys_like(redis, "limit:bytes:{*}") for spent in redis.hvals(key))
    bench.close(FIRST_DAY)
    return max(at_first, bench.sizes().total()) - before, charged


@main.command()
@click.option("--times", default=14, help="How often each way is tried, to find the worst.")
@click.option("--way", "only", multiple=True)
def address(times: int, only: tuple[str, ...]) -> None:
    """What one address can store in an hour. All ways share one allowance, so no mix is worse than the worst way."""
    with bench_of(rate_limits=True) as bench:
        shares = {}
        for way in only or [name for name in vars(Ways) if not name.startswith("_")]:
            lasting, charged = _fill(bench, way, times)
            shares[way] = lasting / charged
            print(f"{way.replace('_', ' '):28}{lasting / times:>7.0f} bytes each, {shares[way]:.0%} of its price")
        worst = max(shares, key=shares.__getitem__)
        print(f"So no mix stores more than {shares[worst] * limiter.ALLOWANCE:,.0f} bytes")
        lasting, charged = _fill(bench, worst, None)
        print(f"An hour of {worst.replace('_', ' ')}: {lasting:,} bytes, charged as {charged:,}")


if __name__ == "__main__":
    main()
