from datetime import date

import pytest

from daily.features.games import service as studying
from daily.features.games import store as games
from daily.features.games.store import Kind, Record
from daily.storage.connection import primaries
from tests.playing import close, finish

DEAL = "/deal/2026-12-25"


@pytest.fixture
def fill(redis):
    def limit(size):
        for server in primaries(redis):
            server.config_set("maxmemory", size)

    yield lambda: limit(1)
    limit(0)


def test_reading_never_needs_a_write(site, clock, visitor, fill):
    league = visitor.post("/leagues", name="Office").location
    lobby, match = visitor.post("/table").location, visitor.post("/play").location
    finish(site, visitor.id)
    close(site, clock, date(2026, 12, 27))
    today = date(2026, 12, 28)
    moves = finish(site, "bo", today).moves
    games.save_first(site.redis, today, visitor.id, None, Record(Kind.RANKED, moves))
    assert studying.has_finished(site, visitor.id, today)
    fill()
    pages = ["/", "/me", "/me/data", "/me/recovery", "/play", "/archive", "/leagues", "/fairness", lobby, match]
    pages += [league, f"{league}/2026-12-25", f"{league}/members", f"/deal/{today}/leaderboard", "/preview.png"]
    pages += [DEAL, *(f"{DEAL}/{rest}" for rest in ("review", "review?trick=2", "leaderboard/week", "game.json"))]
    pages += ["/puzzles/themes", "/puzzles/mistakes", "/me/keep", "/me/devices", "/reminders", f"{league}/recap"]
    assert [path for path in pages if visitor.get(path).status_code != 200] == []
    assert "Winners of the week" in visitor.page(f"{league}/records").text
    assert visitor.rename("Ada").status_code == 503
