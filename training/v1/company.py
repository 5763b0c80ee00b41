"""The company that the weights are fitted in: mixed, so that the bots rely on no one player's habits."""

from pathlib import Path

import numpy as np

from daily.bots.compiling import inner
from daily.bots.v1.beginner import beginner_move
from daily.bots.v1.counting import TRICK, nil_risk, trick_count
from daily.bots.v1.instinct import instinct_card, rate_bids
from daily.bots.v1.intrinsics import Numbers, Weights, lowest, size
from daily.bots.v1.position import BAGS, BIDS, GONE, PLAYED, TARGET, TURN, begin, legal_cards, make_move
from daily.bots.v1.rules_of_thumb import rule_of_thumb_move
from daily.bots.v1.vetoes import sensible_bids

INSTINCT, THUMB, BEGINNER = range(3)

# A table of players is an array, with four entries for each of these.
HANDS = 0
CARD_STYLES = 4
BID_STYLES = 8
OPTIMISM = 12  # in sixteenths of a trick
DARING = 16  # the greatest risk at which a player who counts bids Nil
TABLE_SIZE = 20

COUNTER = 3
"""A style of bidding only: the hand's count, with the player's own optimism and daring."""


@inner
def deal_cards(players: Numbers) -> None:
    players[HANDS : HANDS + 4] = 0
    for index in range(52):
        pick, seat = np.random.randint(0, 52 - index), 0
        while pick >= 13 - size(players[seat]):
            pick -= 13 - size(players[seat])
            seat += 1
        players[seat] |= 1 << (16 * (index // 13) + index % 13)


@inner
def sit_down(position: Numbers, players: Numbers) -> None:
    """Begin a random deal, alone or in a match, among random players."""
    deal_cards(players)
    for seat in range(4):
        luck = np.random.random()
        players[CARD_STYLES + seat] = INSTINCT if luck < 0.75 else THUMB if luck < 0.94 else BEGINNER
        players[BID_STYLES + seat] = INSTINCT if luck < 0.45 else COUNTER if luck < 0.94 else BEGINNER
        players[OPTIMISM + seat] = int(np.random.normal(5, 7))
        players[DARING + seat] = np.random.randint(6, 30)
    position[TARGET] = 500 * np.random.randint(0, 2)
    for side in range(2):
        position[BAGS + side] = np.random.randint(0, 10) if position[TARGET] or np.random.random() < 0.4 else 0
    begin(position, np.random.randint(0, 4))


@inner
def styled_move(position: Numbers, players: Numbers, weights: Weights, ratings: Numbers) -> int:
    seat, bidding = position[TURN], position[PLAYED] < 0
    hand = players[seat] & ~position[GONE]
    style = players[(BID_STYLES if bidding else CARD_STYLES) + seat]
    if style == INSTINCT:
        if bidding:
            return rate_bids(position, hand, weights, sensible_bids(position, hand), ratings)
        return instinct_card(position, hand, weights, ratings)
    if style == COUNTER:
        if position[BIDS + (seat ^ 2)] != 0 and nil_risk(hand) <= players[DARING + seat]:
            return 0
        return int(min(13, max(1, (trick_count(hand) + players[OPTIMISM + seat]) // TRICK)))
    return rule_of_thumb_move(position, hand) if style == THUMB else beginner_move(position, hand)


@inner
def random_card(position: Numbers, hand: int) -> int:
    cards = legal_cards(position, hand)
    for _ in range(np.random.randint(0, size(cards))):
        cards &= cards - 1
    return lowest(cards)


@inner
def finish(position: Numbers, players: Numbers, weights: Weights, ratings: Numbers) -> None:
    while position[PLAYED] < 52:
        make_move(position, styled_move(position, players, weights, ratings))


def save_weights(path: Path, name: str, values: np.ndarray) -> None:
    """Replace one table in the file, and keep the others."""
    weights = dict(np.load(path)) if path.exists() else {}
    weights[name] = np.rint(values).astype(np.int16)
    np.savez_compressed(path, **weights)
