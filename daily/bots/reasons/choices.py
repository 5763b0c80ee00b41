"""Which of a seat's legal moves really differ. Internal."""

from bisect import bisect
from itertools import groupby

from daily.spades import Card, Move, View


def stand_ins(view: View) -> dict[Move, Move]:
    """For each legal move, the one that is weighed in its place: cards with no live card between them are one."""
    legal = view.legal
    cards = sorted(move for move in legal if isinstance(move, Card))
    if not cards:
        return {move: move for move in legal}
    live = set(view.rules.cards).difference(view.hand or (), view.plays, view.discarded)
    if view.trick.cards:
        live.add(dict(view.trick.plays)[view.trick.winner])
    places = sorted(card.index for card in live)
    found: dict[Move, Move] = {}
    for _, equals in groupby(cards, key=lambda card: (card.suit, bisect(places, card.index))):
        run = list(equals)
        found.update(dict.fromkeys(run, run[0]))
    return found
