"""The lessons at the card table. The move made and the way back travel in the address."""

import re
from typing import NamedTuple

from flask import Blueprint, Response, get_template_attribute, jsonify, request, url_for
from markupsafe import Markup

from daily.features.lessons.service import LESSONS, Lesson
from daily.refusals import N_, NotFound, Refusal
from daily.spades import BadNotation, Card, IllegalMove, Move, parse_move
from daily.web import tips
from daily.web.card_table import Table, foul_in_words, solo_sitters
from daily.web.errors import in_words, problem
from daily.web.formats import move_label
from daily.web.forms import posted_move
from daily.web.languages import on_page
from daily.web.responses import from_script, page, see_other, wants_json, way_back

blueprint = Blueprint("lessons", __name__)

_BY_NAME = {lesson.name: lesson for lesson in LESSONS}
_CARD_CODE = re.compile(r"\{([2-9TJQKA][CDHS])\}")


class LessonPage(NamedTuple):
    title: str
    number: int
    total: int
    words: Markup
    outcome: str
    """``right`` or ``wrong``; empty until a move is made."""
    shows_bids: bool
    address: str
    onward: str | None
    """The next lesson; None after the last."""
    back: str


@blueprint.get("/lessons")
def first() -> Response:
    return see_other(_address(LESSONS[0]))


@blueprint.get("/lessons/<name>")
def show(name: str) -> Response:
    lesson = _named(name)
    try:
        made = parse_move(request.args.get("move", "")[:20])
    except BadNotation:
        made = None
    return _show(lesson, made if made in lesson.view.legal else None)


@blueprint.post("/lessons/<name>")
def move(name: str) -> Response:
    lesson = _named(name)
    try:
        lesson.after(made := posted_move())
    except IllegalMove as illegal:
        return _refuse(lesson, foul_in_words(illegal.foul, lesson.view))
    except Refusal as refusal:
        return _refuse(lesson, in_words(refusal))
    response = _show(lesson, made) if from_script() else see_other(_address(lesson, move=str(made)))
    if lesson is LESSONS[-1] and made == lesson.answer:
        tips.end_deal(response)
    return response


def _named(name: str) -> Lesson:
    if name not in _BY_NAME:
        raise NotFound(N_("There is no such lesson."))
    return _BY_NAME[name]


def _address(lesson: Lesson, move: str | None = None) -> str:
    return url_for("lessons.show", name=lesson.name, move=move, back=way_back())


def _refuse(lesson: Lesson, reason: str) -> Response:
    return problem(400, reason) if wants_json() else _show(lesson, None, reason)


def _show(lesson: Lesson, made: Move | None, notice: str | None = None) -> Response:
    table = Table(
        view=lesson.view if made is None else lesson.after(made),
        sitters=solo_sitters(),
        action=url_for("lessons.move", name=lesson.name),
        move_number=0,
        notice=notice,
        tips=False,
        paused=made is not None,
    )
    if wants_json():
        return jsonify(table.as_json())
    number = LESSONS.index(lesson) + 1
    shown = LessonPage(
        title=lesson.title,
        number=number,
        total=len(LESSONS),
        words=_in_words(lesson.task if made is None else lesson.verdict(made), made, table),
        outcome="" if made is None else "right" if made == lesson.answer else "wrong",
        shows_bids=lesson.shows_bids,
        address=_address(lesson),
        onward=_address(LESSONS[number]) if number < len(LESSONS) else None,
        back=way_back(),
    )
    return page("lessons/lesson.html", 400 if notice else 200, table=table, lesson=shown)


def _in_words(words: str, made: Move | None, table: Table) -> Markup:
    chip = get_template_attribute("web/cards.html", "chip")
    facts = {code: chip(Card(code)) for code in _CARD_CODE.findall(words)}
    facts |= dict(zip(("west", "north", "east"), (sitter.name for sitter in table.sitters[1:]), strict=True))
    if made is not None:
        facts["move"] = chip(made) if isinstance(made, Card) else move_label(made)
    return on_page(words, **facts)
