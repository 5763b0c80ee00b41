"""The tables that the bots learn at: mostly standard rules, mostly among themselves, but with all sorts."""

import numpy as np

from daily.bots.compiling import inner
from daily.bots.v2 import game as g
from daily.bots.v2.game import GAME_SIZE
from daily.bots.v2.instinct import rate_bids, rate_cards
from daily.bots.v2.lanes import TRUMPS
from daily.bots.v2.medium import medium_move
from daily.bots.v2.sensible import sensible_moves
from daily.bots.v2.words import Words, count, first, last, least, most

# A company is a row of words. Its whims are fixed beforehand, so that two lines of a deal meet the same ones.
BY_THUMB = 0  # a bit for each seat that plays as Medium does
BIDS_BY_THUMB = 1  # the same for bids
TEMPERS = 2  # by seat: what it adds to its bid, or `GOES_BLIND`
SLIPS = 6  # a bit for each card of the deal that is played at random
LUCK = 7
COMPANY_SIZE = 8

GOES_BLIND = 9
DECKS = (0x1FFF_1FFF_1FFF_1FFF, 0x0FFF_0FFF_1FFF_7FFF, 0x0FFF_0FFF_0FFF_FFFF)


@inner
def below(limit: int) -> int:
    return int(np.random.random() * limit)


@inner
def chance(percent: float) -> bool:
    return bool(100 * np.random.random() < percent)


@inner
def nth(mask: int, place: int) -> int:
    for _ in range(place):
        mask &= mask - 1
    return first(mask)


@inner
def set_rules(game: Words, house: bool) -> None:
    for field in range(GAME_SIZE):
        game[field] = 0
    game[g.DECK], game[g.NIL_POINTS], game[g.BAG_LIMIT], game[g.DEALS_AFTER] = DECKS[0], 100, 10, -1
    if house:
        game[g.DECK] = DECKS[below(3)]
        game[g.BIDDING] = 1 + below(3) if chance(45) else g.FREE
        if game[g.BIDDING] in (g.FREE, g.SUICIDE) and chance(50):
            game[g.MINIMUM_BID] = 4 if chance(70) else below(7)
        game[g.NIL_POINTS] = 50 if chance(15) else 100
        game[g.NIL_PASS] = 1 + chance(65) if chance(30) else 0
        game[g.BAG_LIMIT] = 5 * below(2) if chance(25) else 10
        game[g.NIL_TRICKS_COUNT], game[g.TEN_FOR_200], game[g.FREE_LEADS] = chance(15), chance(25), chance(15)


@inner
def deal_cards(game: Words, freak: bool) -> None:
    """Deal, and begin the bidding. In a ``freak`` deal one seat is given many trumps."""
    cards, lucky = game[g.DECK], below(4)
    for step in range(4):
        hand, trumps = 0, 4 + below(10) if freak and step == 0 else 0
        for held in range(13):
            pool = cards & TRUMPS if held < trumps else cards
            card = 1 << nth(pool, below(count(pool)))
            hand, cards = hand | card, cards ^ card
        game[g.HANDS + (lucky + step) % 4] = hand
    game[g.DEALER] = below(4)
    g.begin(game)


@inner
def sit_down(game: Words, company: Words, strangers: float, house_rules: float) -> None:
    """Begin a random deal. The percentages are of seats that do not go by instinct alone, and of unusual tables."""
    set_rules(game, chance(house_rules))
    in_match = chance(55) and game[g.BAG_LIMIT] > 0
    for side in range(2):
        game[g.BAGS + side] = below(game[g.BAG_LIMIT]) if in_match or chance(20) else 0
        game[g.DREAD + side] = least(below(4), 2) if in_match else 0
    deal_cards(game, chance(0.6))
    company[BY_THUMB] = company[BIDS_BY_THUMB] = company[SLIPS] = 0
    company[LUCK] = below(1 << 50)
    for seat in range(4):
        stranger = chance(strangers)
        company[BY_THUMB] |= (stranger and chance(60)) << seat
        company[BIDS_BY_THUMB] |= (stranger and chance(80)) << seat
        company[TEMPERS + seat] = below(3) - 1 if stranger and chance(50) else 0
        if game[g.BIDDING] == g.FREE and chance(0.15 + 0.5 * game[g.NIL_PASS]):
            company[TEMPERS + seat] = GOES_BLIND
    for _ in range(below(2) + below(2) * chance(3 * strangers)):
        company[SLIPS] |= 1 << below(48)


@inner
def rate(game: Words, weights: Words, moves: int, ratings: Words) -> int:
    return rate_bids(game, weights, moves, ratings) if game[g.TO_BID] else rate_cards(game, weights, moves, ratings)


@inner
def goes_by_instinct(game: Words, company: Words) -> bool:
    seat = game[g.TURN]
    if game[g.TO_BID]:
        return company[BIDS_BY_THUMB] >> seat & 1 == 0 and company[TEMPERS + seat] == 0
    return (company[BY_THUMB] >> seat | company[SLIPS] >> game[g.PLAYED]) & 1 == 0


@inner
def company_move(game: Words, company: Words, weights: Words, ratings: Words) -> int:
    seat, bidding = game[g.TURN], game[g.TO_BID] > 0
    if not bidding and company[SLIPS] >> game[g.PLAYED] & 1:
        cards = g.distinct_cards(game)
        return nth(cards, (company[LUCK] >> game[g.PLAYED] % 40) % count(cards))
    if company[BIDS_BY_THUMB if bidding else BY_THUMB] >> seat & 1:
        move = medium_move(game)
    else:
        moves = sensible_moves(game)
        move = rate(game, weights, moves, ratings) if moves & moves - 1 else first(moves)
    if bidding and company[TEMPERS + seat]:
        legal = g.legal_bids(game)
        if company[TEMPERS + seat] == GOES_BLIND:
            return g.BLIND_NIL if legal & 1 and game[g.BIDS + (seat ^ 2)] != 0 else move
        if move:
            return most(least(move + company[TEMPERS + seat], last(legal)), first(legal & -2))
    return move


@inner
def finish(game: Words, company: Words, weights: Words, ratings: Words) -> None:
    while game[g.PLAYED] < 52:
        g.make_move(game, company_move(game, company, weights, ratings))
