"""Whether good play wins on the chosen deals, and the time to choose and prove them: ``python -m benchmarks.days``.

The players here are drawn apart from those that chose the deal, and meet the real daily bots. Those marked @1 are of
bot version 1, which has no part in the choice. Each plays one card in twenty at random.
"""

import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

import click
import numpy as np

from daily.bots import Level, choose
from daily.bots.endings import MARGIN
from daily.coach import Decision, Judgement, accuracy, judge, turns
from daily.puzzle import calendar
from daily.puzzle.curation import Budget, Round, choose_day
from daily.puzzle.day import Day, draw_day
from daily.puzzle.decisions import MINDLESS_RULES, decisions
from daily.puzzle.merit import CLEAR_WIN
from daily.puzzle.players import IMPROVER, draw_player
from daily.puzzle.prover import Proof, warm_up
from daily.puzzle.simulation import Simulation, Turn
from daily.spades import Deal, Move, Seat, View

SLIPS = 0.05
PROOF_SECONDS = 600
KEEPING_UP = "improvers keep up with par %"

Player = Callable[[Turn, Deal], Move]


def ours(level: Level) -> Player:
    return lambda turn, deal: turn.choice(level)


def first_version(level: Level) -> Player:
    return lambda turn, deal: choose(level, deal.view(), version=1)


PLAYERS = {
    "hard": ours(Level.HARD),
    "medium": ours(Level.MEDIUM),
    "easy": ours(Level.EASY),
    "medium@1": first_version(Level.MEDIUM),
    "hard@1": first_version(Level.HARD),
}
CONTESTS = [("hard", "medium"), ("hard", "easy"), ("hard", "medium@1"), ("hard@1", "medium"), ("hard@1", "medium@1")]
FIELD = ["hard", "medium", "easy", "medium@1"]


def play(simulation: Simulation, player: Player, luck: random.Random, games: int) -> list[Deal]:
    """As the bots are shown them."""
    known: dict[Turn, Move] = {}
    deals, found = {simulation.start: simulation.board.start}, []
    for _ in range(games):
        turn = simulation.start
        while not turn.over:
            deal = deals[turn]
            if not deal.bidding and luck.random() < SLIPS:
                move = luck.choice(deal.legal)
            elif (move := known.get(turn)) is None:
                move = known[turn] = player(turn, deal)
            move, turn = turn.standards[move], turn.after(move)
            if turn not in deals:
                deals[turn] = deal.after(move, *turn.replies)
        found.append(deals[turn])
    return found


def accuracies(games: list[Deal], judged: Callable[[View], Judgement]) -> np.ndarray:
    choices = ([(view, move) for view, move in turns(game, Seat.SOUTH) if len(view.legal) > 1] for game in games)
    return np.array([accuracy(Decision(view, judged(view), move).cost for view, move in made) for made in choices])


def measure(day: Day, games: int, judged_games: int) -> dict[str, float]:
    simulation, luck, judged = Simulation(day), random.Random(f"fresh {day.salt}"), cache(judge)
    played = {name: play(simulation, player, luck, games) for name, player in PLAYERS.items()}
    found = {name: np.array([game.margin() for game in played[name]]) for name in played}
    row = {f"{one} outscores {other} %": 100 * (found[one][:, None] > found[other]).mean() for one, other in CONTESTS}
    if judged_games:
        marks = {name: accuracies(played[name][:judged_games], judged) for name in played}
        for one, other in CONTESTS:
            row[f"{one} more accurate than {other} %"] = 100 * (marks[one][:, None] > marks[other]).mean()
        row |= {f"accuracy of {name}": marks[name].mean() for name in marks}
    field = Counter(score for name in FIELD for score in found[name].tolist())
    row["commonest score %"] = 100 * max(field.values()) / field.total()
    par, bids = simulation.start.score(Level.HARD), {simulation.start.choice(level) for level in Level}
    mindless = (simulation.score_by_rule(bid, rule) for bid in bids for rule in MINDLESS_RULES)
    row["a mindless rule reaches par"] = float(max(mindless) >= par)
    improvers = simulation.games(np.array([draw_player(IMPROVER, n, luck.randrange) for n in range(games)]))
    row[KEEPING_UP] = 100 * float((improvers[:, MARGIN] > par - CLEAR_WIN).mean())
    that_matter, coin_tosses = decisions(simulation)
    row["decisions that matter"] = len(that_matter)
    row["a coin toss outweighs them"] = float(max(coin_tosses, default=0) > sum(that_matter))
    return row


def prove(day: Day) -> float:
    began = time.process_time()
    proof = Proof(day, Simulation(day).start.score(Level.HARD))
    while not proof.done and time.process_time() - began < PROOF_SECONDS:
        proof.run(100_000)
    seconds = time.process_time() - began
    print(f"{day.date} best {proof.best}, {'proven' if proof.done else 'NOT proven'} in {seconds:.1f} s", flush=True)
    return seconds


@click.command()
@click.option("--days", default=60, show_default=True)
@click.option("--games", default=40, show_default=True, help="By each player, each day.")
@click.option("--judged", default=8, show_default=True, help="Of those games, how many are given an accuracy.")
@click.option("--proofs", default=10, show_default=True, help="Prove this many of the days, from the first on.")
@click.option("--seed", default="benchmark", show_default=True)
@click.option("--unchosen", is_flag=True, help="Take each date's first candidate, for comparison.")
def main(days: int, games: int, judged: int, proofs: int, seed: str, unchosen: bool) -> None:
    # Compiling is not timed.
    choose_day(seed, calendar.FIRST_DATE, Budget(quick=(Round(1, 1),), trial=Round(1, 1), real=(Round(1, 1),)))
    rows, chosen = [], []
    for on in map(calendar.date_of, range(1, days + 1)):
        began = time.process_time()
        chosen.append(day := draw_day(seed, on) if unchosen else choose_day(seed, on))
        rows.append({"CPU seconds": time.process_time() - began, **measure(day, games, judged)})
        print(f"{on:%F %a} {day.kind!s:10}{day.difficulty!s:7}", *(f"{x:5.1f}" for x in rows[-1].values()), flush=True)

    print(f"\n{'':42}{'least':>8}{'median':>8}{'mean':>8}{'most':>8}")
    for name in rows[0]:
        values = [row[name] for row in rows]
        figures = min(values), statistics.median(values), statistics.mean(values), max(values)
        print(f"{name:42}" + "".join(f"{figure:8.1f}" for figure in figures))
    print("\nKinds:", dict(Counter(day.kind for day in chosen)))
    weekdays = defaultdict(list)
    for day, row in zip(chosen, rows, strict=True):
        weekdays[f"{day.date:%A}"].append((day.difficulty, row[KEEPING_UP]))
    for weekday, found in weekdays.items():
        labels, shares = zip(*found, strict=True)
        print(f"{weekday:10} improvers keep up with par {statistics.mean(shares):.0f}%", dict(Counter(labels)))
    if proofs:
        warm_up()
        print(f"Median proof: {statistics.median(map(prove, chosen[:proofs])):.1f} s")


if __name__ == "__main__":
    main()
