"""What is summed up for a league gives the same figures as its days do."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.deals.periods import in_points
from daily.deals.seasons import season_on
from daily.features.accounts.service import data
from daily.features.leagues.service import leagues, summing
from daily.features.leagues.service.tallies import SPARE_DAYS, Tally
from daily.features.leagues.store import closed_days, keys, membership, sums
from daily.features.leagues.values import Play
from daily.features.matches.service.league_tables import open_league_table
from daily.jobs import Lane
from tests.features.leagues.test_closed_days import judge, rows, season_totals
from tests.features.leagues.test_leagues import league_with, shown
from tests.nights import gathered
from tests.playing import TODAY, close, post_scores
from tests.working import do_jobs

MATCHPOINTS = st.sampled_from([share / whole for whole in (6, 16, 398) for share in range(0, whole + 1, whole // 6)])


@given(st.lists(MATCHPOINTS, max_size=60), st.lists(MATCHPOINTS, max_size=SPARE_DAYS), st.integers(1, 45))
def test_a_folded_tally_has_the_total_of_the_best_days(before, after, counted):
    tally = Tally(tuple(before)).fold(counted)
    assert len(tally.matchpoints) <= SPARE_DAYS
    for earned in after:
        tally = tally.plus(Play("ada", 0, earned))
    best = sorted(before + after, reverse=True)[:counted]
    assert tally.total(counted) == (in_points(best) if best else None)


def test_the_sums_follow_a_late_judgement_and_a_deletion(site, clock):
    league = league_with(site, clock, "ada", "bob")
    post_scores(site, TODAY, ada=1, bob=5)
    close(site, clock, TODAY)
    summing.write_down_all(site)
    assert site.redis.exists(keys.sums_key(league.id))
    judge(site, "ada", TODAY, 71)
    season = season_on(league.plans, TODAY)
    assert rows(shown(site, "ada").period(season, "accuracy").rows) == [(1, "ada", 71)]
    data.delete(site, "bob")
    assert season_totals(site) == {"": 100, "ada": 0}
    do_jobs(site, Lane.LATER)
    summed = site.redis.hget(keys.sums_key(league.id), "season")
    assert (season_totals(site), b"ada" in summed, b"bob" in summed) == ({"": 100, "ada": 0}, True, False)


def test_no_sum_that_was_begun_before_a_date_was_reopened_is_kept(site, clock):
    league = league_with(site, clock, "ada", "bob")
    close(site, clock, TODAY)
    summing.write_down_all(site)
    as_the_job_read_it = membership.load(site, league.id)
    assert closed_days.forget_from(site, league.id, TODAY)
    assert not sums.save(site, as_the_job_read_it, {"season": TODAY})
    assert not site.redis.exists(keys.sums_key(league.id))


def test_a_league_in_which_nobody_plays_does_not_grow(site, clock):
    league = league_with(site, clock, "ada", "bob")
    close(site, clock, last := TODAY + timedelta(60))
    summing.write_down_all(site)
    assert membership.load(site, league.id).unwritten == last + timedelta(1)
    assert [site.redis.hlen(key(league.id)) for key in (keys.days_key, keys.weeks_key, keys.seasons_key)] == [1, 0, 0]


@pytest.mark.parametrize("kind", ["night", "table"])
def test_two_members_who_start_something_in_the_same_instant_meet_there(site, clock, monkeypatch, kind):
    def start(member):
        made = gathered(site, member, league=league.id) if kind == "night" else None
        return (made or open_league_table(site, member, league.id)).id

    league = league_with(site, clock, "ada", "bob")
    as_both_read_it = leagues.league_of(site, "ada", league.id)
    with monkeypatch.context() as patch:
        patch.setattr(leagues, "league_of", lambda *_: as_both_read_it)
        first, second = start("ada"), start("bob")
    assert [one.id for one in membership.load(site, league.id).gatherings[kind]] == [first] == [second]
    clock.advance(days=2)
    assert start("bob") != first
