from contextlib import ExitStack
from datetime import date

import pytest

from daily.features.days.service import games as studying
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.friends.service import friendships
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service import leagues
from daily.features.matches.service import history
from daily.features.players.service.recovery import recovery_token
from daily.settings import Settings
from tests.conftest import SEED
from tests.everything import PUSH_SERVICE, use_everything
from tests.operations.servers import without_room
from tests.playing import TODAY, close, everything, finish

DEAL = "/deal/2026-12-25"


@pytest.fixture
def settings():
    return Settings(seed=SEED, rate_limits=False, push_services=(PUSH_SERVICE,))


@pytest.fixture
def fill(redis):
    with ExitStack() as filled:
        yield lambda: filled.enter_context(without_room(redis))


def test_reading_never_needs_a_write(site, clock, visitor, fill):
    league = visitor.post("/leagues", name="Office").location
    lobby, match = visitor.post("/table").location, visitor.post("/play").location
    finish(site, visitor.id)
    close(site, clock, date(2026, 12, 27))
    today = date(2026, 12, 28)
    moves = finish(site, "bo", today).moves
    games.save_first(site, today, visitor.id, None, Record(Kind.RANKED, moves))
    assert studying.has_finished(site, visitor.id, today)
    fill()
    pages = ["/", "/me", "/me/data", "/me/recovery", "/play", "/archive", "/friends", "/fairness", lobby, match]
    pages += [league, f"{league}/2026-12-25", f"{league}/members", f"/deal/{today}/leaderboard", "/preview.png"]
    pages += [DEAL, *(f"{DEAL}/{rest}" for rest in ("review", "review?trick=2", "leaderboard/week", "game.json"))]
    pages += ["/puzzles/themes", "/puzzles/mistakes", "/me/keep", "/me/devices", "/reminders", f"{league}/recap"]
    assert [path for path in pages if visitor.get(path).status_code != 200] == []
    assert "Winners of the week" in visitor.page(f"{league}/records").text
    assert visitor.rename("Ada").status_code == 503


def test_whatever_is_refused_with_nothing_is_lost_has_changed_nothing(site, visitor, new_visitor, fill):
    use_everything(site, visitor)
    friend = new_visitor()
    finish(site, friend.id)
    friendships.answer_link(site, visitor.id, TODAY, share_token(site, TODAY, friend.id))
    friend.post("/me/recovery")
    link = f"/recover/{recovery_token(site, friend.id)}"
    (league,), (table,) = leagues.leagues_of(site, visitor.id), history.unfinished(site, visitor.id)
    posts = [
        ("/me/delete", {}),
        ("/me/devices", {"device": "others"}),
        ("/me/devices", {"device": "device0"}),
        ("/me/recovery", {}),
        (link, {}),
        (link, {"join": "1"}),
        (f"/friends/{friendships.token_for(site, visitor.id, friend.id)}/remove", {}),
        (f"/leagues/{league.id}/leave", {}),
        (f"/table/{table.id}/leave", {}),
    ]
    fill()
    for path, fields in posts:
        before, answer = everything(site.redis), visitor.post(path, **fields)
        refused = "Nothing is lost" in answer.text and everything(site.redis) == before
        assert refused or answer.status_code == 303, path
    assert visitor.json()["result"]["score"] < 0
