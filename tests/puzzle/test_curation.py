import random
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import pairwise

import pytest

from daily.bots import Level, choose
from daily.bots.endings import MARGIN
from daily.bots.field import draw_field
from daily.puzzle import calendar
from daily.puzzle.curation import Budget, Round, choose_day, kind_of
from daily.puzzle.day import DayKind, draw_day
from daily.puzzle.lines import play_as
from daily.puzzle.simulation import Simulation
from daily.spades import NIL, Seat

SEED = "curation"
TINY = Budget(cheap=(Round(20, 8),), real=(Round(2, 4), Round(1, 8)))
SMALL = Budget(cheap=(Round(500, 40),), real=(Round(6, 12), Round(3, 60)))
DATES = [calendar.date_of(number) for number in range(1, 301)]


@pytest.fixture(scope="module")
def chosen():
    """A day of each kind. So small a budget does not find one at every try."""

    def first_named(kind):
        tries = [on for on in DATES if kind_of(SEED, on) is kind][:3]
        return next(day for on in tries if (day := choose_day(SEED, on, SMALL)).kind)

    return {kind: first_named(kind) for kind in DayKind}


def field_game(day, luck):
    def south(view):
        usual = choose(Level.MEDIUM, view)
        if view.bidding:
            return NIL if day.kind == DayKind.NIL else max(1, usual + luck.choice((-1, 0, 0, 1)))
        return luck.choice(view.legal) if luck.random() < 0.15 else usual

    return play_as(day, south)


def test_the_choice_depends_only_on_the_secret_and_the_date():
    day = choose_day(SEED, DATES[0], TINY)
    assert day == choose_day(SEED, DATES[0], TINY)
    assert day.hands != choose_day("another", DATES[0], TINY).hands
    assert replace(day, kind=None, bags=(0, 0)) in [draw_day(SEED, DATES[0], candidate) for candidate in range(20)]


def test_every_kind_comes_up_often_and_never_twice_running():
    kinds = [kind_of(SEED, on) for on in DATES]
    assert min(kinds.count(kind) for kind in DayKind) >= 30
    assert all(one != other for one, other in pairwise(kinds))
    assert kinds != [kind_of("another", on) for on in DATES]


def test_only_a_day_of_bags_starts_with_any(chosen):
    assert chosen[DayKind.BAGS].bags in ((7, 0), (8, 0), (9, 0))
    assert {day.bags for kind, day in chosen.items() if kind is not DayKind.BAGS} == {(0, 0)}


@pytest.mark.parametrize(
    ("kind", "outcome"),
    [
        (DayKind.NIL, lambda game: game.score(0).nils[0] > 0),
        (DayKind.COVER, lambda game: game.score(0).nils[1] > 0),
        (DayKind.BREAK_NIL, lambda game: min(game.score(1).nils) < 0),
        (DayKind.SET, lambda game: game.score(1).made),
        (DayKind.TIGHT, lambda game: game.score(0).made),
        (DayKind.BAGS, lambda game: game.score(0).bag_penalty < 0),
    ],
)
def test_what_a_day_is_named_for_goes_both_ways_at_the_real_table(chosen, kind, outcome):
    luck = random.Random(1)
    assert chosen[kind].kind == kind
    outcomes = (outcome(field_game(chosen[kind], luck)) for _ in range(40))
    first = next(outcomes)
    assert any(other != first for other in outcomes)


def test_a_deal_that_does_not_fit_its_kind_is_not_named_for_it():
    on = next(on for on in DATES if kind_of(SEED, on) is DayKind.COVER)
    day = choose_day(SEED, on, Budget(cheap=(Round(1, 8),), real=(Round(1, 8),)))
    assert field_game(day, random.Random(1)).bids[Seat.NORTH] != NIL
    assert day.kind is None


def test_chosen_deals_spread_a_fresh_field_more_than_unchosen_ones(chosen):
    def sharing(days):
        field = draw_field(random.Random(2).randrange, 40)
        return sum(max(Counter(Simulation(day).games(field)[:, MARGIN].tolist()).values()) for day in days)

    assert sharing(chosen.values()) < 0.85 * sharing(draw_day(SEED, day.date) for day in chosen.values())


def test_a_simulated_player_who_never_slips_plays_medium_s_game_at_the_real_table():
    for candidate in range(5):
        day = draw_day(SEED, date(2026, 12, 1), candidate)
        (record,) = Simulation(day).games(draw_field(random.Random(0).randrange, 1, slips_in_100=0))
        assert record[MARGIN] == play_as(day, lambda view: choose(Level.MEDIUM, view)).margin()
