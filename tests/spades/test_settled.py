"""A seat is told that the score is settled only when it is, wherever the cards lie and whatever anybody plays."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from daily.coach import Decision, judge
from daily.spades import SEATINGS, IllegalMove
from daily.spades.settled import has_no_choice_left, is_settled
from tests.spades.games import any_rules, random_states

_EXHAUSTIVE = 3
"""From this many cards a hand. Longer endings are played at random down to it."""


def final_scores(deal, known):
    """Every seat tries every card, by the rules alone."""
    if deal.over:
        return {tuple((deal.points[side], deal.score(side).bags) for side in range(len(deal.scores)))}
    if (key := (frozenset(deal.plays), deal.trick, deal.taken, deal.spades_broken)) not in known:
        known[key] = set().union(*(final_scores(deal.after(card), known) for card in deal.legal))
    return known[key]


def lookalikes(deal, rng, swaps):
    """The deal, and others that look the same to the seat whose turn it is."""
    yield deal
    view = deal.view()
    unseen = [card for card in deal.rules.cards if card not in (*view.hand, *view.plays, *view.discarded)]
    for _ in range(swaps if len(unseen) > 1 else 0):
        one, other = rng.sample(unseen, 2)
        hands = [deal.seating.arranged({one: other, other: one}.get(c, c) for c in hand) for hand in deal.hands]
        with suppress(IllegalMove):
            if (twin := replace(deal, hands=tuple(hands)).rewound().after(*deal.moves)).view() == view:
                yield (deal := twin)


def late_in(deal, rng):
    while len(deal.view().hand) > _EXHAUSTIVE:
        deal = deal.after(rng.choice(deal.legal))
    return deal


def test_a_settled_score_is_the_same_in_exhaustive_play_of_every_lookalike():
    rng, found = random.Random(25), Counter()
    for seed in range(80):
        for deal in random_states(seed, any_rules(rng))[:-1]:
            if deal.plays and len(deal.view().hand) > 1 and is_settled(deal.view()):
                found.update([deal.rules.seating, deal.rules.must_beat, min(len(deal.view().hand), 4)])
                for twin in lookalikes(deal, rng, swaps=8 if len(deal.view().hand) == 2 else 2):
                    endings = {late_in(twin, rng) for _ in range(2)}
                    assert len(set().union(*(final_scores(ending, {}) for ending in endings))) == 1, twin
                break
    assert set(found) == {*SEATINGS, True, False, 2, 3, 4}


def ways_to_end(deal, seat, known):
    """Every way in which the others can play on, with its score. None if the seat's own cards can make a difference.

    Each of its choices must leave the others the same ways, card for card, with the same scores.
    """
    if deal.over:
        return frozenset([(deal.points, deal.taken)])
    if (key := (frozenset(deal.plays), deal.trick, deal.taken)) not in known:
        ways = {card: ways_to_end(deal.after(card), seat, known) for card in deal.legal}
        if deal.turn is seat:
            known[key] = ways[deal.legal[0]] if len(set(ways.values())) == 1 else None
        else:
            known[key] = None if None in ways.values() else frozenset(ways.items())
    return known[key]


def test_a_seat_with_no_choice_left_leaves_the_others_the_same_game_whatever_it_plays():
    rng, found, missed = random.Random(25), Counter(), 0
    for seed in range(60):
        for deal in random_states(seed, any_rules(rng))[-17:-1]:
            if not 1 < (cards := len(deal.view().hand)) <= (4 if deal.seating.size < 4 else _EXHAUSTIVE):
                continue
            if has_no_choice_left(deal.view()):
                found.update([deal.rules.seating, deal.rules.must_beat, cards])
                assert all(ways_to_end(twin, deal.turn, {}) for twin in lookalikes(deal, rng, swaps=2)), deal
            elif cards == 2:
                missed += ways_to_end(deal, deal.turn, {}) is None
    assert (set(found), missed > 20) == ({*SEATINGS, True, False, 2, 3, 4}, True)


def test_no_card_of_a_settled_ending_costs_anything():
    views = [deal.view() for seed in range(12) for deal in random_states(seed)[-17:-5]]
    settled = [view for view in views if (is_settled(view) or has_no_choice_left(view)) and len(view.legal) > 1]
    assert settled
    for view in settled:
        assert set(Decision(view, judge(view), view.legal[0]).costs.values()) == {0}
