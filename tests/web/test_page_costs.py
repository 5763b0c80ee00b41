"""A page costs at most 10 round trips to Redis, and reads at most twice what it did in the site's first week."""

from datetime import date

from daily.bots.reasons.comparing import Scales
from daily.coach import judge
from daily.deals import calendar, streaks
from daily.features.leagues.store import closed_days, keys
from daily.features.puzzles.service import solving, stock
from daily.features.puzzles.store import catalogue, solvers
from daily.features.puzzles.values import Solver
from daily.features.standings.service import statistics
from daily.trainer.themes import Theme
from tests import nights
from tests.old_site import FIRST_SUNDAY, OLD_DATE, OldSite
from tests.round_trips import cost

# Day 426. On a Sunday at a month's end, a week and a month are at their longest.
OLD = date(2028, 1, 30)

# This shows the whole record, so only its round trips are held.
EXPORT = "/me/data"
# The job that moves or erases a record takes many steps, in an order that survives a crash.
JOB_TRIPS = 200

# These read a list that one week does not fill. They may read so many bytes more than twice.
LONGER_LISTS = {
    # 52 weeks' winners and every champion.
    "/records": 1500,
    # 14 games against the friend.
    "/friends/<token>": 800,
    # A month of results, 25 deals of a kind, or an unplayed one where the first week has none to look for.
    "/archive": 800,
    # Signing in or out asks every date for a practice game or an unfinished one, which would be lost.
    ", with no results": 10 * calendar.number(OLD),
}


def test_every_page_costs_the_same_on_an_old_site_as_on_a_new_one(app, redis_url, monkeypatch):
    # Quick bots and a hasty coach.
    nights.use_quick_bots(monkeypatch)
    monkeypatch.setattr(Scales.__init__, "__defaults__", ((16,), 0))
    monkeypatch.setattr("daily.features.review.service.positions.judge", judge)  # Not the one that all tests share.
    monkeypatch.setattr("daily.coach.lesson.can_study", lambda view: False)
    new, short = (built := OldSite(app, redis_url, FIRST_SUNDAY)).costs(), built.last_costs()
    old = (built := OldSite(app, redis_url, OLD)).costs()
    check_that_summaries_change_no_result(built)
    check_round_trips_with_nothing_summed_up(built)
    long = built.last_costs()

    def most_bytes(page):
        return 2 * new[page].bytes + max((more for part, more in LONGER_LISTS.items() if part in page), default=0)

    assert len(new) > 130
    for costs in (new, old):
        assert {page: spent for page, spent in costs.items() if spent.trips > 10} == {}
    for change, spent in (*short.items(), *long.items()):
        assert spent.trips <= (JOB_TRIPS if "job" in change else 10), change
    held = (page for page in new if page != EXPORT)
    assert {page: (new[page], old[page]) for page in held if old[page].bytes > most_bytes(page)} == {}


def league_pages(built):
    return [f"/leagues/{league.id}{page}" for league in (built.league, built.unviewed) for page in ("", "/records")]


def check_that_summaries_change_no_result(built):
    site, visitor = built.site, built.visitor
    summed = [visitor.page(path).text for path in league_pages(built)]
    assert all(site.redis.delete(keys.sums_key(league.id)) for league in (built.league, built.unviewed))
    assert [visitor.page(path).text for path in league_pages(built)] == summed
    assert "champion of season 13" in summed[2]

    lengths = streaks.run_lengths(statistics.dates_played(site, built.player))
    streak = statistics.streak_of(site, built.player, about=OLD_DATE)
    assert (streak.current, streak.longest, streak.days) == (lengths[OLD], max(lengths.values()), len(lengths))
    assert {OLD, OLD_DATE} <= streak.played <= lengths.keys()


def check_round_trips_with_nothing_summed_up(built):
    """As after an upgrade: the process has read no old day, and no job has stored a day of the unviewed league."""
    site, visitor = built.site, built.visitor
    before = [visitor.page(path).text for path in league_pages(built)]
    assert closed_days.forget_from(site, built.unviewed.id, calendar.FIRST_DATE)
    site.known_fields.clear()
    friend = f"/friends/{built.values['/friends/']['token']}"
    for path in (*league_pages(built), friend, "/friends", "/me", "/me/data", "/archive?kind=nil"):
        for on in built.past:
            site.known_days.pop(on, None)
        assert built.cost_of(visitor.get, path).trips <= 10, path
    assert [visitor.page(path).text for path in league_pages(built)] == before


def test_a_player_who_has_tried_the_puzzles_near_them_is_soon_given_another(site):
    stock.keep_indexed(site)
    ratings = dict(row for theme in Theme for row in catalogue.around(site, theme, 0, stock.MOST_PUZZLES))
    near = [name for name, rating in ratings.items() if 1000 < rating < 1800]
    solvers.change(site, "ada", near[0], lambda solver: (Solver(under_way={near[0]: ["AS"]}), None))

    def next_after(tried):
        site.redis.hset(solvers.tried_key("ada"), mapping=dict.fromkeys(tried, '[["AS"],true,1]'))
        with cost() as spent:
            name = solving.next_puzzle(site, "ada")
        assert spent.trips <= 9  # And one for the cookie.
        return name, spent.bytes

    further, read = next_after(near)
    assert further in ratings.keys() - near
    assert read < 5 * len(ratings)  # A puzzle takes over 25 bytes of the index.
    last = min(ratings.keys() - {*near, further})
    assert next_after(ratings.keys() - {last})[0] == last
