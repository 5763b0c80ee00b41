"""The machine's clock jumps ten days ahead: under a running site, or just as the site starts."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from daily.app import create_app
from daily.clock import PATIENCE, SteadyClock
from daily.deals import calendar
from daily.deals.day import draw_day
from daily.deals.periods import Period
from daily.features.accounts.service import data as accounts
from daily.features.accounts.service import merging
from daily.features.contests import mode as contest_game
from daily.features.contests.service import contests, results
from daily.features.days import mode as daily_game
from daily.features.days.service import games as studying
from daily.features.days.store import days
from daily.features.days.values import Kind
from daily.features.leagues.service import history, leagues, rankings, summing
from daily.features.standings.service import finishing, statistics
from daily.features.standings.store import leaderboards, totals
from daily.ops.backups import copying
from daily.refusals import NotAllowed
from daily.storage.connection import connect
from tests.events import finish_deal, store_plain_events
from tests.operations.games import TODAY, contents, play, site_at
from tests.operations.servers import RedisServer
from tests.playing import everything, finish, post_scores
from tests.visitor import Visitor

TEN_DAYS, MINUTE = timedelta(days=10), timedelta(minutes=1)
COMING = [TODAY + timedelta(days=ahead) for ahead in range(1, 8)]
WEEK = Period.around("week", TODAY)


class Machine:
    def __init__(self):
        self.began, self.elapsed, self.error = calendar.midnight(TODAY) + timedelta(hours=12), timedelta(), timedelta()

    def wall(self):
        return self.began + self.elapsed + self.error

    def start(self, site):
        assert isinstance(site.now, SteadyClock)
        return replace(site, now=SteadyClock(self.wall, lambda: self.elapsed.total_seconds()))

    def run(self, site, duration):
        """With a round of housekeeping at each end."""
        finishing.tidy(site)
        self.elapsed += duration
        finishing.tidy(site)


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def site(store, machine):
    """Ada and Bob have played today, and the coming week has its deals."""
    site = machine.start(site_at(store.url, rate_limits=False))
    for on in COMING:
        days.write_once(site, draw_day(site.seed, on))
    for player in ("ada", "bob"):
        play(site, player)
    finishing.tidy(site)
    return site


def closed(site):
    return leaderboards.every_final_date(site)


def test_a_jump_under_a_running_site_is_logged_and_closes_and_reveals_nothing(site, machine, caplog):
    visitor = Visitor(create_app(site))
    visitor.play(turns=14)
    play(site, "cem", turns=13)
    pages = ("/", "/me", f"/deal/{TODAY}", f"/deal/{TODAY}/leaderboard", f"/deal/{COMING[-1]}")
    before = [visitor.json(page) for page in pages]

    machine.error = TEN_DAYS
    machine.run(site, PATIENCE - MINUTE)
    assert caplog.text.count("The clock jumped") == 1
    assert closed(site) == []
    assert [visitor.json(page) for page in pages] == before
    assert days.load(site, TODAY).salt not in visitor.get(f"/deal/{TODAY}/fairness").text
    assert not studying.may_study(site, "cem", TODAY)
    assert play(site, "cem", turns=1).kind is Kind.RANKED

    machine.error = timedelta()
    assert site.now() == machine.wall()
    assert "The clock is believed again" in caplog.text


def test_a_jump_that_lasts_is_believed(site, machine):
    machine.error = TEN_DAYS
    machine.run(site, PATIENCE)
    assert (site.now(), closed(site)) == (machine.wall(), [])
    machine.run(site, PATIENCE)
    assert closed(site) == [TODAY, *COMING]


def test_a_site_that_starts_during_a_jump_closes_nothing_at_once_and_follows_the_clock_back(site, machine, caplog):
    machine.error = TEN_DAYS
    site = machine.start(site)
    machine.run(site, PATIENCE - MINUTE)
    assert (closed(site), caplog.text.count("Closing dates waits")) == ([], 1)

    machine.error = timedelta()
    assert site.now() == machine.wall()
    machine.run(site, 2 * PATIENCE)
    machine.error = TEN_DAYS
    finishing.tidy(machine.start(site))
    assert closed(site) == []


def test_a_site_that_starts_during_a_jump_seals_reveals_and_demotes_nothing(site, machine):
    event = store_plain_events(site.redis, site.now(), deals=2)
    finish_deal(site, event, "ada")
    challenge = contests.make_challenge(site, "ada", 3)
    play(site, "cem", turns=13)

    machine.error = 4 * TEN_DAYS
    machine.run(wrong := machine.start(site), PATIENCE - MINUTE)
    stranger = Visitor(create_app(wrong))
    assert "final" not in stranger.page(f"/events/{event.id}").text
    assert not contest_game.open_game(wrong, event, "ada", 1).may_study
    assert contests.challenge_named(wrong, challenge.id)
    assert stranger.get(f"/deal/{TODAY}/best").status_code == 403
    assert days.load(site, TODAY).salt not in stranger.get(f"/deal/{TODAY}/fairness").text
    assert (play(wrong, "cem", turns=1).kind, play(wrong, "dee").kind) == (Kind.RANKED, Kind.RANKED)
    assert statistics.streak_of(wrong, "ada").current == 1

    machine.error = timedelta()
    assert finish_deal(wrong, event, "ada", 2).deal.over


def test_a_start_with_the_clock_behind_is_forgotten_once_it_is_right(site, machine):
    machine.error = -100 * TEN_DAYS
    machine.run(machine.start(site), MINUTE)
    machine.error = timedelta()
    assert machine.start(site).sure_now() == machine.wall()


def test_a_restored_site_doubts_a_jump_too(site, machine, tmp_path):
    with RedisServer(tmp_path / "new") as new:
        copying.copy_in(connect(new.url), copying.copy_out(site))
        machine.error = TEN_DAYS
        assert not machine.start(site_at(new.url)).has_closed(TODAY)


def test_an_event_that_a_believed_jump_sealed_is_reopened(site, machine, store, daily):
    event = store_plain_events(site.redis, site.now(), deals=1)
    past = store_plain_events(site.redis, site.now() - timedelta(weeks=1), deals=1)
    machine.error = TEN_DAYS
    machine.run(wrong := machine.start(site), PATIENCE)
    for each in (event, past):
        results.ranking_of(wrong, each, "ada", None)
    machine.error = timedelta()
    with pytest.raises(NotAllowed):
        finish_deal(site, event, "ada")

    output = daily("reopen", REDIS_URL=store.url).output
    assert (f"event of {event.id}" in output, f"event of {past.id}" in output) == (True, False)
    assert finish_deal(site, event, "ada").deal.over


def test_after_a_real_stop_the_new_date_opens_at_once_and_the_old_ones_close_in_ten_minutes(site, machine):
    machine.elapsed = TEN_DAYS
    days.write_once(site, draw_day(site.seed, TODAY + TEN_DAYS))
    assert daily_game.open_game(site, "ada", TODAY + TEN_DAYS).kind is Kind.RANKED
    machine.run(site, PATIENCE - MINUTE)
    assert (closed(site), finishing.final_through(site) < TODAY) == ([], True)
    machine.run(site, MINUTE)
    assert (closed(site), finishing.final_through(site) >= COMING[-1]) == ([TODAY, *COMING], True)


def test_reopening_undoes_what_closing_added(site, machine, store, daily, caplog):
    earlier = TODAY - timedelta(days=3)
    days.write_once(site, draw_day(site.seed, earlier))
    post_scores(site, earlier, ada=10, cem=0)
    finishing.tidy(site)
    leagues.create(site, "ada", "Office")
    [league] = leagues.leagues_of(site, "ada")
    before = contents(site.redis)
    assert "nothing was changed" in daily("reopen", REDIS_URL=store.url).output

    machine.error = TEN_DAYS
    machine.run(wrong := machine.start(site), PATIENCE)
    history.write_down(wrong, league.id)
    assert rankings.Standings(wrong, league).past_weeks()[0].winners[0].id == "ada"
    machine.error = timedelta()
    finishing.tidy(site)
    assert "run `daily reopen`" in caplog.text

    refused = daily("reopen", earlier, TODAY, REDIS_URL=store.url)
    assert (refused.exit_code, f"{earlier} is over" in refused.output, TODAY in closed(site)) == (1, True, True)
    assert f"Reopened {TODAY}, {COMING[0]}," in daily("reopen", REDIS_URL=store.url).output
    after = contents(site.redis)
    assert {key.partition(b":")[0] for key in after if after[key] != before.get(key)} <= {b"site", b"league"}
    assert replace(leagues.leagues_of(site, "ada")[0], revision=0) == league
    assert before.keys() <= after.keys()

    assert play(site, "dee").kind is Kind.RANKED
    machine.elapsed = calendar.closes_at(TODAY) - machine.began
    machine.run(site, PATIENCE)
    assert set(totals.totals_of(site, WEEK, ["ada", "bob", "dee"])) == {"ada", "bob", "dee"}


def test_a_reopened_date_no_longer_counts_a_player_who_has_left(site, machine, store, daily):
    machine.error = TEN_DAYS
    machine.run(wrong := machine.start(site), PATIENCE)
    accounts.delete(wrong, "bob")
    assert daily("reopen", TODAY, REDIS_URL=store.url).exit_code == 0
    assert leaderboards.histogram(site, TODAY) == {leaderboards.score_of(site, TODAY, "ada"): 1}


@pytest.mark.parametrize("closes", [False, True])
def test_a_game_of_a_date_that_has_not_really_opened_is_joined_exported_and_deleted(site, machine, closes):
    machine.error = timedelta(days=3)
    machine.run(wrong := machine.start(site), PATIENCE)
    deal = finish(wrong, "early bird", COMING[2])
    if closes:
        machine.error += timedelta(days=2)
        machine.run(machine.start(site), PATIENCE)
    machine.error = timedelta()
    assert (COMING[2] in closed(site)) == closes

    merging.merge(site, "her phone", "early bird")
    [game] = accounts.export(site, "her phone")["games"]
    assert (game["date"], game["score"]) == (str(COMING[2]), deal.margin())
    assert accounts.delete(site, "her phone")
    assert re.findall(".{0,80}(?:early bird|her phone)", everything(site.redis)) == []


@pytest.mark.parametrize("believed", [False, True])
def test_whoever_joins_or_makes_a_league_by_a_clock_that_is_ahead_counts_from_today(
    site, machine, store, daily, believed
):
    office = leagues.create(site, "ada", "Office")
    machine.error = timedelta(days=5)
    machine.run(wrong := machine.start(site), PATIENCE if believed else MINUTE)
    leagues.join(wrong, "bob", leagues.invitation_code(office))
    leagues.create(wrong, "bob", "Family")
    finish(wrong, "early bird", COMING[4])
    if believed:
        machine.error += timedelta(days=2)
        machine.run(wrong := machine.start(site), PATIENCE)
        summing.write_down_all(wrong)
        assert "2 leagues" in daily("reopen", REDIS_URL=store.url).output
    machine.error = timedelta()

    assert all(league.members["bob"].joined.date() == TODAY for league in leagues.leagues_of(site, "bob"))
    assert {
        league.name: (league.plans[0].start, league.unwritten, set(history.scores_on(site, league, [TODAY])[TODAY]))
        for league in leagues.leagues_of(site, "bob")
    } == {"Office": (TODAY, TODAY, {"ada", "bob"}), "Family": (TODAY, TODAY, {"bob"})}
