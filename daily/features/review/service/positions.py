"""Judging each position once, for all who reach it, and for Teach."""

import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from daily.bots.reasons.choices import stand_ins
from daily.coach import Decision, Judgement, judge, lesson_of, position_id, turns
from daily.features.review import store
from daily.features.review.service import packing
from daily.jobs import Lane, job
from daily.refusals import N_, NotReady
from daily.site import Site
from daily.spades import Deal, Move, Seat, View, parse_move, view_from_json, view_to_json

PATIENCE_SECONDS = 5


def judged(site: Site, views: Sequence[View], version: int) -> list[Judgement]:
    """Judge the positions. One that is not cached is slow, so call this only from a job."""
    names, judgements = [position_id(view, version) for view in views], []
    for view, name, stored in zip(views, names, store.cached(site, names), strict=True):
        if stored is None:
            stored = judge(view, let_others_run, version=version).to_bytes()
            store.cache(site, name, stored)
        judgements.append(Judgement.from_bytes(stored).renamed(view, view))
    return judgements


def has_choice(view: View) -> bool:
    """Whether the seat has moves that differ. Otherwise none can cost anything, and there is no need to judge."""
    return len(view.legal) > 1 and len(set(stand_ins(view).values())) > 1


def choices_made(site: Site, deal: Deal, seat: Seat, version: int) -> list[Decision]:
    """The seat's decisions so far in which it had a choice. As slow as `judged`."""
    made = [(view, move) for view, move in turns(deal, seat) if has_choice(view)]
    judgements = judged(site, [view for view, _ in made], version)
    return [Decision(view, judgement, move) for (view, move), judgement in zip(made, judgements, strict=True)]


@job("judge-now", Lane.PROMPT, keep=timedelta(seconds=30))
def judge_now(site: Site, view: dict[str, Any], version: int) -> bytes:
    return judged(site, [view_from_json(view)], version)[0].to_bytes()


def judgement_of(site: Site, view: View, version: int) -> Judgement:
    """Judge one position for a person who is waiting. Raises `NotReady`."""
    (stored,) = store.cached(site, [position_id(view, version)])
    if not (stored := stored or judge_now.answer(site, view_to_json(view), version, patience=PATIENCE_SECONDS)):
        raise NotReady(N_("Your choices are being weighed."))
    return Judgement.from_bytes(stored)


@job("lessons-3", Lane.PROMPT, keep=timedelta(hours=1))
def look_closer(site: Site, decisions: list[tuple[dict[str, Any], bytes, str]], every_price: bool) -> bytes:
    lessons = []
    for seen, judgement, move in decisions:
        view = view_from_json(seen)
        played = packing.as_played(parse_move(move), view.rules)
        decision = Decision(view, Judgement.from_bytes(judgement).renamed(view, view), played)
        lessons.append(lesson_of(decision, every_price=every_price))
        let_others_run()
    return packing.pack_lessons(lessons)


def explained(site: Site, decisions: Sequence[Decision], *, every_price: bool = False) -> list[Decision]:
    """Ready to be shown: with their reasons, and their large prices checked. Raises `NotReady`."""
    if not (free := [each for each in decisions if not (each.view.passing or each.forced)]):
        return list(decisions)
    asked = [(view_to_json(each.view), each.judgement.to_bytes(), str(each.played)) for each in free]
    if (packed := look_closer.answer(site, asked, every_price, patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("Your choices are being weighed."))
    lessons = iter(packing.unpack_lessons(packed, free[0].view.rules))
    return [each.with_lesson(next(lessons)) if each in free else each for each in decisions]


def teach(site: Site, view: View, asked: Move | None, version: int, shown: View | None = None) -> Decision:
    """Teach's move, set against the legal one ``asked`` about. ``shown`` is the view as a board's bots have it."""
    judgement = judgement_of(site, shown or view, version).renamed(shown or view, view)
    priced = asked in view.legal and not view.passing
    decision = Decision(view, judgement, view.legal[view.legal.index(asked)] if priced else judgement.best)
    return explained(site, [decision], every_price=True)[0]


def let_others_run() -> None:
    # Let other requests run. When Redis is full, a web process does this job itself.
    time.sleep(0)
