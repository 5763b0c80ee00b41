"""The moves that are worth a thought: the rest are ones that a partner would call blunders.

The prover's bound rests on `sensible_cards`. It may depend on the order of the live cards, the seat's own hand, the
bids and the tricks, but not on how they came about.
"""

from daily.bots.compiling import inlined, inner, shared
from daily.bots.v2.counting import TRICK, trick_count
from daily.bots.v2.game import (
    BEATS,
    BIDS,
    DECK,
    DREAD,
    HANDS,
    HOLDER,
    LED,
    LIVE,
    NEEDS,
    NIL_PASS,
    NILS,
    PLAYED,
    ROOM,
    TO_BID,
    TURN,
    distinct_cards,
    is_nil,
    legal_bids,
    tricks_left,
)
from daily.bots.v2.lanes import LANE, TRUMPS, lowest_of_each_suit, prefer, sure_trumps
from daily.bots.v2.words import Words, first, last, least, most, pick

ENDING = 3
"""With this many cards in hand or fewer, every layout of the rest can be listed."""


@inner
def sensible_bids(game: Words, reach: int) -> int:
    """The legal bids within ``reach`` of the hand's count and not below its certain tricks, and a Nil with a chance."""
    legal, hand, partner = legal_bids(game), game[HANDS + game[TURN]], game[BIDS + (game[TURN] ^ 2)]
    sure, room = sure_trumps(hand, game[DECK] & ~hand), 13 - most(partner, 0)
    counted = least((trick_count(hand, game[DECK]) + TRICK // 2) // TRICK, room)
    low, high = most(most(least(sure, room), counted - reach), 1), least(counted + reach, room)
    numbers = legal & (2 << high) - 1 & -1 << low
    nil = legal & (partner != 0) & (sure <= game[NIL_PASS])
    # Where the rules leave no number near the count, the lowest that they allow is the nearest.
    return prefer(prefer(numbers, (legal & -2) & -(legal & -2) & (2 << room) - 1) | nil, legal & -legal)


@inlined
def nearest_bid(bids: int, wanted: int) -> int:
    """Of the numbers among ``bids``, the lowest that is as high as wanted, or else the highest."""
    numbers = bids & -2
    return pick(numbers >> wanted, first(numbers & -1 << wanted), last(numbers))


@shared
def sensible_cards(game: Words) -> int:
    cards, seat, place = distinct_cards(game), game[TURN], game[PLAYED] & 3
    if place == 0 or cards & cards - 1 == 0:
        return cards
    winners, losers, holder = cards & game[BEATS], cards & ~game[BEATS], game[HOLDER]
    if is_nil(game, seat):
        return pick(losers & LANE << game[LED], losers & -losers, prefer(losers, cards))
    needs, left, cheapest = game[NEEDS + (seat & 1)], tricks_left(game), lowest_of_each_suit(winners)
    covering, early = is_nil(game, seat + 2), left > ENDING
    if is_nil(game, holder):
        if holder == seat ^ 2:
            cards = prefer(pick((place == 3) & early, cheapest, winners), cards)
        elif (needs <= 0) & (place == 3):
            cards = prefer(losers, cards)
        return cards
    # Far from the contract, or with no bags to fear, every trick is welcome and every high card worth keeping.
    hungry = (needs > 2) | (game[DREAD] + game[DREAD + 1] == 0) & (least(game[ROOM], game[ROOM + 1]) > least(left, 6))
    plain = (game[NILS] == 0) & (game[BIDS + seat] > 0)
    losers = pick(plain & hungry & early | covering & (left > 5), lowest_of_each_suit(losers), losers)
    winners = pick((place == 3) & (plain & (hungry | (needs > 1)) | covering & early), cheapest, winners)
    if (game[BIDS + holder] > 0) & (game[BIDS + seat] > 0) & early:
        if holder != seat ^ 2:
            return pick((place == 3) & plain & hungry & (left > 5), prefer(winners, losers), winners | losers)
        safe = (place == 3) | (game[LIVE] & ~game[HANDS + seat] & game[BEATS] & LANE << game[LED] == 0)
        if safe & ((needs > 2) | plain & (hungry | (needs > 1))):
            # Overtaking a partner to go after a Nil is a plan; trumping the partner's winner is not.
            return prefer(losers | pick(plain, 0, winners & ~TRUMPS), winners)
    return winners | losers


@inlined
def sensible_moves(game: Words) -> int:
    return sensible_bids(game, 2) if game[TO_BID] else sensible_cards(game)
