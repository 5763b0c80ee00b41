"""What the instinct is told when it bids."""

from daily.bots.compiling import inlined, inner
from daily.bots.v2.counting import TRICK, nil_risk, trick_count
from daily.bots.v2.game import (
    BIDDING,
    BIDS,
    DECK,
    DREAD,
    HANDS,
    MINIMUM_BID,
    NEEDS,
    NIL_PASS,
    NIL_POINTS,
    NIL_TRICKS_COUNT,
    NILS,
    ROOM,
    TEN_FOR_200,
    TO_BID,
    TURN,
)
from daily.bots.v2.lanes import LANE, TRUMPS
from daily.bots.v2.network import Digits, Inputs, Shape
from daily.bots.v2.words import Words, count, last, least, most, pick

BIDDER = Shape()

HOLDING_DIGITS = {"trump": 2, "length": 9, "tops": 32, "short": 5, "lowest": 13, "second": 7, "third": 7}
HOLDING_GROUPS = "trump length tops, trump short lowest, trump second third"
HOLDING = Inputs(BIDDER, HOLDING_DIGITS, HOLDING_GROUPS)
AUCTION = Inputs(
    BIDDER,
    {
        "to_bid": 4,
        "bid1": 11,
        "bid2": 11,
        "bid3": 11,
        "tricks": 40,
        "risk": 24,
        "trumps": 9,
        "deck": 4,
        "our_room": 8,
        "our_dread": 3,
        "their_room": 8,
        "their_dread": 3,
        "bidding": 4,
        "minimum": 7,
        "passes": 3,
    },
    "to_bid bidding, bid1 bid3, bid2 to_bid, tricks, risk passes, trumps deck, our_room our_dread,"
    "their_room their_dread, minimum to_bid",
)
_BID = {
    "bid": 14,
    "nil": 2,
    "stretch": 26,
    "table": 18,
    "to_bid": 4,
    "contract": 14,
    "ten_for_200": 2,
    "risk": 24,
    "passes": 3,
    "cheap_nil": 2,
    "nil_counts": 2,
    "nils": 3,
    "our_dread": 3,
    "their_dread": 3,
}
BID = Inputs(BIDDER, _BID, "bid, stretch, nil table to_bid, nil contract ten_for_200, nil risk, nil nils passes")
BID_STAKES = Inputs(
    BIDDER, _BID, "bid, nil contract ten_for_200, nil cheap_nil nil_counts passes, nil our_dread their_dread nils"
)


@inlined
def holding_digits(hand: int, deck: int, lane: int) -> Digits:
    """One suit as it was dealt. Its three lowest cards are given by how many are lower still."""
    held, bottom = hand >> lane & LANE, count(deck >> lane & LANE) - 1
    lowest = last(held)
    rest = held & ~(1 << (lowest & 15))
    second = last(rest)
    third = last(rest & ~(1 << (second & 15)))
    return (
        lane == 0,
        count(held),
        held & 31,
        count(held),
        pick(held, bottom - lowest, 0),
        pick(second < 0, 0, most(bottom - second >> 1, 1)),
        pick(third < 0, 0, most(bottom - third >> 1, 1)),
    )


@inner
def size_up(game: Words) -> tuple[int, int]:
    """The hand's count, and its risk for a Nil on a scale that is finest where it matters."""
    hand = game[HANDS + game[TURN]]
    risk = nil_risk(hand, game[DECK])
    return trick_count(hand, game[DECK]), least(risk >> 1, 13 + (risk >> 3))


@inlined
def auction_digits(game: Words, tricks: int, risk: int) -> Digits:
    seat, side = game[TURN], game[TURN] & 1
    return (
        game[TO_BID] - 1,
        game[BIDS + (seat + 1 & 3)] + 1,
        game[BIDS + (seat ^ 2)] + 1,
        game[BIDS + (seat + 3 & 3)] + 1,
        tricks // 3,
        risk,
        count(game[HANDS + seat] & TRUMPS),
        count(game[DECK] & TRUMPS) - 13,
        game[ROOM + side] - 1,
        game[DREAD + side],
        game[ROOM + 1 - side] - 1,
        game[DREAD + 1 - side],
        game[BIDDING],
        game[MINIMUM_BID],
        game[NIL_PASS],
    )


@inlined
def bid_digits(game: Words, tricks: int, risk: int, bid: int) -> Digits:
    side, waiting = game[TURN] & 1, game[TO_BID] - 1
    return (
        bid,
        bid == 0,
        pick(bid, 1 + most(TRICK * bid - tricks + 36, 0) // 3, 0),
        game[NEEDS] + game[NEEDS + 1] + bid + 2 * waiting,
        waiting,
        game[NEEDS + side] + bid,
        game[TEN_FOR_200],
        risk,
        game[NIL_PASS],
        game[NIL_POINTS] < 100,
        game[NIL_TRICKS_COUNT],
        pick(game[NILS] >> side & 5, 2, game[NILS] != 0),
        game[DREAD + side],
        game[DREAD + 1 - side],
    )
