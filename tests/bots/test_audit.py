import random
from itertools import combinations

from daily.bots.arena.audit import better_card, margins_by_layout
from daily.spades import Deal, IllegalMove
from tests.spades.games import random_rules, random_states


def perfect_margin(deal, side):
    if deal.over:
        return deal.margin(side)
    return (max if deal.turn.side == side else min)(perfect_margin(deal.after(card), side) for card in deal.legal)


def layouts(deal):
    """Every deal that differs from this one only in where the unseen cards are, by the rules alone."""
    others = [deal.turn.after(step) for step in (1, 2, 3)]
    unseen = {card for seat in others for card in deal.held(seat)}
    for one in combinations(sorted(unseen), len(deal.held(others[0]))):
        for two in combinations(sorted(unseen - {*one}), len(deal.held(others[1]))):
            hands = list(deal.hands)
            for seat, held in zip(others, (one, two, unseen - {*one, *two}), strict=True):
                hands[seat] = [*set(deal.hands[seat]) - unseen, *held]
            try:
                yield Deal.start(hands, deal.dealer, rules=deal.rules).after(*deal.moves)
            except IllegalMove:
                continue


def test_the_audit_s_search_agrees_with_plain_enumeration_under_any_rules():
    compared = 0
    for seed in range(80):
        luck = random.Random(seed)
        rules = random_rules(luck)
        if rules.nil_pass or rules.bids_trumps:
            continue
        end = random_states(seed, rules)[-1]
        if any(bid == "blind" for bid in end.bids):
            continue
        deal = Deal.start(end.hands, end.dealer, rules=rules).after(*(move for move in end.moves if move != "look"))
        deal = deal.rewound(luck.choice([46, 47, 48, 49, 50, 51]))
        side = deal.turn.side
        plain = [[perfect_margin(each.after(card), side) for card in deal.legal] for each in layouts(deal)]
        assert sorted(margins_by_layout(deal.view(), list(deal.legal)).tolist()) == sorted(plain), seed
        compared += len({*map(tuple, plain)}) > 1
    assert compared >= 5


def test_a_card_is_dominated_only_if_it_is_never_better_and_much_worse_on_average():
    verdicts = set()
    for seed in range(60):
        end = random_states(seed)[-1]
        if "blind" in end.bids:
            continue
        deal = Deal.start(end.hands, end.dealer).after(*(move for move in end.moves if move != "look"))
        deal = deal.rewound(49 + seed % 3)
        if len(deal.legal) == 2:
            margins = [
                [perfect_margin(each.after(card), deal.turn.side) for card in deal.legal] for each in layouts(deal)
            ]
            for played, other in ((0, 1), (1, 0)):
                gains = [row[other] - row[played] for row in margins]
                never_better, costly = min(gains) >= 0, sum(gains) >= 30 * len(gains)
                expected = (deal.legal[other], sum(gains) / len(gains)) if never_better and costly else None
                assert better_card(deal.view(), deal.legal[played]) == expected
                verdicts.add((never_better, costly))
    assert verdicts >= {(True, True), (True, False), (False, False)}
