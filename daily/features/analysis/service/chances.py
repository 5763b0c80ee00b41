"""How a deal may end after a move, counted on the coach's sampled deals."""

from datetime import timedelta
from typing import Any

import msgspec
import numpy as np

from daily.bots import DAILY_VERSION, endings
from daily.bots.reasons.comparing import SAMPLES
from daily.bots.registry import bot_version
from daily.coach import Decision
from daily.features.analysis.service.stepping import has_its_hand
from daily.features.review.service.positions import PATIENCE_SECONDS
from daily.jobs import Lane, job
from daily.refusals import N_, NotReady
from daily.site import Site
from daily.spades import BLIND, NIL, is_nil, view_from_json, view_to_json


class Chances(msgspec.Struct):
    """Each from 0 to 1."""

    tricks: list[float]
    """That South ends the deal with 0 tricks, 1, and so on."""
    contract: float | None
    """That South's side makes its contract; None if it has none."""
    nil: float | None
    """That South's Nil is made: the one bid or, at South's bid, the one that could be."""
    nils: list[float | None]
    """By seat, for the Nils that have been bid."""


@job("chances-1", Lane.PROMPT, keep=timedelta(hours=1))
def count(site: Site, seen: dict[str, Any], choice: int) -> bytes:
    """After that one of the view's legal moves."""
    view = view_from_json(seen)
    moves = [view.legal[choice], *([NIL] if NIL in view.legal else [])]
    sampled = bot_version(DAILY_VERSION, view.rules).sample_endings(view, moves, SAMPLES[-1])
    after, own = sampled[0], view.seat
    nils = [_share(endings.made_nil(after, seat)) if is_nil(bid) else None for seat, bid in enumerate(view.bids)]
    # Until South has a hand, the bid that the contract rests on is still to come.
    has_contract = (has_its_hand(view) or moves[0] == BLIND) and endings.contract(after, view.side, view.rules).any()
    chances = Chances(
        tricks=[_share(after[:, endings.TAKEN + own] == tricks) for tricks in range(view.seating.tricks + 1)],
        contract=_share(endings.made_contract(after, view.side, view.rules)) if has_contract else None,
        nil=_share(endings.made_nil(sampled[-1], own)) if NIL in view.legal or moves[0] == BLIND else nils[own],
        nils=nils,
    )
    return msgspec.json.encode(chances)


def chances_of(site: Site, decision: Decision) -> Chances:
    """After the move that was asked about, or else the best. Raises `NotReady`."""
    seen, choice = view_to_json(decision.view), decision.view.legal.index(decision.played)
    if (counted := count.answer(site, seen, choice, patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("Your choices are being weighed."))
    return msgspec.json.decode(counted, type=Chances)


def _share(flags: endings.Flags) -> float:
    return round(float(np.mean(flags)), 4)
