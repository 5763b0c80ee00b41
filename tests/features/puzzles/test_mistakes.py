from datetime import timedelta

import pytest

from daily.features.puzzles.service import mistakes
from daily.features.puzzles.store.mistakes import load_all
from tests.playing import finish
from tests.puzzles import wrong_move

REVIEW = "/deal/2026-12-25/review"


@pytest.fixture
def name(site, visitor):
    """Of a mistake: at least the bid of 13 is one."""
    finish(site, visitor.id, bid=13)
    assert "None to retry now" in visitor.page("/puzzles/mistakes").text
    visitor.page(REVIEW)
    return visitor.get("/puzzles/mistakes").location.rpartition("/")[2]


def due(site, visitor):
    names = [name for name, each in load_all(site, visitor.id).items() if not each.solved and each.due <= site.now()]
    assert mistakes.queue_of(site, visitor.id)[:2] == (len(names), "".join(names[:1]))
    return names


def test_a_mistake_returns_later_each_time_until_it_is_solved(site, clock, visitor, name):
    path, (_, puzzle) = f"/puzzles/mistakes/{name}", mistakes.mistake_named(site, visitor.id, name)
    assert "Can you find better?" in visitor.page(path).text
    for days in (1, 3, 7):
        assert "comes back on" in visitor.page(visitor.move(wrong_move(puzzle), path).location).text
        # Repeating the answer that has just been shown is not solving it.
        visitor.move(puzzle.solution[0], path)
        clock.advance(days=days, seconds=-1)
        assert name not in due(site, visitor)
        assert mistakes.queue_of(site, visitor.id)[2:4] == (1, site.now() + timedelta(seconds=1))
        clock.advance(seconds=1)
        assert name in due(site, visitor)
    assert "Solved" in visitor.page(visitor.move(puzzle.solution[0], path).location).text
    visitor.page(REVIEW)
    queue = mistakes.queue_of(site, visitor.id)
    assert (name in due(site, visitor), queue.later, queue.solved) == (False, 0, 1)
    assert visitor.json("/me/data")["puzzle_rating"] is None


def test_nobody_else_can_open_it(new_visitor, name):
    assert new_visitor().get(f"/puzzles/mistakes/{name}").status_code == 404


def test_a_full_queue_makes_room(site, visitor, name, monkeypatch):
    kept = len(due(site, visitor))
    monkeypatch.setattr(mistakes, "MOST_KEPT", kept)
    mistakes.add(site, visitor.id, {"0123456789": mistakes.mistake_named(site, visitor.id, name)[0]})
    assert (len(due(site, visitor)), "0123456789" in due(site, visitor)) == (kept, True)
