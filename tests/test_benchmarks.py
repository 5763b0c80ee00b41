"""Each benchmark runs for a moment, so that none can rot. Nothing here looks at how long anything took."""

import importlib
import os
import pkgutil
import re
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

import benchmarks
from benchmarks import servers
from daily.deals.day import draw_day
from tests.events import plain_event
from tests.round_trips import Cost
from tests.server import clean_environment

UNCHOSEN = {"choose_day": lambda seed, on, *budget: draw_day(seed, on)}
# Building the sites takes long, and tests/web/test_page_costs.py does it.
ONE_PAGE = SimpleNamespace(costs=lambda: {"/me": Cost(3, 1200)}, last_costs=dict)
# The command, what is made smaller for the test, and something that it prints near its end.
MOMENTS = [
    ("bots", {"DEALS": 1, "start_up_seconds": lambda cache: 0}, r"generic reasons: \d+ of"),
    ("days --days 1 --games 2 --judged 1 --proofs 0", UNCHOSEN, r"each number of stars: \{\d"),
    (
        "disk --days 3 --players 10 --readers 2 --playing 0",
        {"MODEL_REGULARS": 1, "MODEL_NEWCOMERS": 2, "standings.DISTINCT_GAMES": 5},
        r"Peak memory, MB +[\d.]+ +[\d.]+",
    ),
    (
        "events --events 1 --days 1 --games 2",
        UNCHOSEN | {"choose_event": lambda seed, monday: plain_event(monday, deals=1), "ENTRIES": 10},
        r"easy: gain on a daily deal -?\d",
    ),
    ("jobs first-start --seconds 1", {"COMPILE_AFRESH": False, "THINKING_SECONDS": 0}, r"At the end: \d+ MB"),
    ("jobs rate --count 5", {}, r"Doing: [\d.]+ ms a job"),
    ("jobs reviews --at-once 2 --rounds 1", {"ALONE_SECONDS": 0.5}, r"One review: [\d.]+ s"),
    ("load speed --players 4 --seconds 0.2 --rounds 1 --wait 0", {}, r"99th percentile \w+ ms"),
    ("load memory --minutes 1 --rate 20", {"MINUTE": 0.3}, r"1 min +\d+ turns +\d+ MB"),
    ("nights --rooms 1 --people 4 --seconds 0.5 --think 0", {"LATEST_START": 1}, r"99th percentile [\d.]+ ms"),
    ("pages", {"OldSite": lambda *_: ONE_PAGE}, r"3 +1,200 +1,200  /me"),
    ("puzzles --sample 2", {"ATTEMPTS": 2, "REPEATS": 2, "LARGE_STOCK": 4000}, r"\d of 2 keep their answer"),
    ("reasons sample --count 2", {}, r"CPU time of a reason: median \d"),
    ("reasons blunders --count 1", {"FRESH_LAYOUTS": 16}, r"\d of 1 blunders still cost"),
    ("reminders --count 5 --delay 0", {}, r"5 messages to 5 browsers"),
    ("rest --deals 2", {}, r"offered in \d of 2 deals"),
    ("review --games 4 --days 1", UNCHOSEN | {"FIELD": 8}, r"ms of CPU a game"),
    ("standings 60", {"SMALL": 30, "DISTINCT_GAMES": 10, "ROUNDS": 3, "SETTLING_SECONDS": 0}, r"Bytes a game"),
    ("storage players --count 2 --reviews 1", {"LINES": 1, "RETURNS": 1}, r"An opened review's mistakes: \d+ bytes"),
    (
        "storage address --times 1 --way leagues --way passkeys",
        {"limiter.ALLOWANCE": 20_000},
        r"An hour of \w+: [\d,]{5,6} bytes",
    ),
    ("tables moves --seconds 0.1 --tables 2 --think 0.01", {}, r"\d ms"),
    ("tables waiting --connections 4 --seconds 0.3 --rounds 1", {}, r"Redis had at most \d+ connections"),
    ("tables watched --watchers 2 --moves 2", {}, r"\d ms"),
]


def main_of(name):
    return getattr(importlib.import_module(f"benchmarks.{name}"), "main", None)


@pytest.mark.parametrize(("command", "smaller", "printed"), MOMENTS, ids=[each[0] for each in MOMENTS])
def test_a_benchmark_runs(command, smaller, printed, monkeypatch):
    name, *arguments = command.split()
    root = str(Path(benchmarks.__path__[0]).parent)
    monkeypatch.setattr(servers, "_ENVIRONMENT", clean_environment(PYTHONPATH=root))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", os.environ.get("REQUESTS_CA_BUNDLE", ""))
    for constant, value in smaller.items():
        monkeypatch.setattr(f"benchmarks.{name}.{constant}", value)
    result = CliRunner().invoke(main_of(name), arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert re.search(printed, result.output), result.output


def test_no_benchmark_is_left_out():
    commands = set()
    for module in pkgutil.iter_modules(benchmarks.__path__):
        # The floor is an app for gunicorn, which connects as it is imported.
        main = None if module.name == "floor" else main_of(module.name)
        if isinstance(main, click.Group):
            commands |= {f"{module.name} {name}" for name in main.commands}
        elif isinstance(main, click.Command):
            commands.add(module.name)
    covered = {command for command in commands if any(f"{each[0]} ".startswith(f"{command} ") for each in MOMENTS)}
    assert commands == covered
