"""Whether a game could still beat a score, if every bot made whichever of its sensible moves suits South.

The real bots pick among those same moves, so "no" is final. Unlike their choice, the set depends only on the order of
the cards left and on the tricks taken, so here, and only here, lines may be merged.
"""

from daily.bots.compiling import inlined
from daily.bots.v2.game import (
    BROKEN,
    GAME_SIZE,
    HANDS,
    LIVE,
    NEEDS,
    NILS,
    PLAYED,
    TAKEN,
    TURN,
    distinct_cards,
    is_nil,
    play_card,
)
from daily.bots.v2.kernels import kernel
from daily.bots.v2.lanes import TOPS, sure_trumps
from daily.bots.v2.sampling import scrambled
from daily.bots.v2.sensible import sensible_cards
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, first, most

_ENTRIES = 1 << 19
MEMO_SIZE = 3 * _ENTRIES
_STACK_SIZE = 53 * GAME_SIZE

_UNKNOWN, _NO, _MAYBE = range(3)


@inlined
def _has_hope(game: Words, hopes: Words) -> bool:
    """Between tricks: whether the tricks taken and the sure trumps leave room for one of the ``hopes``."""
    sure, index = blank(2), 0
    for seat in range(4):
        hand, taken = game[HANDS + seat], game[TAKEN + seat]
        sure[seat & 1] = most(sure[seat & 1], sure_trumps(hand, game[HANDS + (seat ^ 1)] | game[HANDS + (seat ^ 3)]))
        index = 14 * index + (sure_trumps(hand, game[LIVE] & ~hand) if is_nil(game, seat) else taken)
    fewest, greatest = game[TAKEN] + game[TAKEN + 2] + sure[0], 13 - game[TAKEN + 1] - game[TAKEN + 3] - sure[1]
    return hopes[index] & (2 << greatest) - 1 & -1 << fewest != 0


@inlined
def _describe(game: Words, question: int, key: Words) -> int:
    """Write all that the answer depends on into ``key``, and give its place in the memo."""
    # Two bits for each card's owner, and one more just past the end of each suit.
    key[0], key[1] = game[HANDS + 1] | game[HANDS + 3] | game[LIVE] + TOPS, game[HANDS + 2] | game[HANDS + 3]
    tricks = (game[NEEDS] & 63) << 10 | (game[NEEDS + 1] & 63) << 4 | game[TAKEN] + game[TAKEN + 2]
    key[2] = (question << 23 | tricks << 7 | game[NILS] << 3 | game[TURN] << 1 | game[BROKEN]) << 2
    return 3 * (scrambled(scrambled(key[0] ^ key[2] << 13) ^ key[1]) & _ENTRIES - 1)


@inlined
def _note(entry: Words, key: Words, answer: int) -> None:
    entry[0], entry[1], entry[2] = key[0], key[1], key[2] | answer


@kernel
def may_beat(row: Numbers, hopes: Numbers, question: int, all_memo: Numbers, patience: int) -> tuple[bool, int]:
    """False if no ending is among the ``hopes``; True if one is, or ``patience`` runs out. Also the cards tried.

    ``question`` is a number that changes whenever the hopes or the bids do.
    """
    stack, untried, places, keys, memo = blank(_STACK_SIZE), blank(53), blank(53), blank(159), address(all_memo)
    copy(address(row), stack, GAME_SIZE)
    depth = tried = 0
    while tried <= patience:
        game, answer = at(stack, depth * GAME_SIZE), _UNKNOWN
        places[depth], untried[depth] = -1, 0
        if game[PLAYED] & 3 == 0:
            if not _has_hope(game, address(hopes)):
                answer = _NO
            elif game[PLAYED] == 52:
                answer = _MAYBE
            else:
                key = at(keys, 3 * depth)
                places[depth] = place = _describe(game, question, key)
                # The whole key is compared: a proof cannot rest on a hash.
                if memo[place] == key[0] and memo[place + 1] == key[1] and memo[place + 2] & -4 == key[2]:
                    answer = memo[place + 2] & 3
        if answer == _MAYBE:
            for above in range(depth):
                if places[above] >= 0:
                    _note(at(memo, places[above]), at(keys, 3 * above), _MAYBE)
            break
        if answer == _UNKNOWN:
            untried[depth] = sensible_cards(game) if game[TURN] else distinct_cards(game)
        while not untried[depth]:
            if places[depth] >= 0:
                _note(at(memo, places[depth]), at(keys, 3 * depth), _NO)
            if depth == 0:
                return False, tried
            depth -= 1
        after = at(stack, (depth + 1) * GAME_SIZE)
        copy(at(stack, depth * GAME_SIZE), after, GAME_SIZE)
        play_card(after, first(untried[depth]))
        untried[depth] &= untried[depth] - 1
        depth, tried = depth + 1, tried + 1
    return True, tried
