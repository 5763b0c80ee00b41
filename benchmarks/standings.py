"""The standings at 1,000 and at 1,000,000 players: ``python -m benchmarks.standings [PLAYERS]``.

It starts a Redis of its own, and prints the time of each read at both sizes, the memory of a game, and how long a
date takes to close.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

import click

from daily.deals import calendar
from daily.deals.day import Day, draw_day
from daily.deals.periods import Period
from daily.features.days.store import days, games
from daily.features.days.values import Kind, Record
from daily.features.standings.service import finishing, standings
from daily.features.standings.store import leaderboards
from daily.features.standings.store import results as result_store
from daily.features.standings.values import Result
from daily.ops.private_redis.server import PrivateServer
from daily.settings import Settings
from daily.site import Site
from daily.spades import BIDS, Seat
from daily.storage.keys import record as record_key
from daily.storage.keys import shard_of
from daily.tokens import new_player_id

SMALL_DATE, BIG_DATE = date(2027, 1, 29), date(2027, 2, 2)  # In different weeks and months.
SMALL = 1000
DISTINCT_GAMES = 4000
ROUNDS = 1000
BATCH = 2000
SETTLING_SECONDS = 5


def random_game(day: Day, chance: random.Random) -> Record:
    """Any bid from South and any legal cards from everyone, which spreads scores wider than people do."""
    deal = day.deal
    while not deal.over:
        deal = deal.after(3 if deal.bidding and deal.turn is not Seat.SOUTH else chance.choice(deal.legal))
    return Record(Kind.RANKED, deal.moves)


def fill(site: Site, on: date, count: int) -> list[str]:
    """Store that many new players' finished games, with the writes that finishing makes. Gives the players."""
    day, chance = days.write_once(site, draw_day(site.seed, on)), random.Random(0)
    pool = [(record := random_game(day, chance), finishing.finish_of(day, record)) for _ in range(DISTINCT_GAMES)]
    # A few games are popular and most are rare, so a bigger field has more distinct scores too.
    popularity = list(accumulate(1 / place for place in range(1, len(pool) + 1)))
    ids = [new_player_id() for _ in range(count)]
    games.save_first(site, on, ids[0], None, pool[0][0])
    finishing.settle(site, day, ids[0], pool[0][0])
    stamp = games._STAMP + str(games.load_firsts(site, [on], ids[0])[on].begun).encode()
    for start in range(1, count, BATCH):
        pipeline = site.redis.pipeline(transaction=False)
        batched = replace(site, redis=pipeline)
        for player in ids[start : start + BATCH]:
            record, finish = chance.choices(pool, cum_weights=popularity)[0]
            pipeline.hset(games.games_key(on, shard_of(player)), player, games._encode(record) + stamp)
            leaderboards.enter(batched, on, player, finish)
            result_store.add_result(batched, player, on, Result(finish.score, False, finish.line[0], finish.made))
        pipeline.execute()
    return ids


def reads(site: Site, on: date, ids: list[str]) -> dict[str, Callable[[], object]]:
    def anyone() -> str:
        return random.choice(ids)

    def any_page() -> int:
        return random.randint(1, len(ids) // standings.PAGE_SIZE)

    return {
        "rank": lambda: standings.field_of(site, on).rank(standings.ranked_score(site, on, anyone())),
        "histogram": lambda: standings.field_of(site, on),
        "first page": lambda: standings.leaderboard(site, on, anyone()),
        "any page": lambda: standings.leaderboard(site, on, anyone(), any_page()),
        "any page of the week": lambda: standings.period_ranking(site, Period.around("week", on), anyone(), any_page()),
        "choices at a split": lambda: leaderboards.choices(site, on, (), BIDS),
    }


def microseconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's median. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(1e6 * (time.perf_counter() - started))
    return [statistics.median(taken) for taken in times]


def memory(site: Site) -> int:
    return site.redis.info("memory")["used_memory"]


def measure(site: Site, big: int) -> None:
    small_ids = fill(site, SMALL_DATE, SMALL)
    finishing.tidy(site)
    empty = memory(site)
    big_ids = fill(site, BIG_DATE, big)
    open_day, started = memory(site), time.process_time()
    while days.unclosed(site):
        finishing.tidy(site)
    print(f"Closing {big:,} players took {time.process_time() - started:.0f} s of CPU")

    small_reads, big_reads = reads(site, SMALL_DATE, small_ids), reads(site, BIG_DATE, big_ids)
    scores = [len(standings.field_of(site, on).counts) for on in (SMALL_DATE, BIG_DATE)]
    print(f"{'':22}{SMALL:>12,}{big:>12,}\n{'distinct scores':22}{scores[0]:>12}{scores[1]:>12}")
    for name in small_reads:
        few, many = microseconds(small_reads[name], big_reads[name])
        print(f"{name:22}{few:>9.0f} µs{many:>9.0f} µs{many / few:>7.2f}×")

    closed_day = memory(site)
    for start in range(0, big, BATCH):
        site.redis.delete(*map(record_key, big_ids[start : start + BATCH]))
    time.sleep(SETTLING_SECONDS)  # Redis frees memory and shrinks its tables in the background.
    own = closed_day - memory(site)
    print(f"Bytes a game: {(open_day - empty - own) / big:.0f} while the date is open,")
    print(f"  {(closed_day - empty - own) / big:.0f} with a new row in both the week's and the month's ranking,")
    print(f"  and {own / big:.0f} for a new player's own record")


@click.command()
@click.argument("players", default=1_000_000)
def main(players: int) -> None:
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder)) as server:
        afterwards = calendar.closes_at(BIG_DATE) + timedelta(hours=1)
        benched = Site.open(server.url, Settings(seed="standings"), lambda: afterwards)
        benched.redis.config_set("appendonly", "no")  # Only reads are timed, and this fills faster.
        measure(benched, players)


if __name__ == "__main__":
    main()
