"""Nothing that a member does changes a day that has closed."""

import random
from datetime import date, timedelta
from unittest.mock import patch

import pytest
from redis import RedisError

from daily.coach import Mark
from daily.deals.periods import Period, dates_between
from daily.deals.seasons import season_on
from daily.features.accounts.service import data as accounts
from daily.features.accounts.service import merging
from daily.features.days.service import joining
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.leagues.service import leagues
from daily.features.leagues.service.summing import write_down_all
from daily.features.leagues.store import closed_days, membership
from daily.features.leagues.values import Play
from daily.features.players.service.players import Player
from daily.features.review import store as accuracies
from daily.features.review.values import Accuracy
from daily.features.standings.store import results
from daily.jobs import Lane
from tests.features.leagues.test_leagues import as_first_released, league_with, shown
from tests.playing import TODAY, close, everything, finish, post_scores
from tests.working import do_jobs

SUNDAY, NEXT_WEEK = date(2026, 12, 27), date(2026, 12, 29)
WEEK = Period.around("week", TODAY)


def judge(site, player, on, value):
    accuracies.keep(site, player, on, Accuracy(value, (Mark.GOOD,)))


def rows(entries):
    return [(entry.rank, entry.player.id, entry.score) for entry in entries]


def closed_tables(site):
    standings = shown(site, "ada")
    tables = [standings.day(on).rows for on in dates_between(TODAY, NEXT_WEEK)]
    tables += [standings.period(WEEK).rows, standings.period(WEEK, "accuracy").rows, standings.season_after(WEEK)]
    return [rows(entries) for entries in tables]


def season_totals(site):
    standings = shown(site, "ada")
    return {one: total for _, one, total in rows(standings.period(season_on(standings.league.plans, TODAY)).rows)}


@pytest.mark.parametrize("seed", range(6))
def test_no_join_leave_removal_merge_or_deletion_moves_a_closed_figure(site, clock, seed):
    chance, others = random.Random(seed), [f"member{number}" for number in range(7)]
    league = league_with(site, clock, "ada", "bystander", *others[:6])
    if seed % 2:
        as_first_released(site, league)
    for on in dates_between(TODAY, NEXT_WEEK):
        for player in ("ada", "bystander", *chance.sample(others, 5)):
            post_scores(site, on, **{player: chance.randrange(5)})
            judge(site, player, on, chance.randrange(100))
    clock.set("2026-12-30 13:00")  # No worker runs, and nobody has looked.
    before, totals = closed_tables(site), season_totals(site)
    leaver, removed, deleted, both, kept, gone = chance.sample(others[:6], 6)
    changes = [
        lambda: leagues.leave(site, leaver, league),
        lambda: leagues.remove(site, "ada", league, Player(removed).handle),
        lambda: accounts.delete(site, deleted),
        lambda: (leagues.leave(site, both, league), accounts.delete(site, both)),
        lambda: merging.merge(site, kept, gone),
        lambda: leagues.join(site, others[6], leagues.invitation_code(league)),
        lambda: leagues.plan_seasons(site, "ada", shown(site, "ada").league, date(2026, 12, 30), 2, bool(seed % 2)),
    ]
    untouched = {"ada", "bystander", leaver}

    def seen(tables):
        return [[(rank, one if one in untouched else "", score) for rank, one, score in table] for table in tables]

    for change in chance.sample(changes, len(changes)):
        change()
        assert seen(closed_tables(site)) == seen(before)
        assert all(season_totals(site)[one] == totals[one] for one in untouched)
    assert season_totals(site)[kept] >= max(totals[kept], totals[gone])
    kept_here = repr([site.redis.hgetall(key) for key in site.redis.scan_iter(f"*{league.id}*", _type="hash")])
    assert [one for one in (deleted, both, gone, kept) if one in kept_here] == [kept]


def test_the_job_writes_down_a_league_that_nobody_visits(site, clock):
    league = league_with(site, clock, "ada", "bob")
    post_scores(site, TODAY, ada=1, bob=5)
    close(site, clock, TODAY)
    write_down_all.ask(site)
    do_jobs(site, Lane.LATER)
    results.forget(site, "bob")
    assert closed_days.days(site, league.id, [TODAY]) == {TODAY: [("bob", 5, 1, None), ("ada", 1, 0, None)]}
    judge(site, "ada", TODAY, 80)
    assert rows(shown(site, "ada").period(WEEK, "accuracy").rows) == [(1, "ada", 80)]


def test_a_week_s_most_accurate_waits_for_its_games_to_be_judged_and_then_stands(site, clock):
    league_with(site, clock, "ada", "bob")
    post_scores(site, SUNDAY, ada=1, bob=5)
    judge(site, "ada", SUNDAY, 60)
    close(site, clock, SUNDAY)
    write_down_all(site)
    judge(site, "bob", SUNDAY, 90)
    assert rows(shown(site, "ada").period(WEEK, "accuracy").rows) == [(1, "bob", 90), (2, "ada", 60)]
    close(site, clock, NEXT_WEEK)
    accounts.delete(site, "bob")
    assert rows(shown(site, "ada").period(WEEK, "accuracy").rows) == [(1, "", 90), (2, "ada", 60)]


def test_a_game_that_a_crash_left_pending_is_in_its_day(site, clock):
    league = league_with(site, clock, "ada", "bob", "cyd")
    games.save_first(site, TODAY, "bob", None, Record(Kind.RANKED, finish(site, "ada").moves))
    clock.set("2026-12-26 13:00")
    leagues.leave(site, "cyd", league)
    assert season_totals(site) == {"ada": 50, "bob": 50}


def test_a_stale_writer_cannot_bring_a_deleted_player_back(site, clock):
    league = league_with(site, clock, "ada", "deleted")
    accounts.delete(site, "deleted")
    closed_days.write_down(site, league, {TODAY: [Play("deleted", 1, 0.5)]}, {})
    assert '"deleted"' not in everything(site.redis)


@pytest.mark.parametrize("returns", [False, True])
def test_leaving_the_morning_after_leaves_the_last_day_as_it_was(site, clock, returns):
    league = league_with(site, clock, "ada", "bob", "cyd")
    post_scores(site, SUNDAY, ada=5, bob=9, cyd=1)
    clock.set("2026-12-28 08:00")
    leagues.leave(site, "cyd", league)
    post_scores(site, SUNDAY + timedelta(1), cyd=1)
    if returns:
        leagues.join(site, "cyd", leagues.invitation_code(league))
    close(site, clock, SUNDAY + timedelta(1))
    assert season_totals(site) == {"bob": 100, "ada": 50, "cyd": 50 if returns else 0}


def test_a_recap_outlasts_its_leaders_and_what_they_earned_returns_with_them(site, clock, new_visitor):
    ada, bo, cem = people = [new_visitor() for _ in range(3)]
    league = league_with(site, clock, *(one.id for one in people))
    for person, name, score, accuracy in zip(people, ("Ada", "Bo", "Cem"), (1, 9, 5), (10, 20, 90), strict=True):
        person.rename(name)
        post_scores(site, TODAY, **{person.id: score})
        judge(site, person.id, TODAY, accuracy)
    close(site, clock, date(2026, 12, 31))

    def pages():
        return [ada.page(f"/leagues/{league.id}/{page}").text for page in (f"{TODAY}/recap", "records")]

    before = pages()
    assert all(line in before[0] for line in ("Most accurate: Cem, 90", "Leading season 1: Bo"))
    for person in (bo, cem):
        person.post(f"/leagues/{league.id}/leave")
    assert pages()[0] == before[0]
    assert bo.json("/me/data")["former_leagues"] == [
        {"name": "Friends", "matches": [], "nights": [], "matchpoints": {str(TODAY): 100}}
    ]

    leagues.join(site, cem.id, code := leagues.invitation_code(league))
    leagues.join(site, bo.id, code)
    ada.post(f"/leagues/{league.id}/remove", member=Player(bo.id).handle)
    assert "Champions A former member" in pages()[1]
    ada.post(f"/leagues/{league.id}/invitation")
    merging.merge(site, (phone := new_visitor()).id, bo.id)
    leagues.join(site, phone.id, leagues.invitation_code(shown(site, ada.id).league))
    assert (pages()[0], "Champions Bo Season 1" in pages()[1]) == (before[0], True)
    assert leagues.member_of(site, shown(site, ada.id).league, Player(bo.id).handle) == phone.id


@pytest.mark.parametrize(
    ("member", "module", "step"), [("first", membership, "hand_over"), ("second", joining, "take_over")]
)
def test_a_day_that_closes_in_the_middle_of_a_join_has_the_member_s_game(site, clock, member, module, step):
    league = league_with(site, clock, "ada", member)
    score = finish(site, "first").margin()
    finish(site, "second", assisted=True)
    with patch.object(module, step, side_effect=RedisError):
        merging.merge(site, "second", "first")
    close(site, clock, TODAY)
    write_down_all(site)
    merging.complete_merges(site)
    assert [play[:2] for play in closed_days.days(site, league.id, [TODAY])[TODAY]] == [("second", score)]


@pytest.mark.parametrize("both_played", [False, True])
def test_a_day_that_closes_while_two_members_join_has_their_game_once(site, clock, both_played):
    league = league_with(site, clock, "ada", "first", "second")
    score = finish(site, "first").margin()
    assert finish(site, "ada").margin() == score
    if both_played:
        finish(site, "second", assisted=True)
    with patch.object(membership, "hand_over", side_effect=RedisError):
        merging.merge(site, "second", "first")
    close(site, clock, TODAY)
    write_down_all(site)
    merging.complete_merges(site)
    plays = closed_days.days(site, league.id, [TODAY])[TODAY]
    assert sorted(play[:2] for play in plays) == [("ada", score), ("second", score)]
