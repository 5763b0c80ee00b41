"""Quick games of a simulated field, as in `daily.bots.field`, against bots that go by instinct alone."""

from daily.bots.compiling import inlined
from daily.bots.field import BREADTH, RECORD_SIZE, SLIPS
from daily.bots.v2.game import GAME_SIZE, HANDS, PLAYED, TO_BID, TURN, legal_cards, make_move
from daily.bots.v2.instinct import POINT, rate_bids, rate_cards
from daily.bots.v2.kernels import kernel, note_ending
from daily.bots.v2.lanes import TRUMPS
from daily.bots.v2.medium import medium_move
from daily.bots.v2.sampling import scrambled
from daily.bots.v2.sensible import sensible_bids, sensible_cards
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, count, first, last, least, most

_EARLY_CARDS = 32
_WHIMS = 14


@inlined
def _player_move(game: Words, whims: Words, record: Words) -> int:
    move = usual = medium_move(game)
    if game[TO_BID]:
        might_try_nil = (count(game[HANDS] & TRUMPS) <= 3) & (game[HANDS] & 3 == 0)
        move = least(most(usual + whims[0], (usual > 0) & (not might_try_nil)), 13)
    else:
        legal, whim = legal_cards(game), whims[1 + (game[PLAYED] >> 2)]
        if game[PLAYED] < _EARLY_CARDS:
            record[BREADTH] *= count(legal)
        if whim >= 0:
            for _ in range(whim * count(legal) >> 8):
                legal ^= 1 << last(legal)
            move = last(legal)
    record[SLIPS] += move != usual
    return move


@inlined
def _wavering_card(game: Words, weights: Words, ratings: Words) -> int:
    """The instinct's card or, now and then, a close second: a search settles close calls by luck too."""
    cards = sensible_cards(game)
    if count(cards) == 1:
        return first(cards)
    card = rate_cards(game, weights, cards, ratings)
    if scrambled(game[HANDS + game[TURN]] + game[PLAYED]) & 3:
        return card
    rivals, best = cards ^ 1 << card, ratings[card] - POINT << 6 | card
    while rivals:
        best = most(best, ratings[first(rivals)] << 6 | first(rivals))
        rivals &= rivals - 1
    return best & 63


@kernel
def play_quickly(start: Numbers, players: Numbers, all_weights: Numbers, records: Numbers) -> None:
    """Fill a zeroed record for each player."""
    game, ratings, weights = blank(GAME_SIZE), blank(64), address(all_weights)
    for player in range(len(records)):
        record = at(address(records), player * RECORD_SIZE)
        record[BREADTH] = 1
        copy(address(start), game, GAME_SIZE)
        while game[PLAYED] < 52:
            if game[TURN] == 0:
                move = _player_move(game, at(address(players), player * _WHIMS), record)
            elif game[TO_BID]:
                move = rate_bids(game, weights, sensible_bids(game, 2), ratings)
            else:
                move = _wavering_card(game, weights, ratings)
            make_move(game, move)
        note_ending(game, 0, weights, record)
