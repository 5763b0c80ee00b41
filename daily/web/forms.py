"""Reading what forms and links send."""

from flask import request

from daily.refusals import N_, Refusal
from daily.spades import BadNotation, Card, Move, parse_bid, parse_move


def posted_move() -> Move:
    bids, cards = request.form.getlist("bid"), request.form.getlist("card")
    if len(bids) + len(cards) != 1:
        raise Refusal(N_("Choose one bid or one card."))
    try:
        return parse_bid(bids[0]) if bids else Card(cards[0])
    except BadNotation:
        message = N_("A bid is Nil or a whole number from 1 to 13.") if bids else N_("That is not a card.")
        raise Refusal(message) from None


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
