"""Version 1 of the daily bot, kernels and tables. Internal to the product, and frozen: its moves must never change.

Today's Medium and Hard run on it too. To improve them, copy this package to ``v2`` and change the copy.

For compiled callers, a seat's knowledge is a *position* (see `position`) and its *hand* (see `masks`):

- ``searched_move(position, hand, TABLES, DAILY_EFFORT)`` is the daily bot's bid or card. It changes nothing.
  Hand `TABLES` down from Python as an argument: Numba cannot cache code that holds so large a global.
- `begin`, `make_move`, `copy_position`, `legal_cards`, `points` and `margin` are the rules; `thumb_move` and `play_out`
  are the rules of thumb. These and `size`, `lowest`, `highest` and `scratch` work only inside compiled code.
- Declare such callers with `daily.bots.compiling`, whose cache notices changes to this package.

From Python there are the ``encode_`` functions, `decode_card`, `sampled_margins`, `medium_move` and `searched_move`.
"""

from daily.bots.v1.encoding import decode_card, encode_hand, encode_move, encode_position, encode_view, sampled_margins
from daily.bots.v1.kernels import DAILY_EFFORT, medium_move, play_out, searched_move
from daily.bots.v1.machine import highest, lowest, scratch, size
from daily.bots.v1.position import POSITION_SIZE, begin, copy_position, legal_cards, make_move, margin, points
from daily.bots.v1.tables import TABLES
from daily.bots.v1.thumb import thumb_move

__all__ = [
    "DAILY_EFFORT",
    "POSITION_SIZE",
    "TABLES",
    "begin",
    "copy_position",
    "decode_card",
    "encode_hand",
    "encode_move",
    "encode_position",
    "encode_view",
    "highest",
    "legal_cards",
    "lowest",
    "make_move",
    "margin",
    "medium_move",
    "play_out",
    "points",
    "sampled_margins",
    "scratch",
    "searched_move",
    "size",
    "thumb_move",
]
