"""Quick games of simulated players, as in `daily.bots.field`. The instinct stands in for every level that searches."""

from daily.bots import field
from daily.bots.compiling import inlined, inner
from daily.bots.v2.easy import easy_move
from daily.bots.v2.game import HANDS, PLAYED, TO_BID, TURN, distinct_cards, legal_cards
from daily.bots.v2.instinct import POINT, rate_bids, rate_cards
from daily.bots.v2.kernels import kernel, note_ending
from daily.bots.v2.lanes import opened_out
from daily.bots.v2.medium import medium_move
from daily.bots.v2.record import RECORD_SIZE, UNPLAYED, note_move
from daily.bots.v2.sampling import scrambled
from daily.bots.v2.sensible import sensible_bids, sensible_cards
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, count, first, last, least, most, pick


@inner
def _wavering_move(game: Words, weights: Words, ratings: Words, player: int) -> int:
    """The instinct's move or, half the time, a close second: a search settles close calls by luck too."""
    moves = sensible_bids(game, 2) if game[TO_BID] else sensible_cards(game)
    if count(moves) == 1:
        return first(moves)
    move = rate_bids(game, weights, moves, ratings) if game[TO_BID] else rate_cards(game, weights, moves, ratings)
    rivals = pick(scrambled(game[HANDS + game[TURN]] + (player << 8) + game[PLAYED]) & 1, moves ^ 1 << move, 0)
    best = ratings[move] - POINT << 6 | move
    while rivals:
        best = most(best, ratings[first(rivals)] << 6 | first(rivals))
        rivals &= rivals - 1
    return best & 63


@inlined
def _slip(game: Words, luck: int) -> int:
    legal = legal_cards(game)
    for _ in range(luck * count(legal) >> 8):
        legal ^= 1 << last(legal)
    return last(legal)


@kernel
def play_quickly(start: Numbers, players: Numbers, all_weights: Numbers, found: Numbers) -> None:
    """Fill a zeroed row of ``found`` for each player."""
    record, ratings, weights = blank(RECORD_SIZE), blank(64), address(all_weights)
    for number in range(len(found)):
        player, notes = at(address(players), number * field.PLAYER_SIZE), at(address(found), number * field.RECORD_SIZE)
        notes[field.BREADTH] = 1
        copy(address(start), record, RECORD_SIZE)
        while record[PLAYED] < 52:
            south, trick = record[TURN] == 0, record[PLAYED] >> 2
            who = pick(south, player[pick(record[TO_BID], field.BIDDER, field.CARDS + trick)], field.DAILY)
            if who >= 0:
                move = _slip(record, who)
            elif who == field.EASY:
                move = easy_move(record)
            elif who == field.MEDIUM:
                move = medium_move(record)
            else:
                move = _wavering_move(record, weights, ratings, number)
            if record[TO_BID]:
                note_move(record, pick(south & (move > 0), least(most(move + player[field.BID_CHANGE], 1), 13), move))
            else:
                notes[field.BREADTH] *= pick(south & (trick < field.EARLY_TRICKS), count(distinct_cards(record)), 1)
                note_move(record, opened_out(move, record[UNPLAYED]))
        note_ending(record, 0, weights, notes)
