"""Two moves played out card by card on the same layouts, and how much of the gain an event accounts for. Internal."""

from typing import NamedTuple

import numpy as np

from daily.bots.endings import Flags, Numbers
from daily.bots.play_outs import PlayOuts
from daily.bots.reasons.stakes import Points, gains, stakes_of
from daily.bots.reasons.wording import Share
from daily.bots.registry import tracer
from daily.spades import Move, Seat, View

LAYOUTS = 512
LARGE = 25
"""Points: a price that is checked on `likely_layouts` before it is shown."""

SOME_TRICKS = 0.1
"""The least gain in tricks, on average, that is worth a word."""

# People do not always play as the bot would, so a layout on which it would not have is unlikely but possible.
_UNLIKE_THE_BOT = 0.1
_LEAST_SHIFT = 0.03
_RECENT = 12  # cards


def is_ending(view: View) -> bool:
    """Whether so few cards are left that `likely_layouts` is quick."""
    return len(view.hand or ()) <= 5


def can_study(view: View) -> bool:
    """Only partners' play-outs are traced. At other tables a reason rests on the position and the prices."""
    return view.seating.has_partners and bool(view.hand)


class Shift(NamedTuple):
    """An event, after the move and after the other."""

    share: float
    """Of the move's gain, the part that goes with the change in it."""
    then: Share
    otherwise: Share
    change: float
    """How many more times it happens on average or, if it should be prevented, how many fewer."""

    @property
    def odds(self) -> dict[str, Share]:
        return {"then": self.then, "otherwise": self.otherwise}


class Study:
    def __init__(self, view: View, move: Move, other: Move, layouts: Numbers | None = None) -> None:
        layouts = tracer().layouts(view, LAYOUTS) if layouts is None else layouts
        self.after, self.instead = (tracer().play_outs(view, each, layouts) for each in (move, other))
        self.gains = gains(
            view, stakes_of(view, move, self.after.endings), stakes_of(view, other, self.instead.endings)
        )

    def count_tricks(self, side: tuple[Seat, Seat], sign: int) -> None:
        """Measure any gain in tricks won or, for -1, lost. Points come in rare lumps, which blur its cause."""
        tricks = sign * (self.after.won_by(*side).sum(axis=1) - self.instead.won_by(*side).sum(axis=1))
        if tricks.mean() >= SOME_TRICKS / 2:
            self.gains = tricks.astype(np.float64)

    @property
    def both(self) -> tuple[PlayOuts, PlayOuts]:
        return self.after, self.instead

    def more(self, after: Flags, instead: Flags) -> Shift:
        """For an event that the move should bring about. Each is by layout, and perhaps by trick."""
        return self._shift(after, instead, 1)

    def fewer(self, after: Flags, instead: Flags) -> Shift:
        """For an event that the move should prevent."""
        return self._shift(after, instead, -1)

    def _shift(self, after: Flags, instead: Flags, sign: int) -> Shift:
        then, otherwise = (each.reshape(len(each), -1).sum(axis=1) for each in (after, instead))
        change, share = sign * (then - otherwise), 0.0
        beyond_noise = self.gains.mean() > self.gains.std() / len(self.gains) ** 0.5
        if change.mean() >= _LEAST_SHIFT and beyond_noise:
            # What one such event is worth, by least squares, times how many more there are.
            share = float(self.gains @ change / (change @ change) * change.sum() / self.gains.sum())
        return Shift(share, Share.of((then > 0).mean()), Share.of((otherwise > 0).mean()), float(change.mean()))


def _likelihoods(view: View, layouts: Numbers, recent: int) -> Points:
    """A weight for each layout, by whether the daily bot would have played the others' latest cards from it."""
    seats = [seat for trick in (*view.tricks, view.trick) for seat, _ in trick.plays][::-1]
    weights = np.ones(len(layouts))
    for back, seat in enumerate(seats):
        if seat is not view.seat and (back == seats.index(seat) or back < recent):
            weights *= np.where(tracer().would_play(view, layouts, back + 1), 1, _UNLIKE_THE_BOT)
    weights /= weights.sum()
    return weights


def likely_layouts(view: View, count: int = LAYOUTS, skip: int = 0, *, quick: bool = False) -> Numbers:
    """The sampler's layouts drawn again, each as often as its weight says."""
    layouts = tracer().layouts(view, count, skip)
    # In an ending few hands are left to ask about, and a lead made two tricks ago can still tell them apart.
    weights = _likelihoods(view, layouts, _RECENT if is_ending(view) and not quick else 0)
    return layouts[np.searchsorted(weights.cumsum(), (np.arange(count) + 0.5) / count)]
