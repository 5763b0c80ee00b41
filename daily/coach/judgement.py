"""The prices of a position's moves. They are worked out from one seat's view, so hindsight cannot get in."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from daily.bots import DAILY_VERSION, Level, choose
from daily.bots.reasons.choices import stand_ins
from daily.bots.reasons.comparing import Comparison, Scales
from daily.spades import Move, View, parse_move, view_to_json

# Raise it when the pricing or the encoding changes, so that nothing cached is misread.
_FORMAT = 3

_Stored = tuple[str, float, dict[str, Comparison]]


@dataclass(frozen=True)
class Judgement:
    """It does not depend on the move that is then made, so all who reach a position share it."""

    best: Move
    """The Hard bot's move: what Teach advises, and the only one that a review recommends."""
    outlook: float
    """The side's expected margin after it."""
    rivals: Mapping[Move, Comparison]
    """The best move against each other choice. Of equal cards, only the lowest is listed."""

    def to_bytes(self) -> bytes:
        rivals = {str(move): comparison for move, comparison in self.rivals.items()}
        return msgspec.json.encode((str(self.best), self.outlook, rivals))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Judgement":
        best, outlook, rivals = msgspec.json.decode(stored, type=_Stored)
        return cls(parse_move(best), outlook, {parse_move(move): rival for move, rival in rivals.items()})

    def renamed(self, judged: View, real: View) -> "Judgement":
        """For a view whose hand is like that of the one judged, card for card."""
        names: dict[Move, Move] = dict(zip(judged.hand or (), real.hand or (), strict=True))
        rivals = {names.get(move, move): comparison for move, comparison in self.rivals.items()}
        return Judgement(names.get(self.best, self.best), self.outlook, rivals)


def judge(view: View, pause: Callable[[], object] = lambda: None, *, version: int = DAILY_VERSION) -> Judgement:
    """Price every choice of the seat to move, calling ``pause`` between stretches of work."""
    best, stand_in = choose(Level.HARD, view, version=version), stand_ins(view)
    if view.passing:
        # There are up to 105 passes, so they are advised on but not priced.
        return Judgement(best, 0.0, {})
    scales = Scales(view, stand_in[best], version)
    rivals = scales.against((move for move in dict.fromkeys(stand_in.values()) if move != stand_in[best]), pause)
    return Judgement(best, round(scales.outlook(), 1), rivals)


def judge_one(view: View, played: Move, *, version: int = DAILY_VERSION) -> Judgement | None:
    """Price that move alone, which is far quicker; None if it is the best. For a partner's moves."""
    stand_in = stand_ins(view)
    if len(set(stand_in.values())) == 1:
        return None
    if stand_in[best := choose(Level.HARD, view, version=version)] == stand_in[played]:
        return None
    scales = Scales(view, stand_in[best], version)
    rivals = scales.against([stand_in[played]])
    return Judgement(best, round(scales.outlook(), 1), rivals)


def position_id(view: View, version: int = DAILY_VERSION) -> str:
    """The same for views that are judged the same."""
    identity = json.dumps([_FORMAT, version, view_to_json(view)], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:24]
