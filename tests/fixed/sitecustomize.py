"""Gives the site's processes the tests' date and cards, and small budgets for their slow jobs.

Python runs it at start, since its folder is on PYTHONPATH.
"""

import os
import random
import secrets  # noqa: F401  Imported first, so that ids and tokens stay truly random.
import sys
import time
from importlib.machinery import PathFinder
from pathlib import Path

_real_time = time.time


def shifted_time():
    return _real_time() + float(os.environ["TEST_SECONDS_AHEAD"])


def next_shuffle():
    """Seeded by how many a test has had. A file keeps the count, so that any process may deal the next."""
    with Path(os.environ["TEST_SHUFFLES"]).open("a") as count:
        count.write(".")
        return random.Random(f"{os.environ['TEST_DATE']}/{count.tell()}")


SMALL_BUDGETS = {
    "daily.deals.curation": "choose_day.__defaults__ = "
    "Budget(quick=(Round(20, 1),), par=Round(2, 1), trial_ladders=1), DAILY_VERSION",
    "daily.deals.events": "choose_event.__defaults__ = "
    "EventBudget(quick=(Round(8, 1),), par=Round(8, 1), trial_ladders=1, reference=Round(8, 1), versions=1),",
    "daily.deals.reference": "LADDERS = 2",
    "daily.features.days.service.missing_deals": "GLANCE //= 50",
    "daily.features.puzzles.service.stock": "_GAMES_A_ROUND = _HARD_GAMES = 0",
    # Compiling the templates is a third of a server's start.
    "daily.ops.serving.wsgi": "import jinja2, os; "
    "app.jinja_env.bytecode_cache = jinja2.FileSystemBytecodeCache(os.environ.get('TEST_TEMPLATES'))",
}


class WithSmallBudgets(PathFinder):
    """Runs a line at the end of each of those modules. Importing them here would get ahead of gevent's patches."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name not in SMALL_BUDGETS:
            return None
        spec = super().find_spec(name, path, target)
        run = spec.loader.exec_module
        spec.loader.exec_module = lambda module: run(module) or exec(SMALL_BUDGETS[name], vars(module))
        return spec


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, WithSmallBudgets)
    time.time, random.SystemRandom = shifted_time, next_shuffle
