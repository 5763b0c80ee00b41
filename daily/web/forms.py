"""Reading what forms and links send."""

from collections.abc import Mapping
from typing import TypeVar

from flask import request

from daily.refusals import N_, Refusal
from daily.spades import BadNotation, Card, Move, Pass, parse_bid, parse_move
from daily.spades.moves import DRAWS

_Choice = TypeVar("_Choice")


def posted_move(tricks: int = 13) -> Move:
    form = request.form
    bids, cards, passed = map(form.getlist, ("bid", "card", "pass"))
    if "draw" in form and not (bids or cards or passed):
        return chosen("draw", {str(draw): draw for draw in DRAWS})
    passing = bool(passed) or "passing" in form
    if len(bids) + len(cards) + passing != 1:
        raise Refusal(N_("Choose one bid or one card."))
    try:
        return Pass(tuple(map(Card, passed))) if passing else parse_bid(bids[0], tricks) if bids else Card(cards[0])
    except BadNotation:
        message = N_("A bid is Nil or a whole number from 1 to {most}.") if bids else N_("That is not a card.")
        raise Refusal(message, most=tricks) from None


def whole_number(name: str, default: int | None = None, *, least: int = 0) -> int:
    """A number from the form or the address, of at most nine digits."""
    text = request.values.get(name)
    if text is None and default is not None:
        return default
    if text is None or not (text.isascii() and text.isdecimal() and len(text) <= 9 and int(text) >= least):
        raise Refusal(N_("“{field}” must be a whole number, {least} or more."), field=name, least=least)
    return int(text)


def named_move(name: str) -> Move | None:
    """A bid or a card in the address, if one is there."""
    try:
        return parse_move(request.args[name]) if name in request.args else None
    except BadNotation:
        raise Refusal(N_("“{field}” must be a bid or a card."), field=name) from None


def chosen(
    name: str, choices: Mapping[str, _Choice], default: _Choice | None = None, sent: Mapping[str, str] | None = None
) -> _Choice:
    """One of the choices, named in what was ``sent``, or else in the form or the address."""
    sent = request.values if sent is None else sent
    choice = choices.get(sent[name]) if name in sent else default
    if choice is None:
        raise Refusal(N_("“{field}” must be one of: {choices}."), field=name, choices=", ".join(choices))
    return choice
