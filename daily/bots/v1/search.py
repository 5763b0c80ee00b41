"""The search."""

from daily.bots.compiling import inner
from daily.bots.v1.machine import Numbers, Tables, lowest, scratch, size
from daily.bots.v1.manners import natural_card, sensible_cards
from daily.bots.v1.position import BIDS, GONE, PLAYED, POSITION_SIZE, TURN, copy_position, make_move, margin
from daily.bots.v1.sampling import WALK_SIZE, begin_walk, shuffle
from daily.bots.v1.thumb import thumb_move


@inner
def imagine(position: Numbers, hands: Numbers, move: int, tables: Tables, ending: Numbers) -> None:
    copy_position(position, ending)
    make_move(ending, move)
    while ending[PLAYED] < 52:
        make_move(ending, thumb_move(ending, hands[ending[TURN]] & ~ending[GONE]))


@inner
def search(position: Numbers, hand: int, tables: Tables, effort: int) -> int:
    usual = thumb_move(position, hand)
    if position[PLAYED] < 0:
        moves = (7 << usual >> 1) & 0x3FFE | (position[BIDS + (position[TURN] ^ 2)] != 0 and usual < 2)
    else:
        moves = sensible_cards(position, hand)
    best = lowest(moves)
    if size(moves) > 1:
        walk, ending, totals = scratch(WALK_SIZE), scratch(POSITION_SIZE), scratch(64)
        begin_walk(walk, position, hand, tables)
        totals[usual] = 20 * effort
        for _ in range(effort * size(hand) * 8):
            shuffle(walk, position, tables, size(hand))
            rest = moves
            while rest:
                move = lowest(rest)
                rest &= rest - 1
                imagine(position, walk, move, tables, ending)
                totals[move] += margin(ending, position[TURN] & 1)
        for move in range(64):
            if moves >> move & 1 and totals[move] > totals[best]:
                best = move
    return best if position[PLAYED] < 0 else natural_card(position, hand, best)
