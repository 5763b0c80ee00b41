import gzip
import random
from collections import Counter
from importlib.resources import files

import pytest

from daily.bots.reasons.choices import stand_ins
from daily.bots.registry import tracer
from daily.features.puzzles.service.stock import size, starting_set
from daily.features.puzzles.store.packed import pack_puzzle, unpack_puzzle
from daily.trainer import goals
from daily.trainer.answers import rechecked
from daily.trainer.puzzle import Attempt, Puzzle
from daily.trainer.themes import Theme


def sample(theme, count):
    names = [heading.id for heading in starting_set().headings if heading.theme is theme]
    return [(name, starting_set().stored[name]) for name in random.Random(theme).sample(names, count)]


def test_it_is_large_enough_in_every_theme_and_small_enough():
    counts = Counter(heading.theme for heading in starting_set().headings)
    assert len(starting_set().stored) == counts.total() >= 3000
    assert min(counts[theme] for theme in Theme) >= 150
    assert len(files("daily.trainer").joinpath("starting_set.jsonl.gz").read_bytes()) <= 1_000_000


@pytest.mark.parametrize("theme", Theme)
def test_a_solution_reaches_its_goal_and_any_move_that_is_not_listed_fails(theme):
    for name, stored in sample(theme, 4):
        puzzle = Puzzle.from_bytes(stored)
        assert (puzzle.id, puzzle.to_bytes()) == (name, stored)
        assert unpack_puzzle(pack_puzzle(puzzle)) == puzzle
        assert 1 <= len(puzzle.solution) <= 4
        solved, start = Attempt.of(puzzle, puzzle.solution), puzzle.deal.view()
        assert solved.solved
        assert not puzzle.goal or goals.outcome(start, puzzle.goal, solved.played_on())
        failed = {move for move in start.legal if Attempt.of(puzzle, [move]).solved is False}
        assert failed == {move for move, lowest in stand_ins(start).items() if lowest not in puzzle.right[0]} != set()


@pytest.mark.parametrize("theme", [Theme.SETTING, Theme.THROW_IN])
def test_the_highest_of_equal_cards_solves_it_as_the_lowest_does(theme):
    others = 0
    for _, stored in sample(theme, 12):
        attempt = Attempt.of(Puzzle.from_bytes(stored))
        while not attempt.over:
            equal = stand_ins(attempt.deal.view())
            highest = max(card for card in equal if equal[card] == equal[attempt.answer])
            others += highest != attempt.answer
            attempt = attempt.after(highest)
        assert attempt.solved
        assert goals.outcome(attempt.puzzle.deal.view(), attempt.puzzle.goal, attempt.played_on())
    assert others


@pytest.mark.parametrize("theme", [Theme.MAKING_NIL, Theme.BAGS, Theme.TRUMPS])
def test_an_answer_holds_on_other_layouts(theme):
    ((_, stored),) = sample(theme, 1)
    puzzle = Puzzle.from_bytes(stored)
    assert rechecked(puzzle.deal.view(), puzzle.goal, times=2) == set(puzzle.right[0])


def test_mining_by_a_seed_gives_the_same_puzzles_to_a_file_and_to_the_site(daily, site, redis_url, tmp_path):
    mine, file = ("mine", "--count", 2, "--seed", 7), tmp_path / "puzzles.gz"
    written = daily(*mine, "--output", file)
    assert "2/2" in written.stderr
    assert "Added 2" in daily(*mine, REDIS_URL=redis_url).stdout
    assert size(site) == len(starting_set().stored) + 2
    lines = gzip.decompress(file.read_bytes()).splitlines()
    assert sorted(lines) == sorted(unpack_puzzle(each).to_bytes() for each in site.redis.hvals("puzzles:{stock}:mined"))
    assert "File exists" in daily(*mine, "--output", file).stderr
    assert "more than --count" in daily(*mine, "--least", 1).stderr


def test_a_failed_attempt_explains_the_wrong_move_and_then_the_rest_of_the_solution():
    puzzles = (Puzzle.from_bytes(stored) for _, stored in sample(Theme.SETTING, 40))
    puzzle = next(each for each in puzzles if len(each.solution) > 1)
    wrong = next(move for move in puzzle.deal.legal if Attempt.of(puzzle, [move]).solved is False)
    steps = Attempt.of(puzzle, [wrong]).steps
    assert [step.answer for step in steps] == puzzle.solution
    assert [step.wrong for step in steps] == [wrong, *[None] * (len(steps) - 1)]
    assert [step[1:] for step in Attempt.of(puzzle, puzzle.solution).steps] == [
        (move, None) for move in puzzle.solution
    ]


def test_a_hard_puzzle_has_several_choices_and_instinct_fails_it():
    hard = [Puzzle.from_bytes(stored) for stored in list(starting_set().stored.values())[3100:]]
    assert len(hard) >= 60
    for puzzle in hard[::5]:
        view = puzzle.deal.view()
        by_instinct = tracer().play_outs(view, None, tracer().layouts(view, 1))
        (card,) = (card for card in view.legal if by_instinct.played(card)[0, 0])
        assert Attempt.of(puzzle, [card]).solved is False
        assert sum(len(set(stand_ins(deal.view()).values())) > 1 for deal, _ in puzzle.turns) >= 2
        assert goals.outcome(view, puzzle.goal, Attempt.of(puzzle, puzzle.solution).played_on())
