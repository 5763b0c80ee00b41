"""Who sits with whom in the next round.

Among a few, every way to pair them is tried, and each pair then looks for the opponents that it has met least. Among
many, one search does both.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, permutations
from random import Random

from daily.features.nights.values import ROUNDS, Seats

_Pair = tuple[str | None, str | None]

# Costs of a seating. Each outweighs any number of those after it. Meeting an opponent again costs 1.
_SAME_PARTNER = 1_000_000
_PARTNER_TWICE_RUNNING = 30_000
_ALONE_WITH_BOTS = 1000
_STEPS = 6000
_MANY = 12
"""With this many, five rounds always leave fresh partners for a sixth (Dirac's theorem), so no search looks ahead."""


def draw(
    people: Sequence[str], couples: Sequence[tuple[str, str]], earlier: Sequence[Sequence[Seats]], luck: Random
) -> list[Seats]:
    """The fewest tables that hold the people. Bots are partners of each other, but for one if the number is odd."""
    kept: list[_Pair] = [couple for couple in couples if set(couple) <= set(people)]
    singles: list[str | None] = [person for person in people if person not in chain(*kept)]
    costs = _Costs(earlier)
    if len(people) == len(singles) == 2 and len(earlier) % 2:
        # Two who were always partners could only tie.
        return [(*singles, None, None)]
    singles += [None] * (len(singles) % 2)
    bots: list[_Pair] = [(None, None)] * ((len(kept) + len(singles) // 2) % 2)
    luck.shuffle(singles)
    if len(singles) >= _MANY:
        pairs = list(zip(singles[::2], singles[1::2], strict=True))
        found = [_improved(pairs + kept + bots, len(pairs), costs, _STEPS, luck)]
    else:
        steps = 2 * (len(people) // 2 + 1) ** 2
        tried = _best_pairings(singles, costs, max(ROUNDS) - len(earlier) - 1, _STEPS // steps, luck)
        found = [_improved(pairs + kept + bots, 0, costs, steps, luck) for pairs in tried]
    tables = min(found, key=lambda tables: sum(costs.of_table(*table) for table in tables))
    return [(one[0], other[0], one[1], other[1]) for one, other in tables]


class _Costs:
    def __init__(self, earlier: Sequence[Sequence[Seats]]) -> None:
        self._partners, self._opponents = Counter[_Pair](), Counter[_Pair]()
        for number, tables in enumerate(earlier, 1):
            for seats in tables:
                for one, other in permutations(range(4), 2):
                    if (pair := (seats[one], seats[other])) == (None, None):
                        continue
                    if one % 2 == other % 2:
                        self._partners[pair] += _SAME_PARTNER + _PARTNER_TWICE_RUNNING * (number == len(earlier))
                    else:
                        self._opponents[pair] += 1

    def of_pair(self, pair: _Pair) -> int:
        return self._partners.get(pair, 0)

    def of_table(self, one: _Pair, other: _Pair) -> int:
        met = sum([self._opponents.get((person, opponent), 0) for person in one for opponent in other])
        return self.of_pair(one) + self.of_pair(other) + met + _ALONE_WITH_BOTS * ((*one, *other).count(None) == 3)


def _best_pairings(singles: list[str | None], costs: _Costs, later: int, most: int, luck: Random) -> list[list[_Pair]]:
    """Some of those with the fewest repeats, which leave fresh partners for as many ``later`` rounds as any do."""

    def leaves_fresh_partners(taken: list[_Pair], rounds: int) -> bool:
        fresh = _pairings(singles, lambda pair: not costs.of_pair(pair) and pair not in taken)
        return not rounds or any(leaves_fresh_partners(taken + pairs, rounds - 1) for pairs in fresh)

    priced = [(sum(map(costs.of_pair, pairs)), pairs) for pairs in _pairings(singles, lambda _: True)]
    least = min(cost for cost, _ in priced)
    best = [pairs for cost, pairs in priced if cost == least]
    luck.shuffle(best)
    unmet = min((sum(not costs.of_pair((one, other)) for other in singles) - 1 for one in singles), default=0)
    for rounds in range(min(later, unmet - 1), 0, -1):
        if found := list(islice((pairs for pairs in best if leaves_fresh_partners(pairs, rounds)), most)):
            return found
    return best[:most]


def _pairings(singles: list[str | None], allowed: Callable[[_Pair], bool]) -> Iterator[list[_Pair]]:
    if not singles:
        yield []
    for at in range(1, len(singles)):
        if allowed(pair := (singles[0], singles[at])):
            yield from ([pair, *rest] for rest in _pairings(singles[1:at] + singles[at + 1 :], allowed))


def _improved(pairs: list[_Pair], mixed: int, costs: _Costs, steps: int, luck: Random) -> list[tuple[_Pair, _Pair]]:
    """Pairs change places, and the first ``mixed`` of them exchange partners, wherever that is no worse."""
    place_of = luck.sample(range(len(pairs)), len(pairs))
    at = {place: pairs[pair] for pair, place in enumerate(place_of)}

    def cost(*places: int) -> int:
        return sum([costs.of_table(at[first], at[first + 1]) for first in {place - place % 2 for place in places}])

    total = cost(*at)
    for _ in range(steps):
        if not total:
            break
        one, other = luck.sample(range(len(pairs)), 2)
        here, there = place_of[one], place_of[other]
        before, ours, theirs = cost(here, there), at[here], at[there]
        if exchange := max(one, other) < mixed and luck.random() < 0.7:
            (stays, goes), (comes, left) = ours[:: luck.choice((1, -1))], theirs
            at[here], at[there] = (stays, comes), (left, goes)
        else:
            at[here], at[there] = theirs, ours
        if (after := cost(here, there)) > before:
            at[here], at[there] = ours, theirs
            continue
        total += after - before
        if not exchange:
            place_of[one], place_of[other] = there, here
    return [(at[first], at[first + 1]) for first in range(0, len(pairs), 2)]
