import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta

import pytest

from daily.deals.periods import Period
from daily.features.accounts.service import data as accounts
from daily.features.leagues.service import leagues, rankings
from daily.features.leagues.store import membership
from daily.features.players.service import players
from daily.features.players.service.players import Player
from daily.features.standings.service import standings
from daily.refusals import Conflict
from tests.playing import TODAY, close, everything, finish, post_scores

BOT_VERSION = 1
SUNDAY = date(2026, 12, 27)


def invitation(visitor, league):
    return re.search(r"/join/\w+", visitor.get(league).text)[0]


def league_with(site, clock, owner, *members):
    league = leagues.create(site, owner, "Friends")
    for member in members:
        clock.advance(seconds=1)
        leagues.join(site, member, leagues.invitation_code(league))
    return leagues.league_of(site, owner, league.id)


def as_first_released(site, league):
    """It has no plans, so it is scored against the site, and its members have no first dates."""
    site.redis.hdel(f"league:{{{league.id}}}", "plans")
    site.redis.hset(f"league:{{{league.id}}}", "founded", str(league.plans[0].start))
    for player, member in league.members.items():
        site.redis.hset(f"members:{{{league.id}}}", player, member.joined.timestamp())


def shown(site, viewer):
    (league,) = leagues.leagues_of(site, viewer)
    return rankings.Standings(site, league, viewer)


def winners(site, viewer):
    return [{winner.id for winner in week.winners} for week in shown(site, viewer).past_weeks()]


@pytest.fixture
def league(visitor):
    return visitor.submit(visitor.page("/leagues").form("name"), name="<i>Çay</i> & cards").location


@pytest.fixture
def mate(league, visitor, new_visitor):
    mate = new_visitor()
    assert mate.submit(mate.page(invitation(visitor, league)).form("name"), name="李雷").location == league
    return mate


def test_a_league_is_made_in_one_step_and_joined_by_its_link(league, visitor, mate):
    for member in (visitor, mate):
        assert "<i>Çay</i> & cards 2 members" in member.page("/leagues").text
        assert "李雷" in member.page(league).text
        assert visitor.id not in mate.get(f"{league}/members").text
    assert mate.get(invitation(visitor, league)).location == league


def test_forms_sent_twice_do_nothing_twice(site, league, visitor, mate):
    form = visitor.page("/leagues").form("name")
    assert visitor.submit(form, name="Twice").location == visitor.submit(form, name="Twice").location
    assert mate.post(invitation(visitor, league)).location == league
    assert [mate.post(f"{league}/leave").status_code for _ in range(2)] == [303, 303]
    assert [len(found.members) for found in leagues.leagues_of(site, visitor.id)] == [1, 1]


def test_only_a_repeated_post_opens_a_league_of_the_same_name(site, visitor):
    first, second = (visitor.page("/leagues").form("name") for _ in range(2))
    made = [visitor.submit(form, name="Family", season=weeks) for form, weeks in ((first, 1), (first, 2), (second, 1))]
    made += [visitor.post("/leagues", name="Family", season=4) for _ in range(2)]
    assert len({answer.location for answer in made}) == 4
    assert sorted(league.plans[0].weeks for league in leagues.leagues_of(site, visitor.id)) == [1, 1, 2, 4]


def test_the_owner_is_told_who_would_inherit_and_can_hand_over_and_stay(site, league, visitor, mate):
    page = visitor.page(f"{league}/members")
    assert "李雷 becomes the owner." in page.text
    assert mate.post(f"{league}/owner", member=Player(mate.id).handle).status_code == 403
    assert visitor.post(f"{league}/owner", member="nobody").status_code == 404
    assert [visitor.submit(page.form("/owner"), member=Player(mate.id).handle).status_code for _ in "12"] == [303] * 2
    assert leagues.leagues_of(site, visitor.id)[0].owner == mate.id


def test_a_refused_name_comes_back_with_the_reason_and_makes_nothing(site, league, visitor, new_visitor):
    stranger, link = new_visitor(), invitation(visitor, league)
    before = everything(site.redis)
    for response in (
        stranger.post("/leagues", name="x" * 41),
        stranger.post(link, name="x" * 41),
        visitor.post(f"{league}/name", name="x" * 41),
    ):
        assert response.status_code == 400
        assert "at most 40 characters" in response.text
        assert f'value="{"x" * 41}"' in response.text
    assert everything(site.redis) == before


def test_a_stranger_sees_nothing_of_a_league_and_viewing_its_invitation_joins_nobody(
    site, league, visitor, new_visitor
):
    finish(site, visitor.id)
    finish(site, (stranger := new_visitor()).id)
    stranger.page(invitation(visitor, league))
    versus = f"{league}/{TODAY}/versus/{Player(visitor.id).handle}"
    for path in (league, f"{league}/members", versus, league.replace("leagues", "join"), "/leagues/%7B%7D", "/join/ğ"):
        assert stranger.get(path).status_code == 404


def test_scores_are_hidden_until_you_have_played(site, league, visitor, mate):
    finish(site, mate.id, bid=5)
    hidden = visitor.page(league).text
    assert "李雷 ✓" in hidden
    assert "+26" not in hidden
    assert "Matchpoints of 25 December are hidden until you have played, so others may see higher totals." in hidden
    versus = f"{league}/{TODAY}/versus/{Player(mate.id).handle}"
    assert visitor.get(versus).status_code == 403
    finish(site, visitor.id)
    assert "+26" in visitor.page(league).text
    assert "100.0" in visitor.page(league).text
    assert versus in visitor.get(league).text
    assert "You lost by 103" in visitor.page(versus).text
    assert "Rank 2 of 2 · 2 of 2 have played" in visitor.page("/").text


def test_only_the_owner_renames_removes_and_replaces_the_link(league, visitor, mate):
    before = visitor.page(league).text
    for action in ("name", "remove", "invitation"):
        assert mate.post(f"{league}/{action}", name="Mine", member=Player(visitor.id).handle).status_code == 403
    assert visitor.page(league).text == before
    visitor.post(f"{league}/name", name="İpek’s")
    assert "İpek’s" in mate.page(league).text


def test_a_removed_member_needs_a_new_invitation_and_the_old_one_then_fails(league, visitor, mate, new_visitor):
    old = invitation(visitor, league)
    visitor.submit(visitor.page(f"{league}/members").form("member"))
    assert mate.get(league).status_code == 404
    assert mate.post(old).status_code == 403
    visitor.post(f"{league}/invitation")
    assert new_visitor().post(old).status_code == 404
    assert mate.post(invitation(visitor, league)).location == league


def test_the_longest_standing_member_inherits_and_the_last_one_out_leaves_nothing(site, clock):
    league = league_with(site, clock, "owner", "zed", "abe")
    leagues.leave(site, "owner", league)
    assert leagues.league_of(site, "abe", league.id).owner == "zed"
    leagues.remove(site, "zed", leagues.league_of(site, "zed", league.id), Player("abe").handle)
    leagues.leave(site, "zed", league)
    assert list(site.redis.scan_iter(f"*{league.id}*")) == []


def test_a_league_never_passes_its_limit_of_members_however_many_join_at_once(site):
    league = leagues.create(site, "owner", "School")

    def join(pupil):
        with suppress(Conflict):
            return leagues.join(site, f"pupil{pupil}", leagues.invitation_code(league))

    with ThreadPoolExecutor(8) as pool:
        joined = list(pool.map(join, range(210)))
    assert len(leagues.league_of(site, "owner", league.id).members) == 200
    assert joined.count(None) == 11


def test_a_player_is_in_at_most_twenty_leagues_and_a_crash_s_leftover_takes_no_place(site):
    membership.add_to_list(site, "ada", "neverMade", 20)
    for number in range(20):
        leagues.create(site, "ada", f"League {number}")
    with pytest.raises(Conflict, match="at most 20 leagues"):
        leagues.create(site, "ada", "One more")
    with pytest.raises(Conflict, match="at most 20 leagues"):
        leagues.join(site, "ada", leagues.invitation_code(leagues.create(site, "bo", "Bo’s")))


def test_a_week_has_its_winners_once_sunday_closes_and_never_changes_hands(site, clock):
    league = league_with(site, clock, "ada", "bob", "cyd")
    post_scores(site, TODAY, ada=1, bob=5, cyd=5, late=9)
    close(site, clock, TODAY)
    clock.set("2026-12-28 12:59")
    assert winners(site, "ada") == []
    close(site, clock, SUNDAY)
    leagues.join(site, "late", leagues.invitation_code(league))
    accounts.delete(site, "bob")
    assert winners(site, "ada") == [{"", "cyd"}]


def test_head_to_head_counts_the_days_on_which_both_were_ranked(site, clock):
    league_with(site, clock, "ada", "bo", "cy")
    for back, (ada, bo) in enumerate([(5, 1), (5, 2), (3, 3), (0, 1)], 1):
        post_scores(site, TODAY - timedelta(back), ada=ada, bo=bo)
    post_scores(site, TODAY - timedelta(5), ada=1)
    post_scores(site, TODAY, bo=1)
    finish(site, "ada", assisted=True)
    records = rankings.rivalries(site, shown(site, "ada").members, "ada")
    assert records == [rankings.Rivalry(Player("bo"), won=2, tied=1, lost=1, latest=[])]


def test_a_missed_day_offers_its_deal_instead_of_a_comparison(site, league, visitor, mate, clock):
    finish(site, mate.id, bid=5)
    clock.advance(days=2)
    html = visitor.get(f"{league}/{TODAY}").text
    assert ("+26" in html, "Play this deal" in html, "/versus/" in html) == (True, True, False)


def week_rows(site, viewer):
    ranking = shown(site, viewer).period(Period.around("week", TODAY))
    return [(entry.rank, entry.player.id, entry.score) for entry in ranking.rows]


@pytest.mark.parametrize("joined", ["2026-12-28 08:00", "2026-12-28 13:00"])
def test_under_the_site_s_scoring_a_newcomer_wins_nothing_that_ended_before_they_came(site, clock, joined):
    as_first_released(site, league := league_with(site, clock, "ada", "bob"))
    post_scores(site, SUNDAY, ada=1, bob=5, late=9)
    clock.set(joined)
    leagues.join(site, "late", leagues.invitation_code(league))
    close(site, clock, SUNDAY)
    assert (week_rows(site, "ada"), winners(site, "ada")) == ([(1, "bob", 50), (2, "ada", 0)], [{"bob"}])


def test_a_league_made_on_monday_morning_has_no_winner_for_the_week_before(site, clock):
    post_scores(site, SUNDAY, ada=1, bob=5)
    clock.set("2026-12-28 08:00")
    league_with(site, clock, "ada", "bob")
    close(site, clock, SUNDAY)
    assert (week_rows(site, "ada"), winners(site, "ada")) == ([], [])


def test_a_finished_week_outlasts_leaving_deleting_and_striking(site, clock):
    league = league_with(site, clock, "ada", "bob", "cyd", "dov")
    finish(site, "dov")
    post_scores(site, TODAY, ada=-900, bob=900, cyd=500)
    close(site, clock, SUNDAY)
    leagues.leave(site, "bob", league)
    accounts.delete(site, "cyd")
    standings.strike(site, TODAY, "dov")
    leagues.join(site, "bob", leagues.invitation_code(league))
    assert week_rows(site, "ada") == [(1, "bob", 100), (2, "", 66.7), (3, "dov", 33.3), (4, "ada", 0)]
    assert "cyd" not in repr(site.redis.hgetall(f"weeks:{{{league.id}}}"))


def test_a_week_of_which_only_the_winner_was_kept_gets_a_ranking_that_agrees(site, clock):
    as_first_released(site, league := league_with(site, clock, "ada", "bob"))
    post_scores(site, TODAY, ada=1, gone=9, bob=5)
    close(site, clock, SUNDAY)
    site.redis.hset(f"winners:{{{league.id}}}", "2026-12-21", "[[null], 100.0]")
    assert week_rows(site, "ada") == [(1, "", 100), (2, "bob", 50), (3, "ada", 0)]


def test_a_refused_join_keeps_the_name_and_a_refused_name_joins_nothing(site, league, visitor, mate, new_visitor):
    link, hidden = invitation(visitor, league), new_visitor()
    remove = visitor.page(f"{league}/members").form("member")
    assert [visitor.submit(remove).location for _ in range(2)] == [f"{league}/members"] * 2
    assert mate.post(link, name="Back again").status_code == 403
    assert mate.page("/me").form("name").fields["name"] == "李雷"
    players.hide_name(site, hidden.id)
    assert hidden.post(link, name="Rude").status_code == 403
    assert leagues.leagues_of(site, hidden.id) == []


def test_a_stale_page_does_not_replace_a_newer_invitation(league, visitor):
    stale = visitor.page(f"{league}/members").form("/invitation")
    visitor.submit(stale)
    sent = invitation(visitor, league)
    visitor.submit(stale)
    assert invitation(visitor, league) == sent


def test_a_league_s_new_name_is_confirmed(league, visitor):
    assert "The name is saved." in visitor.page(visitor.post(f"{league}/name", name="New").location).text
