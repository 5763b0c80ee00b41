"""The coach's reason for each of a puzzle's answers."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from daily.bots import Reason
from daily.bots.reasons import reason_for_answer
from daily.features.review.service.packing import pack_reasons, unpack_reasons
from daily.features.review.service.positions import PATIENCE_SECONDS
from daily.jobs import Lane, job
from daily.refusals import N_, NotReady
from daily.site import Site
from daily.spades import parse_move, view_from_json, view_to_json
from daily.trainer.puzzle import BOT_VERSION, Step


@job("weigh-answers-4", Lane.PROMPT, keep=timedelta(hours=1))
def weigh(site: Site, steps: list[tuple[dict[str, Any], str, str | None]]) -> bytes:
    return pack_reasons(
        reason_for_answer(view_from_json(seen), parse_move(answer), parse_move(wrong) if wrong else None, BOT_VERSION)
        for seen, answer, wrong in steps
    )


def why(site: Site, steps: Sequence[Step]) -> list[Reason]:
    """Why each answer beats the wrong move or, if there is none, the obvious alternative. Raises `NotReady`."""
    asked = [(view_to_json(view), str(answer), None if wrong is None else str(wrong)) for view, answer, wrong in steps]
    if (packed := weigh.answer(site, asked, patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("Your choices are being weighed."))
    return unpack_reasons(packed, steps[0].view.rules)
