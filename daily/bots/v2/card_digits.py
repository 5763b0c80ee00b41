"""What the instinct is told when it plays or passes a card: only what its own seat knows."""

from daily.bots.compiling import inlined
from daily.bots.v2.game import (
    BEATS,
    BIDS,
    BLINDS,
    BROKEN,
    DOUBTS,
    DREAD,
    HANDS,
    HOLDER,
    LED,
    LIVE,
    NEEDS,
    NIL_POINTS,
    NIL_TRICKS_COUNT,
    NILS,
    PLAYED,
    ROOM,
    RUFFED,
    TAKEN,
    TEN_FOR_200,
    TO_PASS,
    TURN,
    is_nil,
    is_void,
    tricks_left,
)
from daily.bots.v2.lanes import LANE, TRUMPS
from daily.bots.v2.network import Digits, Inputs, Shape
from daily.bots.v2.words import Words, count, first, last, least, most, pick

CARDS = Shape()
PASSING = 12
CARD_NETWORKS = 13

# Digits that end in 1, 2 and 3 are about the seat on the left, the partner and the seat on the right.
_TABLE = {
    "left": 14,
    "place": 4,
    "holder": 4,
    "ruffed": 2,
    "trumps_led": 2,
    "threats": 5,
    "broken": 2,
    "ours": 7,
    "our_slack": 7,
    "theirs": 7,
    "their_slack": 7,
    "spare": 9,
    "we_need": 2,
    "they_need": 2,
    "our_room": 7,
    "our_dread": 3,
    "their_room": 7,
    "their_dread": 3,
    "our_stake": 6,
    "their_stake": 6,
    "owes0": 8,
    "owes1": 8,
    "owes2": 8,
    "owes3": 8,
    "nils": 8,
    "nil_stake": 4,
    "nil_counts": 2,
    "top_trumps": 32,
    "trumps": 7,
    "trumps_out": 11,
    "trumps1": 3,
    "trumps2": 3,
    "trumps3": 3,
}
TABLE = Inputs(
    CARDS,
    _TABLE,
    "left broken, holder ruffed trumps_led threats, ours our_slack, theirs their_slack, spare we_need they_need,"
    "our_room our_dread, their_room their_dread, owes0 owes2, owes1 owes3, top_trumps, trumps trumps_out,"
    "trumps1 trumps2 trumps3",
)
STAKES = Inputs(
    CARDS,
    _TABLE,
    "left, ours our_slack, theirs their_slack, our_room our_dread we_need, their_room their_dread they_need,"
    "our_stake their_stake, nils nil_stake, place nil_counts",
)
SIDE_SUIT = Inputs(CARDS, {"length": 5, "tops": 8, "out": 4, "bottoms": 8}, "length tops out, length bottoms")
SUIT = Inputs(
    CARDS,
    {
        "trump": 2,
        "length": 6,
        "out": 11,
        "tops": 32,
        "bottoms": 16,
        "holds1": 5,
        "holds2": 5,
        "holds3": 5,
        "ruffs1": 3,
        "ruffs2": 3,
        "ruffs3": 3,
    },
    "trump length out, trump tops, trump bottoms, holds1 holds2 holds3, ruffs1 ruffs2 ruffs3",
)
CARD = Inputs(
    CARDS,
    {
        "last": 2,
        "wins": 2,
        "trump": 2,
        "higher": 8,
        "lower": 7,
        "own_higher": 3,
        "own_lower": 4,
        "closest": 2,
        "run": 3,
        "gap_up": 4,
        "gap_down": 4,
        "higher1": 3,
        "higher2": 3,
        "higher3": 3,
        "lower1": 3,
        "lower2": 3,
        "lower3": 3,
    },
    "last wins trump higher, wins trump lower, wins trump closest own_higher own_lower, run gap_up gap_down,"
    "wins higher1 higher2 higher3, wins lower1 lower2 lower3",
)


@inlined
def nil_part(game: Words) -> int:
    """The part that the seat to move has in a standing Nil: none, against one, covering one, or its own."""
    return pick(is_nil(game, game[TURN]), 3, pick(is_nil(game, game[TURN] + 2), 2, game[NILS] != 0))


@inlined
def card_network(game: Words) -> int:
    """There is one for each part in a Nil when leading, following and out of the suit, and one for passing."""
    void = game[HANDS + game[TURN]] >> game[LED] & LANE == 0
    return pick(game[TO_PASS], PASSING, 3 * nil_part(game) + pick(game[PLAYED] & 3, 1 + void, 0))


@inlined
def owes(game: Words, seat: int) -> int:
    bid = game[BIDS + (seat & 3)]
    return pick(bid, least(most(bid - game[TAKEN + (seat & 3)] + 1, 0), 5), 6 + is_nil(game, seat))


@inlined
def _stake(game: Words, side: int) -> int:
    bid = game[BIDS + side] + game[BIDS + side + 2]
    return pick(game[TEN_FOR_200] & (bid >= 10), 5, least(most(bid - 1, 0) >> 1, 4))


@inlined
def _likely(game: Words, seat: int, lane: int) -> int:
    """The cards of a suit that another seat may well hold."""
    return (game[LIVE] & ~game[HANDS + game[TURN]] & ~game[DOUBTS + (seat & 3)]) >> lane & LANE


@inlined
def _trumps(game: Words, seat: int) -> int:
    return pick(is_void(game, seat, 0), 0, 1 + (_likely(game, seat, 0) != 0))


@inlined
def table_digits(game: Words) -> Digits:
    seat, place, left = game[TURN], game[PLAYED] & 3, tricks_left(game)
    side, hand = seat & 1, game[HANDS + seat]
    ours, theirs, out = most(game[NEEDS + side], 0), most(game[NEEDS + 1 - side], 0), game[LIVE] & ~hand
    return (
        left,
        place,
        pick(place, game[HOLDER] - seat & 3, 0) ^ pick((place == 3) & (game[HOLDER] == seat ^ 2), 2, 0),
        game[RUFFED],
        (place > 0) & (game[LED] == 0),
        pick(place == 3, 4, least(count(out & game[BEATS] & LANE << pick(game[RUFFED], 0, game[LED])), 3)),
        game[BROKEN],
        ours,
        most(left - ours + 1, 0),
        theirs,
        most(left - theirs + 1, 0),
        most(left - ours - theirs + 3, 0),
        ours > 0,
        theirs > 0,
        game[ROOM + side] - 1,
        game[DREAD + side],
        game[ROOM + 1 - side] - 1,
        game[DREAD + 1 - side],
        _stake(game, side),
        _stake(game, 1 - side),
        owes(game, seat),
        owes(game, seat + 1),
        owes(game, seat + 2),
        owes(game, seat + 3),
        game[NILS] * 17 >> seat + 1 & 7,
        (game[NIL_POINTS] < 100) + 2 * (game[BLINDS] & game[NILS] != 0),
        game[NIL_TRICKS_COUNT],
        hand & 31,
        count(hand & TRUMPS),
        count(out & TRUMPS),
        _trumps(game, seat + 1),
        _trumps(game, seat + 2),
        _trumps(game, seat + 3),
    )


@inlined
def side_suit_digits(game: Words, lane: int) -> Digits:
    held, live = game[HANDS + game[TURN]] >> lane & LANE, count(game[LIVE] >> lane & LANE)
    return count(held), held & 7, (live - count(held)) * 11 >> 5, held << 3 >> live


@inlined
def _holds(game: Words, seat: int, lane: int) -> int:
    return pick(is_void(game, seat, lane), 0, 1 + least(count(_likely(game, seat, lane)) + 1 >> 1, 3))


@inlined
def _ruffs(game: Words, seat: int, lane: int) -> int:
    """0 if the seat cannot trump this suit, 2 if it seems ready to, and otherwise 1."""
    return pick((lane > 0) & (_likely(game, seat, 0) != 0), 1 + (_likely(game, seat, lane) == 0), 0)


@inlined
def suit_digits(game: Words, lane: int) -> Digits:
    seat = game[TURN]
    held, live = game[HANDS + seat] >> lane & LANE, count(game[LIVE] >> lane & LANE)
    return (
        lane == 0,
        count(held) - 1,
        live - count(held),
        held & 31,
        held << 4 >> live,
        _holds(game, seat + 1, lane),
        _holds(game, seat + 2, lane),
        _holds(game, seat + 3, lane),
        _ruffs(game, seat + 1, lane),
        _ruffs(game, seat + 2, lane),
        _ruffs(game, seat + 3, lane),
    )


@inlined
def card_digits(game: Words, lane: int, rank: int) -> Digits:
    seat, above, below = game[TURN], (1 << rank) - 1, -2 << rank
    held, beats = game[HANDS + seat] >> lane & LANE, game[BEATS] >> lane & LANE
    out, wins = game[LIVE] >> lane & LANE & ~held, beats >> rank & 1
    one, two, three = _likely(game, seat + 1, lane), _likely(game, seat + 2, lane), _likely(game, seat + 3, lane)
    top, bottom = last(~held & above) + 1, first(~held & below) - 1
    higher, lower = held & (1 << top) - 1, held & -2 << bottom
    return (
        game[PLAYED] & 3 == 3,
        wins,
        lane == 0,
        count(out & above),
        count(out & below),
        count(higher),
        count(lower),
        held & pick(wins, below & beats, above & ~beats) == 0,
        bottom - top,
        pick(higher, least(top - last(higher) - 1, 3), 0),
        pick(lower, least(first(lower) - bottom - 1, 3), 0),
        count(one & above),
        count(two & above),
        count(three & above),
        count(one & below),
        count(two & below),
        count(three & below),
    )
