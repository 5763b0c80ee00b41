"""The bots: one seat's view in, a move and its reason out.

The names below are public. The modules behind them are internal.
"""

from daily.bots.explaining import explain
from daily.bots.levels import DAILY_VERSION, Advice, Level, UnknownVersion, advise, choose, warm_up
from daily.bots.wording import Reason

__all__ = ["DAILY_VERSION", "Advice", "Level", "Reason", "UnknownVersion", "advise", "choose", "explain", "warm_up"]
