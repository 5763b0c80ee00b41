from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from daily.features.nights.service.schedule import draw
from daily.features.nights.values import MOST_PLAYERS, ROUNDS


def play(rosters, couples=(), seed=0):
    rounds, luck = [], Random(seed)
    for people in rosters:
        rounds.append(tables := draw(people, couples, rounds, luck))
        assert sorted(filter(None, sum(tables, ()))) == sorted(people)
        assert len(tables) == -(-len(people) // 4)
    return rounds


def named(count):
    return [f"p{number}" for number in range(count)]


def partners(rounds):
    pairs = (frozenset(seats[side::2]) for tables in rounds for seats in tables for side in (0, 1))
    return Counter(pair for pair in pairs if pair != {None})


def opponents(rounds):
    pairs = ({seats[one], seats[other]} for tables in rounds for seats in tables for one in (0, 2) for other in (1, 3))
    return Counter(frozenset(pair) for pair in pairs if None not in pair)


def repeats(counts):
    return counts.total() - len(counts)


@pytest.mark.parametrize("size", range(3, MOST_PLAYERS + 1))
def test_every_size_has_as_few_repeats_and_bot_partners_as_its_numbers_allow(size):
    rounds = play([named(size)] * max(ROUNDS), seed=size)
    # With an odd number, a bot is one more partner to go round.
    fresh = size - 1 + size % 2
    for played in ROUNDS:
        met = partners(rounds[:played])
        assert max(met.values()) == -(-played // fresh)
        assert sum(count for pair, count in met.items() if None in pair) == played * (size % 2)
    assert not any(partners([one]) & partners([next_]) for one, next_ in pairwise(rounds))
    assert all(seats.count(None) < 3 for tables in rounds for seats in tables)
    forced = [max(0, opponents(rounds[:played]).total() - size * (size - 1) // 2) for played in ROUNDS]
    needless = [repeats(opponents(rounds[:played])) - least for played, least in zip(ROUNDS, forced, strict=True)]
    assert max(needless) <= (0 if size <= 4 or size > 16 else 8)
    assert size < 7 or needless[:3] == [0, 0, 0]


def test_two_people_are_partners_and_opponents_in_turn_unless_they_are_a_couple():
    ann, bo = two = named(2)
    assert partners(play([two] * 4)) == {frozenset(two): 2, frozenset([ann, None]): 2, frozenset([bo, None]): 2}
    assert partners(play([two] * 4, [(ann, bo)])) == {frozenset(two): 4}


@pytest.mark.parametrize("size", [3, 4, 7, 10, 17])
def test_couples_stay_together_and_the_others_still_change(size):
    couples = [("p0", "p1"), ("p2", "absent")] + [("p3", "p4")] * (size > 4)
    met = partners(play([named(size)] * 3, couples))
    assert [met.pop(frozenset(couple)) for couple in couples if "absent" not in couple] == [3] * (len(couples) - 1)
    assert repeats(met) == (2 if size <= 4 else 0)


@pytest.mark.parametrize("seed", range(10))
def test_arrivals_and_departures_bring_no_partner_back(seed):
    luck, everyone = Random(seed), named(9 + seed)
    rosters = [sorted(luck.sample(everyone, len(everyone) - luck.randrange(3))) for _ in range(4)]
    assert repeats(partners(play(rosters, seed=seed))) == 0


@pytest.mark.parametrize(("size", "late"), [(4, 1), (4, 2), (5, 1), (5, 2), (6, 1)])
def test_after_a_late_arrival_partners_stay_fresh_for_as_long_as_any_schedule_could_keep_them(size, late):
    def most_rounds(met, left):
        fresh = (pairs for pairs in every if left and met.isdisjoint(pairs))
        return max((1 + most_rounds(met | pairs, left - 1) for pairs in fresh), default=0)

    people = named(size + late)
    every = {frozenset()}
    for person in (seats := people + [None] * (len(people) % 2)):
        every = {
            pairs if person in set().union(*pairs) else pairs | {frozenset([person, other])}
            for pairs in every
            for other in seats
            if person in set().union(*pairs) or other not in {person}.union(*pairs)
        }
    for seed, before in product(range(2), (2, 3)):
        rounds = play([named(size)] * before + [people] * (max(ROUNDS) - before), seed=seed)
        possible = most_rounds(set(partners(rounds[:before])), max(ROUNDS) - before)
        assert repeats(partners(rounds[: before + possible])) == repeats(partners(rounds[:before]))
