"""How often "Play the rest" is offered, what it saves and what asking costs: ``python -m benchmarks.rest``."""

import statistics
import time

import click

from daily.bots import Level, choose
from daily.bots.arena.contest import seeded_hands
from daily.spades import PRESETS, Deal, Seat
from daily.table.shortcuts import Shortcuts


@click.command()
@click.option("--deals", default=1000)
@click.option("--preset", type=click.Choice(list(PRESETS)), default="classic")
@click.option("--in-company", is_flag=True, help="At a table with other people.")
def main(deals: int, preset: str, in_company: bool) -> None:
    rules, saved, times = PRESETS[preset], [], []
    for number in range(deals):
        deal, taps = Deal.start(seeded_hands(0, number, rules=rules), number % 2, rules=rules), 0
        while not (deal.over or taps):
            if deal.turn is Seat.SOUTH:
                started = time.thread_time()
                offered = Shortcuts(rest=True, in_company=in_company).on_offer(deal, Seat.SOUTH).rest
                times.append(1000 * (time.thread_time() - started))
                taps = len(deal.held(Seat.SOUTH)) - 1 if offered else 0
            deal = deal.after(choose(Level.MEDIUM, deal.view()))
        saved.append(taps)
    offers = sum(map(bool, saved))
    print(f"offered in {offers} of {deals} deals, saving {sum(saved) / max(offers, 1):.1f} taps, at most {max(saved)}")
    print(f"asking: mean {statistics.fmean(times):.2f} ms a turn, at most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
