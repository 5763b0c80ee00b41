import json
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner

from daily.cli import main
from daily.deals.day import Day, draw_day
from daily.deals.lines import play_line
from daily.features.days.store import days
from daily.site import Site
from daily.spades import Card, Seat

EASY = draw_day("x", date(2026, 12, 1), 4)


@pytest.fixture
def prepare(redis, redis_url):
    return lambda *arguments: CliRunner().invoke(main, ["prepare", *arguments], env={"REDIS_URL": redis_url})


def test_each_json_line_is_enough_to_replay_the_best_game(prepare, redis):
    for on in (date(2026, 12, 31), date(2027, 1, 1)):
        days.write_once(Site.bare(redis), replace(EASY, date=on))
    rows = list(map(json.loads, prepare("--date", "2026-12-31", "--days", "2", "--json").stdout.splitlines()))
    assert [row["date"] for row in rows] == ["2026-12-31", "2027-01-01"]

    row = rows[0]
    assert list(row) == ["date", "dealer", "bags", "hands", "par", "best", "proven", "line"]
    hands = tuple(tuple(map(Card, hand)) for hand in row["hands"])
    day = Day(date=EASY.date, hands=hands, dealer=Seat(row["dealer"]), bags=tuple(row["bags"]), salt="")
    assert play_line(day, (row["line"][0], *map(Card, row["line"][1:]))).margin() == row["best"] > row["par"]
    assert row["proven"] is True


def test_a_proof_cut_short_says_best_found_and_a_later_run_finishes_it(prepare, redis):
    days.write_once(Site.bare(redis), EASY)
    for seconds in ("0", "0.001"):
        assert "best found" in prepare("--date", "2026-12-01", "--seconds", seconds).stdout
    assert prepare("--date", "2026-12-01").stdout.endswith(", proven\n")


@pytest.mark.parametrize(
    "option",
    [
        *("--date=2026-11-30", "--date=2026-02-30", "--date=9999-12-31", "--date=today"),
        *("--days=0", "--days=100000", "--seconds=-1", "--seconds=nan"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_stored(prepare, redis, option):
    result = prepare(option)
    assert (result.exit_code, option.split("=")[0] in result.stderr, redis.keys()) == (2, True, [])


def test_a_day_of_a_newer_bot_is_an_error_in_words(prepare, redis):
    days.write_once(Site.bare(redis), replace(EASY, bot_version=99))
    result = prepare("--date", "2026-12-01")
    assert (result.exit_code, "try a newer release" in result.stderr) == (1, True)


def test_the_process_that_only_supervises_never_loads_numba():
    script = "import sys, daily.cli.serve, daily.ops.serving.supervisor; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
