"""A game together with how it came about, as one row of words that begins with the game.

Here a card keeps the number that it was dealt with, whereas the game's own lanes close up.
"""

from daily.bots.compiling import inner
from daily.bots.v2.game import (
    BEATS,
    DECK,
    GAME_SIZE,
    PLAYED,
    TO_BID,
    TO_PASS,
    TURN,
    is_nil,
    joined,
    legal_cards,
    make_bid,
    pass_cards,
    play_card,
)
from daily.bots.v2.lanes import TRUMPS, closed_up, opened_out
from daily.bots.v2.words import Words, count, first, last, pick

UNPLAYED = GAME_SIZE
HELD = UNPLAYED + 1  # by seat; none where the hand is not known
PASSED = HELD + 4  # the cards that the seat to move has given its partner, and that are still there
PLAYS = PASSED + 1
RECORD_SIZE = PLAYS + 52


@inner
def note_move(record: Words, move: int) -> None:
    seat = record[TURN]
    if record[TO_BID]:
        make_bid(record, move)
        return
    record[HELD + seat] &= ~(1 << move)
    if record[TO_PASS]:
        record[HELD + (seat ^ 2)] |= 1 << move
        record[PASSED] |= 1 << move
        pass_cards(record, 1 << move)
    else:
        record[PLAYS + record[PLAYED]] = move
        play_card(record, closed_up(move, record[UNPLAYED]))
        record[UNPLAYED] ^= 1 << move


@inner
def usual_card(record: Words, card: int) -> int:
    """The dealt number of the card that a person would play, out of those as good as this one of the game's.

    It is the lowest, but the highest when leading honours or shedding a card on Nil.
    """
    run = joined(record, legal_cards(record))
    top, bottom = last(~run & (1 << card) - 1) + 1, first(~run & -1 << card)
    high, low = opened_out(top, record[UNPLAYED]), opened_out(bottom, record[UNPLAYED])
    follows, trumps = record[PLAYED] & 3 > 0, count(record[DECK] & TRUMPS)
    if is_nil(record, record[TURN]):
        return pick(record[TO_PASS] | follows & ~record[BEATS] >> card & 1, high, low)
    jack = 3 + pick(card < 16, 2 * (trumps > 13) + 2 * (trumps > 15), 0)
    return pick((record[TO_PASS] | follows == 0) & (high & 15 <= jack), high, low)
