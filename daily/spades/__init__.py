"""The rules of partnership Spades: pure, immutable, and with no dependency.

The names below are public. The modules behind them are internal.
"""

from daily.spades.cards import DECK, Card, Hand, Suit, cards, sorted_hand
from daily.spades.deal import Deal, shuffled_hands
from daily.spades.errors import BadNotation, Foul, IllegalMove, ImpossibleDeal, ImpossibleView, SpadesError
from daily.spades.match import TARGETS, Match
from daily.spades.moves import BIDS, BLIND, LOOK, NIL, Bid, Move, is_nil, parse_bid, parse_move
from daily.spades.notation import codes, move_to_json, view_from_json, view_to_json
from daily.spades.position import Position
from daily.spades.scoring import SideScore, match_winner, score_side
from daily.spades.seats import Seat
from daily.spades.tricks import Trick, playable
from daily.spades.view import View

__all__ = [
    "BIDS",
    "BLIND",
    "DECK",
    "LOOK",
    "NIL",
    "TARGETS",
    "BadNotation",
    "Bid",
    "Card",
    "Deal",
    "Foul",
    "Hand",
    "IllegalMove",
    "ImpossibleDeal",
    "ImpossibleView",
    "Match",
    "Move",
    "Position",
    "Seat",
    "SideScore",
    "SpadesError",
    "Suit",
    "Trick",
    "View",
    "cards",
    "codes",
    "is_nil",
    "match_winner",
    "move_to_json",
    "parse_bid",
    "parse_move",
    "playable",
    "score_side",
    "shuffled_hands",
    "sorted_hand",
    "view_from_json",
    "view_to_json",
]
