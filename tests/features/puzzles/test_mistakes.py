import random
from datetime import timedelta
from itertools import count
from unittest.mock import Mock

import pytest

from daily.features.puzzles.service import mistakes, stock
from daily.features.puzzles.store import mistakes as store
from daily.features.puzzles.store.mistakes import load_all
from daily.features.puzzles.values import Mistake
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
    assert {new_visitor().get(f"/puzzles/mistakes/{one}").status_code for one in (name, "abc", "xyz")} == {404}


def test_a_full_queue_drops_the_solved_and_then_the_oldest_and_changes_no_other(site, clock, visitor, monkeypatch):
    chance, numbers, player = random.Random(0), count(), visitor.id
    puzzles = [stock.puzzle_named(site, heading.id) for heading in stock.starting_set().headings[:8]]
    monkeypatch.setattr(mistakes, "MOST_KEPT", 12)

    def of_a_game():
        mistake = Mistake.of(puzzle := chance.choice(puzzles), puzzle.line[0], site.now())
        return {f"{next(numbers) * 0x1F00C0FFEE % 16**10:010x}": mistake for _ in range(chance.randint(1, 4))}

    # Several games in one part, as packing leaves an earlier format's.
    site.redis.set(store.mistakes_key(player), store._pack(expected := of_a_game() | of_a_game() | of_a_game()))
    for _ in range(30):
        clock.advance(hours=chance.choice((0, 9)))
        name = chance.choice(sorted(expected))
        assert mistakes.mistake_named(site, player, name)[0] == expected[name]
        expected[name] = mistakes.note_try(site, player, name, expected[name], Mock(solved=chance.random() < 0.3))
        new, spare = of_a_game(), sorted(expected, key=lambda one: (not expected[one].solved, expected[one].due, one))
        mistakes.add(site, player, new)
        expected = {one: expected[one] for one in spare[len(new) - 12 :]} | new
        assert load_all(site, player) == expected
        due(site, visitor)
