"""The compiled functions that Python calls. Each takes a record, as an array."""

from pathlib import Path

from daily.bots import endings
from daily.bots.compiling import cached_kernel, inner
from daily.bots.v2.easy import easy_move
from daily.bots.v2.game import (
    BIDS,
    BLIND_NIL,
    DECK,
    GAME_SIZE,
    HANDS,
    LOOK,
    PLAYED,
    TAKEN,
    TO_BID,
    TO_PASS,
    TURN,
    begin,
    is_void,
    legal_cards,
    margin,
    pass_cards,
)
from daily.bots.v2.instinct import play_out
from daily.bots.v2.lanes import all_closed_up, closed_up, suit_of
from daily.bots.v2.medium import medium_move
from daily.bots.v2.record import HELD, UNPLAYED, note_move, usual_card
from daily.bots.v2.sampling import WALK_SIZE, deal_out, lay_out, set_off, wander
from daily.bots.v2.search import best_move
from daily.bots.v2.sensible import sensible_bids, sensible_cards
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, count, first, pick
from daily.bots.v2.worth import may_end_match, outcome, weigh_bags
from daily.bots.version import Level

kernel = cached_kernel(Path(__file__).parent)

EASY, MEDIUM = -2, -1
PRICES = {Level.EASY: EASY, Level.MEDIUM: MEDIUM, Level.DAILY: 2000, Level.HARD: 150}
"""For the levels that search: the millionths of a point that imagining one more trick must be expected to gain."""

_STRIDE = 5  # long enough for one layout to say little of the next


@kernel
def replay(row: Numbers, all_weights: Numbers, moves: Numbers, passed: int) -> bool:
    """Make these bids and plays in a record that holds only the rules, the score and the hands as they are now.

    ``passed`` cards are passed between the two. False if no layout fits what the seat to move then knows.
    """
    record, weights = address(row), address(all_weights)
    weigh_bags(record, weights)
    begin(record)
    record[UNPLAYED], held = record[DECK], blank(4)
    copy(at(record, HELD), held, 4)
    for step in range(len(moves)):
        move = address(moves)[step]
        if step > 3 and (is_void(record, record[TURN], move) or not record[UNPLAYED] >> move & 1):
            return False
        note_move(record, move)
        for _ in range(pick(step == 3, passed, 0)):
            pass_cards(record, 0)
    for seat in range(4):
        record[HELD + seat], record[HANDS + seat] = held[seat], all_closed_up(held[seat], record[UNPLAYED])
    return record[PLAYED] == 52 or lay_out(record, weights, blank(WALK_SIZE), False)


@kernel
def step(row: Numbers, move: int) -> tuple[int, int, int]:
    """Make a move, if it is not -1. Gives the next seat, its hand, and its legal cards or at the end South's margin."""
    record = address(row)
    if move >= 0:
        note_move(record, move)
    hand, legal, lanes = record[HELD + record[TURN]], legal_cards(record), 0
    for lane in range(0, 64, 16):
        lanes |= pick(legal & suit_of(lane), suit_of(lane), 0)
    return record[TURN], hand, hand & lanes if hand else margin(record, 0)


@kernel
def decide(row: Numbers, all_weights: Numbers, price: int) -> int:
    """The move of `EASY`, of `MEDIUM`, or of a search at that price. It reads no hand but that of the seat to move."""
    record = address(row)
    if record[HANDS + record[TURN]] == 0:
        moves, move = pick(price > 0, 1 << BLIND_NIL, 0) | 1 << LOOK, LOOK
    else:
        reach = pick(may_end_match(record), 5, 2)
        moves = sensible_bids(record, reach) if record[TO_BID] else sensible_cards(record)
        move = easy_move(record) if price == EASY else medium_move(record)
    if price > 0:
        move = best_move(record, address(all_weights), moves, move, price) if count(moves) > 1 else first(moves)
    return move if record[TO_BID] else usual_card(record, move)


@inner
def note_ending(ending: Words, side: int, weights: Words, notes: Words) -> None:
    notes[endings.MARGIN], notes[endings.MATCH_CHANCE] = outcome(ending, side, weights)
    for seat in range(4):
        notes[endings.BIDS + seat], notes[endings.TAKEN + seat] = ending[BIDS + seat], ending[TAKEN + seat]


@kernel
def sample_endings(row: Numbers, all_weights: Numbers, moves: Numbers, skip: int, found: Numbers) -> None:
    """Fill ``found[move, layout, column]``. Each of the ``moves`` is a bid, a card, or a mask of cards to pass."""
    record, weights, layouts = address(row), address(all_weights), found.shape[1]
    walk, layout, ending, ratings = blank(WALK_SIZE), blank(GAME_SIZE), blank(GAME_SIZE), blank(64)
    copy(record, layout, GAME_SIZE)
    lay_out(record, weights, walk, True)
    set_off(walk, weights)
    wander(walk, weights, _STRIDE * skip)
    for number in range(layouts):
        wander(walk, weights, _STRIDE)
        deal_out(record, walk, layout)
        for place in range(len(moves)):
            copy(layout, ending, GAME_SIZE)
            move = address(moves)[place]
            if record[TO_PASS]:
                while move & move - 1:
                    pass_cards(ending, move & -move)
                    move &= move - 1
                move = first(move)
            play_out(ending, weights, pick(record[TO_BID], move, closed_up(move, record[UNPLAYED])), ratings)
            notes = at(address(found), (place * layouts + number) * endings.COLUMNS)
            note_ending(ending, record[TURN] & 1, weights, notes)
