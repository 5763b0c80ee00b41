from datetime import date, timedelta
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.bots import Level
from daily.deals.seasons import WEEKS, Plan, replanned, season_on, seasons
from daily.features.accounts.service import data as accounts
from daily.features.leagues.service import leagues, rankings, tables
from daily.features.matches.service import rematches, seating
from daily.features.matches.service.league_tables import open_league_table
from daily.features.matches.service.records import announce, open_match
from daily.jobs import Lane
from daily.spades import PRESETS, Seat
from tests import matches
from tests.features.leagues.test_leagues import as_first_released
from tests.playing import TODAY, close, finish, post_scores
from tests.working import do_jobs

LENGTHS = st.sampled_from([None, *WEEKS])


@given(LENGTHS, st.lists(st.tuples(st.integers(0, 200), LENGTHS, st.booleans()), max_size=4))
def test_seasons_leave_no_gap_and_no_change_alters_one_that_has_begun(weeks, changes):
    plans, today = (Plan(TODAY, weeks, True, runs_on=True),), TODAY
    for later, *change in changes:
        today += timedelta(later)
        before, plans = season_on(plans, today), replanned(plans, today, *change)
        assert season_on(plans, today) == before
        assert list(season_on(plans, before.last + timedelta(1)).plan[1:3]) == change
    assert all((after.first - one.last).days == 1 for one, after in pairwise(islice(seasons(plans), 30)))
    assert all(len(season.dates) >= 7 for season in islice(seasons(plans), 30))


def test_a_first_month_of_under_a_week_runs_on_into_the_next(site):
    ends = [next(seasons(leagues.create(site, "ada", "A", date(2026, 12, day)).plans)).last for day in (25, 26, 31)]
    assert ends == [date(2026, 12, 31), date(2027, 1, 31), date(2027, 1, 31)]


@pytest.fixture
def people(new_visitor):
    people = [new_visitor() for _ in range(3)]
    for person, name in zip(people, ("Ada", "Bo", "Cem"), strict=True):
        person.rename(name)
    return people


@pytest.fixture
def league(site, people):
    """Its address. Its first season is the week from today."""
    address = people[0].post("/leagues", name="Family", season="1").location
    for member in people[1:]:
        leagues.join(site, member.id, leagues.invitation_code(stored(site, people[0])))
    return address


def stored(site, member):
    return leagues.leagues_of(site, member.id)[0]


def season_totals(site, member, on=TODAY):
    league = stored(site, member)
    ranking = rankings.Standings(site, league).period(season_on(league.plans, on))
    return {entry.player.chosen_name: entry.score for entry in ranking.rows}


def post(site, people, on, *scores):
    """Two strangers do better than all of them."""
    post_scores(site, on, **{person.id: score for person, score in zip(people, scores, strict=False)}, x=900, y=901)


def test_strangers_do_not_move_a_new_league_and_its_season_ends_with_a_champion(site, clock, people, league):
    ada, bo, _ = people
    post(site, people, TODAY, 10, 30, 10)
    assert "No season has a champion yet" in ada.page(f"{league}/records").text
    close(site, clock, TODAY)
    assert season_totals(site, ada) == {"Bo": 100, "Ada": 25, "Cem": 25}
    assert "Leading season 1: Bo" in ada.page(f"{league}/recap").text
    close(site, clock, season_on(stored(site, ada).plans, TODAY).last)
    assert "Champions Bo Season 1" in ada.page(f"{league}/records").text
    recap = ada.page(f"{league}/{TODAY}/recap").text
    assert all(line in recap for line in ("🥇 Bo 100.0", "🥈 Ada 25.0", "Leading season 1: Bo"))
    post(site, people, date(2027, 1, 2), 50, 30, 10)
    close(site, clock, date(2027, 1, 2))
    recap = ada.page(f"{league}/recap").text
    assert all(line in recap for line in ("Champion of season 1: Bo", "Leading season 2: Ada"))
    accounts.delete(site, bo.id)
    assert "Champions A former member Season 1" in ada.page(f"{league}/records").text


def test_a_league_from_the_release_keeps_its_scoring_until_the_season_after_a_change(site, clock, people, league):
    ada, bo, _ = people
    as_first_released(site, stored(site, ada))
    assert bo.post(f"{league}/seasons", season="2", scoring="members").status_code == 403
    assert ada.post(f"{league}/seasons", season="5", scoring="members").status_code == 400
    ada.post(f"{league}/seasons", season="2", scoring="members")
    assert "takes effect on January 1" in bo.page(f"{league}/members").text
    for on, best in ((TODAY, 50), (date(2027, 1, 1), 100)):
        clock.set(f"{on} 12:00")
        post(site, people, on, 10, 30, 20)
        close(site, clock, on)
        assert season_totals(site, ada, on)["Bo"] == best


def test_the_page_leads_with_the_standings_names_each_member_once_and_ranks_accuracy(site, people, league):
    ada, bo, _ = people
    for person, bid in ((ada, 13), (bo, 3)):
        finish(site, person.id, bid=bid)
        person.page("/")
    do_jobs(site, Lane.PROMPT, Lane.AHEAD)
    text = ada.page(f"{league}?by=accuracy").text
    assert [text.count(name) for name in ("Ada", "Bo", "Cem")] == [1, 1, 1]
    assert text.index("Bo") < text.index("Ada") < text.index("Cem") < text.index("Open a table") < text.index("Invite")
    assert str(bo.json("/")["result"]["accuracy"]) in text.partition("Bo")[2].partition("Ada")[0]
    assert "Nobody has matchpoints here yet" in ada.page(f"{league}/{TODAY}/recap").text


def test_a_league_s_table_has_its_rules_and_counts_by_player_and_partnership(site, people, league, visitor):
    ada, bo, cem = people
    form = ada.page(f"{league}/rules").form("preset")
    assert bo.post(f"{league}/rules", preset="whiz").status_code == 403
    ada.submit(form, preset="jokers", target="1d", level="easy")
    assert visitor.post(f"{league}/table").status_code == 404
    address = bo.post(f"{league}/table").location
    assert address in cem.get(league).text
    table = open_match(site, address.rpartition("/")[2])
    assert table.match.rules == PRESETS["jokers"]
    for person, seat in ((ada, Seat.NORTH), (cem, Seat.WEST)):
        seating.sit(site, table.id, person.id, seat)
    table = seating.set_options(site, table.id, bo.id, stored(site, ada).options, start=True)
    while table.match.deals[-1].bidding:
        table = matches.move(site, table, 13 if table.turn is Seat.WEST else 1)
    assert matches.finish(site, table).match.winner == 0
    rows, _ = tables.records(site, stored(site, ada), rankings.Standings(site, stored(site, ada)).members)
    found = {"+".join(sorted(player.chosen_name for player in row.players)): row[1:] for row in rows}
    assert found == {"Ada": (1, 0, 0), "Bo": (1, 0, 0), "Ada+Bo": (1, 0, 0), "Cem": (0, 0, 1)}
    records = cem.page(f"{league}/records").text
    assert "Partnership" in records
    cem.post(f"{league}/leave")
    leagues.join(site, cem.id, leagues.invitation_code(stored(site, ada)))
    assert cem.page(f"{league}/records").text == records

    again = rematches.rematch(site, table.id, bo.id)
    assert cem.post(f"{league}/table").location.endswith(again.id)
    assert open_match(site, again.id).players[Seat.WEST] == cem.id


def test_a_waiting_table_that_was_given_other_rules_is_not_the_league_s(site, people, league):
    ada, bo, _ = people
    first = open_league_table(site, bo.id, stored(site, ada).id)
    seating.set_options(site, first.id, bo.id, seating.Options(rules=PRESETS["whiz"]))
    assert open_league_table(site, ada.id, stored(site, ada).id).options == seating.Options()


def test_a_table_follows_new_rules_and_the_league_lists_its_challenges(site, people, league):
    ada, bo, _ = people
    first = bo.post(f"{league}/table").location
    assert (ada.post(f"{league}/table").location, "A table of Family" in ada.page(first).text) == (first, True)
    ada.post(f"{league}/rules", preset="jokers")
    second = ada.post(f"{league}/table").location
    assert ada.json(second)["rules"] == {"deck": "jokers"}
    ada.post(f"{second}/leave")
    assert bo.post(f"{league}/table").location not in (first, second)
    made = [one.post("/challenges", deals=3, league=stored(site, ada).id).location for one in (ada, bo)]
    assert all(address in ada.get(league).text for address in made)


@pytest.mark.parametrize("member", [True, False], ids=["leaving at the last card", "joining afterwards"])
def test_a_match_counts_for_the_members_who_played_it(site, clock, people, league, visitor, member):
    ada, bo, _ = people
    other, ours = bo if member else visitor, stored(site, ada)
    table = open_league_table(site, ada.id, ours.id)
    seating.sit(site, table.id, other.id, Seat.WEST)
    table = seating.set_options(site, table.id, ada.id, seating.Options(length=1, level=Level.EASY), start=True)
    if member:
        matches.until(site, table, lambda table: len(table.match.deals[-1].plays) >= 44)
        seating.leave(site, table.id, other.id)
    matches.until(site, open_match(site, table.id), lambda table: table.match.over)
    clock.advance(minutes=1)
    leagues.join(site, other.id, leagues.invitation_code(ours))
    announce(site, table.id)
    rows, _ = tables.records(site, ours, rankings.Standings(site, stored(site, ada)).members)
    assert {row.players[0].id for row in rows} == ({ada.id, bo.id} if member else set())
