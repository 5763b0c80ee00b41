import random
import re
from datetime import timedelta

import pytest

from daily.features.accounts.views import allowance
from daily.features.accounts.views.allowance import PRICES
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service import leagues
from daily.features.puzzles.service import mistakes
from daily.features.puzzles.service.stock import starting_set
from daily.settings import Settings
from daily.storage.connection import keys_like
from daily.web import limits
from daily.web.limiter import ALLOWANCE, RESERVE, Limit, Limiter
from tests.conftest import SEED
from tests.playing import TODAY, finish
from tests.visitor import Form

SMALL = Limit("small", per_player=3, per_address=5, seconds=60)
TODAY_S_DEAL = f"/deal/{TODAY}"
SHARED = ALLOWANCE * (1 - RESERVE)


@pytest.fixture
def settings():
    return Settings(seed=SEED)


def use_up(app, limit, address):
    assert any(app.extensions["limiter"].wait(limit, None, address) for _ in range(2 * limit.per_address))


def spend_all(app, reserve=False):
    """As others at the address might. What each player has paid for is forgotten, as it is within the hour."""
    limiter, redis = app.extensions["limiter"], app.extensions["site"].redis
    for price in (2**bit for bit in reversed(range(22))):
        limiter.spend(None, "127.0.0.1", price, {}, reserve=reserve)
    for key in keys_like(redis, "limit:bytes:*:paid"):
        redis.delete(key)


def post_as(visitor, path, **fields):
    return visitor.submit(Form(path, visitor.page("/settings").form("/zone").fields), **fields)


def test_a_flood_is_told_when_to_come_back_and_is_then_served(visitor, clock):
    clock.advance(seconds=20)
    visitor.page()
    statuses = [visitor.get("/deal/2026-12-25/teach").status_code for _ in range(limits.TEACH.per_player + 3)]
    assert statuses[: limits.TEACH.per_player] == [200] * limits.TEACH.per_player
    refused = visitor.get("/deal/2026-12-25/teach")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "40")
    assert "Your game is safe" in refused.text
    assert visitor.play()["result"]["rank"] == 1
    clock.advance(seconds=40)
    assert visitor.get("/deal/2026-12-25/teach").status_code == 303


def test_an_address_cannot_make_players_without_end(app, new_visitor):
    use_up(app, limits.BEGINNING, "198.51.100.1")

    def first_bid(address):
        stranger = new_visitor(X_Forwarded_For=address)
        return stranger.submit(stranger.page().form("bid"), bid="3").status_code

    assert [first_bid(f"192.0.2.{claimed}, 198.51.100.1") for claimed in range(3)] == [429] * 3
    assert first_bid("198.51.100.1:50123") == 429
    assert first_bid("198.51.100.2") == 303


@pytest.mark.parametrize(
    ("limit", "each"),
    [
        (limits.ANYTHING, 120),
        (limits.BEGINNING, 9),
        (limits.TABLES, 4),
        (limits.LEAGUES, 4),
        (limits.ACCOUNT, 4),
        (limits.TEACH, 28),
        (limits.STUDY, 14),
        (limits.IMAGES, 5),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_busy_classroom_of_100_behind_one_address_meets_no_limit(site, limit, each):
    limiter = Limiter(site)
    assert not any(limiter.wait(limit, f"pupil {pupil}", "192.0.2.1") for _ in range(each) for pupil in range(100))


def test_a_refused_player_does_not_use_up_the_address(site):
    limiter = Limiter(site)
    assert [limiter.wait(SMALL, "greedy", "192.0.2.1") for _ in range(20)] == [0] * 3 + [60] * 17
    assert limiter.wait(SMALL, "neighbour", "192.0.2.1") == 0


def test_processes_share_a_limit_to_within_a_twentieth_each(site):
    processes = [Limiter(site) for _ in range(4)]
    served = sum(not one.wait(limits.ANYTHING, "ada", "192.0.2.1") for _ in range(1000) for one in processes)
    assert 600 <= served <= 600 + 4 * 30


def test_an_ipv6_household_is_one_address(site):
    limiter = Limiter(site)
    assert [limiter.wait(SMALL, None, f"2001:db8::{host}") for host in range(6)] == [0] * 5 + [60]
    assert limiter.wait(SMALL, None, "2001:db8:0:1::1") == 0


def test_counts_expire_and_name_no_address(site, redis):
    Limiter(site).wait(SMALL, "ada", "192.0.2.1")
    counts = redis.keys("limit:*")
    assert len(counts) == 2
    assert all(0 < redis.ttl(key) <= 60 and b"192.0" not in key for key in counts)


def test_an_ordinary_game_writes_no_count_after_its_bid(visitor, redis):
    visitor.play(turns=1)
    redis.delete(*keys_like(redis, "limit:bytes:*"))
    visitor.play(turns=4)
    assert redis.keys("limit:*") == []


def test_a_spent_limit_stops_its_own_pages_and_no_others(app, visitor):
    pages = {
        limits.ACCOUNT: "/me/data",
        limits.STUDY: "/deal/2026-12-25/review",
        limits.IMAGES: "/preview.png",
        limits.ANYTHING: "/rules",
    }
    paths = [*pages.values(), "/healthz", re.search(r"/static/[^\"]+", visitor.get("/").text)[0]]
    for spent, limit in enumerate(pages, 1):
        use_up(app, limit, "127.0.0.1")
        assert [path for path in paths if visitor.get(path).status_code == 429] == paths[:spent]


def test_a_game_under_way_goes_on_when_no_more_may_begin(app, visitor):
    visitor.play(turns=1)
    use_up(app, limits.BEGINNING, "127.0.0.1")
    assert visitor.play()["result"]["rank"] == 1


def test_no_hour_holds_more_than_the_allowance_and_waiting_as_told_is_enough(site, clock):
    limiter, paid, luck = Limiter(site), [], random.Random(0)
    for _ in range(150):
        clock.now += timedelta(seconds=luck.randrange(200))
        price = luck.randrange(ALLOWANCE // 5)
        if seconds := limiter.spend("ada", "192.0.2.1", price, {}):
            assert limiter.spend("bob", "192.0.2.2", 1, {}) == 0
            clock.now += timedelta(seconds=seconds - 1)
            assert limiter.spend("ada", "192.0.2.1", price, {}) == 1
            clock.now += timedelta(seconds=1)
            assert limiter.spend("ada", "192.0.2.1", price, {}) == 0
        paid.append((clock.now, price))
    hourly = [sum(price for at, price in paid if end - timedelta(hours=1) <= at <= end) for end, _ in paid]
    assert 0.9 * SHARED < max(hourly) <= SHARED


def test_a_pupil_s_busy_hour_takes_under_a_hundredth_of_the_allowance(site, redis, visitor, new_visitor):
    league = leagues.create(site, teacher := new_visitor().id, "Class 9")
    finish(site, teacher)
    token = visitor.page("/settings").form("/zone").fields

    def post(path, **fields):
        response = visitor.submit(Form(path, token), **fields)
        assert response.status_code == 303, path
        return response.location

    post(f"/join/{leagues.invitation_code(league)}", name="Ayşe Yılmaz")
    post("/me/recovery")
    post("/deal/2026-12-25", turn=0, bid=13, answer=share_token(site, TODAY, teacher))
    visitor.play(bid=13)
    visitor.page("/deal/2026-12-25/review")
    # Only a deal's bid costs anything, so the rest need not be played.
    for day in (23, 24):
        post(f"/deal/2026-12-{day}", turn=0, bid=3)
        assert visitor.get(f"/deal/2026-12-{day}/teach").status_code == 200
    post("/play")  # Or a game night, which costs the same.
    for heading in starting_set().headings[:30]:
        visitor.play(f"/puzzles/{heading.id}", turns=1)
    post("/challenges", deals=3)
    (spent,) = keys_like(redis, "limit:bytes:{*}")
    six_more_reviews = 6 * (mistakes._DEAL_BYTES + 4 * mistakes._MISTAKE_BYTES)
    four_more_games = 4 * allowance._GAME
    assert 10_000 < sum(map(int, redis.hvals(spent))) + four_more_games + six_more_reviews < SHARED / 100


def test_an_address_with_no_allowance_left_begins_nothing_but_loses_nothing(app, clock, visitor, new_visitor):
    visitor.play(bid=13, turns=1)
    spend_all(app)
    stranger = new_visitor()
    refused = stranger.submit(stranger.page().form("bid"), bid="3")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "4200")
    assert stranger.rename("Ada" + " " * 9000).status_code == 429
    assert visitor.play()["result"]["rank"] == 1
    for kept_now in (False, True):
        visitor.page("/deal/2026-12-25/review")
        assert bool(visitor.json("/me/data")["mistakes"]) == kept_now
        clock.advance(minutes=70)
    assert stranger.rename("Ada").status_code == 303


def test_whatever_has_begun_can_be_finished_with_nothing_left(app, visitor, new_visitor):
    guest, archive = new_visitor(), "/deal/2026-12-23"
    match = post_as(visitor, "/play", deals=2, level="easy").location
    lobby, night = (post_as(visitor, path).location for path in ("/table", "/nights"))
    post_as(guest, f"{night}/join", name="Guest")
    challenge = post_as(visitor, "/challenges", deals=3).location
    for path in (TODAY_S_DEAL, archive, f"{challenge}/1"):
        visitor.play(path, turns=1)
    spend_all(app, reserve=True)
    assert post_as(visitor, "/play").status_code == 429
    assert post_as(guest, f"{challenge}/1", turn=0, bid=3).status_code == 429
    assert post_as(visitor, f"{TODAY_S_DEAL}/teach").status_code == 303
    assert visitor.get(f"{archive}/teach").status_code == 200
    assert post_as(visitor, f"{lobby}/start", name="Calm Hare", shown_name="Calm Hare").status_code == 303
    assert post_as(visitor, f"{night}/start").status_code == 303
    visitor.play(f"{challenge}/1")
    for path in (match, f"{challenge}/2"):
        assert visitor.play(path, turns=2)["plays"]


def test_a_returning_player_has_today_s_deal_whatever_newcomers_have_spent(app, site, clock, redis, new_visitor):
    regular, late, stranger = new_visitor(), new_visitor(), new_visitor()
    for player in (regular, late):
        finish(site, player.id)
    leagues.create(site, regular.id, "Class 9")
    clock.advance(days=1)
    spend_all(app)

    def bid(player, day=26):
        return player.submit(player.page(f"/deal/2026-12-{day}").form("bid"), bid=3).status_code

    assert (bid(stranger), bid(regular, day=23), bid(regular)) == (429, 429, 303)
    (spent,) = keys_like(redis, "limit:bytes:{*}")
    assert sum(map(int, redis.hvals(spent))) == SHARED + allowance._GAME + allowance._LEAGUE_DAY
    spend_all(app, reserve=True)
    assert (bid(late), sum(map(int, redis.hvals(spent)))) == (429, ALLOWANCE)


def test_every_price_is_for_a_real_page_and_whatever_makes_something_has_one(app):
    making = (limits.BEGINNING, limits.TABLES, limits.LEAGUES, limits.TRIES)
    with app.test_request_context(method="POST", data={"bid": "3"}):
        views = app.view_functions.items()
        makers = {name for name, view in views if getattr(view, "rate_limit", bool)() in making}
    assert PRICES.keys() <= app.view_functions.keys()
    # A practice game expires, a name is paid for as text, and a daily game by its date.
    unlisted = {"days.restart", "accounts.rename", "matches.rename", "days.move", "days.accept_help"}
    assert makers - PRICES.keys() == unlisted
