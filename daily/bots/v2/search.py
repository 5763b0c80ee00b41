"""The search: begin from the instinct's ratings, and play rival moves out on the same layouts while that pays.

A rating counts as some number of layouts already seen. A rival is dropped when what one more layout can be expected
to gain is less than the *price* of playing it out, so time goes to close calls with much at stake.
"""

from daily.bots.compiling import inlined, inner, spliced
from daily.bots.v2.counting import TRICK, trick_count
from daily.bots.v2.ending import undominated
from daily.bots.v2.game import (
    BEATS,
    DECK,
    GAME_SIZE,
    HANDS,
    HOLDER,
    LOOK,
    NEEDS,
    NILS,
    PLAYED,
    ROOM,
    TO_BID,
    TO_PASS,
    TURN,
    tricks_left,
)
from daily.bots.v2.instinct import POINT, play_out, rate_bids, rate_cards
from daily.bots.v2.sampling import WALK_SIZE, deal_out, lay_out, set_off, wander
from daily.bots.v2.sensible import ENDING
from daily.bots.v2.words import Words, blank, copy, count, first, least, most, pick
from daily.bots.v2.worth import UNIT, may_end_match, stake, worth

_CUSTOM = UNIT // 2
"""The head start of Medium's card, so that near-ties go to what a person would play."""
_MANNERS = 4 * UNIT
"""What overtaking a partner's winner must gain while tricks are needed, since it looks like a blunder."""
_NIL_CAUTION = 3 * UNIT
"""People cover a Nil less well than the instinct does."""
_LOOKING = 12 * UNIT
"""A player who looks can still make a bolder bid than the instinct's."""

_LEAST_ENDINGS = 24
"""Endings are quick to play out, and often turn on one layout in ten, which a few would miss."""

# The standings are a row of words, with a place for each move in the order of their numbers.
_MOVES = 0
_TOTALS = 16
_LEANS = 32
_RESULTS = 48
_SQUARES = 64  # for each two moves: the sum of the squares of their differences
_STANDINGS_SIZE = _SQUARES + 16 * 16


@inlined
def _may_swing(game: Words) -> bool:
    """Whether a contract, a Nil, a penalty or the match can still go either way."""
    left = tricks_left(game)
    contracts = (0 < game[NEEDS] <= left) | (0 < game[NEEDS + 1] <= left)
    return contracts | (game[NILS] != 0) | (least(game[ROOM], game[ROOM + 1]) <= left) | may_end_match(game)


@inner
def _is_strange(game: Words) -> bool:
    """The instinct knows nothing of the score, and has seen few freak hands."""
    return may_end_match(game) | (game[TO_BID] > 0) & (trick_count(game[HANDS + game[TURN]], game[DECK]) > 8 * TRICK)


@inner
def _trust(game: Words, strange: bool) -> int:
    """How many layouts the instinct's ratings are as good as."""
    hand = game[HANDS + game[TURN]]
    trust = pick(game[TO_BID], 130, pick(game[TO_PASS], 30, 1 + count(hand) ** 4 // 75))
    return pick(hand, pick(strange, 1 + trust // 6, trust), 2)


@inner
def _root(number: int) -> int:
    root = 0
    for bit in range(24, -1, -1):
        root |= ((root | 1 << bit) ** 2 <= number) << bit
    return root


@inner
def _leader(standings: Words, places: int) -> int:
    best = -1 << 62
    while places:
        best = most(best, standings[_TOTALS + first(places)] << 4 | first(places))
        places &= places - 1
    return best & 15


@inner
def _survivors(standings: Words, places: int, seen: int, trust: int, spread: int, price: int) -> int:
    """``spread`` is how far apart two moves are taken to end before any layout has shown it."""
    leader, weight = _leader(standings, places), trust + seen
    rest = places ^ 1 << leader
    while rest:
        place = first(rest)
        rest &= rest - 1
        squares = standings[_SQUARES + 16 * most(place, leader) + least(place, leader)]
        # In 16ths of a unit: how far the move is behind, and the standard error of that.
        behind = 16 * (standings[_TOTALS + leader] - standings[_TOTALS + place]) // weight
        error = _root(256 * (squares + 4 * spread * spread) // ((seen + 4) * weight)) + 1
        # A curve with heavier tails than the normal, since the instinct is now and then far out.
        remoteness = 16 + least(5 * behind * behind // (error * error), 4000)
        if error << 20 < price * weight * remoteness * remoteness:
            places ^= 1 << place
    return places


@spliced
def best_move(record: Words, weights: Words, moves: int, usual: int, price: int) -> int:
    """The best of two or more moves, of which Medium would make ``usual``."""
    standings, ratings, walk = blank(_STANDINGS_SIZE), blank(64), blank(WALK_SIZE)
    layout, ending, side = blank(GAME_SIZE), blank(GAME_SIZE), record[TURN] & 1
    bidding, strange, at_stake = record[TO_BID] > 0, _is_strange(record), stake(record, side, weights)
    best, trust = 0, _trust(record, strange)
    if record[HANDS + record[TURN]]:
        best = rate_bids(record, weights, moves, ratings) if bidding else rate_cards(record, weights, moves, ratings)
    furthest, rest = pick(strange, 12, 80) * UNIT, moves
    partners = (record[PLAYED] & 3 == 3) & (record[HOLDER] == record[TURN] ^ 2) & (record[NILS] == 0)
    rude = pick(partners & (record[NEEDS + side] > 1), record[BEATS], 0)
    for place in range(count(moves)):
        standings[_MOVES + place] = move = first(rest)
        rest &= rest - 1
        lean = pick(bidding, _LOOKING * (move == LOOK) - _NIL_CAUTION * (move == 0), _CUSTOM * (move == usual))
        lean -= _MANNERS * (rude >> move & 1)
        guess = most((ratings[move] - ratings[best]) * UNIT // POINT, -furthest)
        standings[_LEANS + place], standings[_TOTALS + place] = lean, trust * (guess + pick(bidding, 0, lean // 2))
    swings, left = _may_swing(record) | bidding, tricks_left(record)
    spread = UNIT * pick(swings, least(4 * left + 2, 35) * pick(record[NILS] | bidding, 2, 1), 8)
    places, seen, price = (1 << count(moves)) - 1, 0, price * (left + 3)
    copy(record, layout, GAME_SIZE)
    while True:
        if seen & 3 == 0 and seen >= pick(swings & (left <= ENDING), _LEAST_ENDINGS, 0):
            places = _survivors(standings, places, seen, trust, spread, price + price * seen // 256)
            if places & places - 1 == 0:
                break
        if seen == 0:
            lay_out(record, weights, walk, True)
            set_off(walk, weights)
        wander(walk, weights, 2)
        deal_out(record, walk, layout)
        for place in range(count(moves)):
            if places >> place & 1:
                copy(layout, ending, GAME_SIZE)
                play_out(ending, weights, standings[_MOVES + place], ratings)
                standings[_RESULTS + place] = result = worth(ending, side, at_stake, weights)
                standings[_TOTALS + place] += result + standings[_LEANS + place]
                for other in range(place):
                    standings[_SQUARES + 16 * place + other] += (result - standings[_RESULTS + other]) ** 2
        seen += 1
    best = standings[_MOVES + first(places)]
    if left > ENDING or not swings:
        return best
    if seen == 0:
        lay_out(record, weights, walk, False)
    return undominated(record, walk, best, moves ^ 1 << best)
