"""Equal cards make equal games: whichever of them South plays, the bots are shown the same one.

Two of South's cards are equal when they are of one suit and every card between them is South's or fell in a finished
trick. Exchanging them changes no trick, so the game that the bots are shown is a legal game of the same deal.
"""

from collections.abc import Iterator, Sequence

from daily.spades import Card, Deal, Hand, Move, Seat, Trick, is_nil

_JACK = 11


class EqualCards:
    def __init__(self, start: Deal) -> None:
        """``start`` is where South takes over. Cards played before then are shown as they were."""
        self._start, self._held = start, start.held(Seat.SOUTH)
        self._others = sum(1 << card.index for seat in Seat if seat is not Seat.SOUTH for card in start.hands[seat])

    def standards(self, legal: Sequence[Card], plays: Hand, on_nil: bool) -> dict[Card, Card]:
        """For each of South's legal cards, in order, the one of its equals that stands for them all.

        It is the one that a person would play: the lowest, but the highest when leading honours or ducking on Nil.
        """
        finished = len(plays) - len(plays) % 4
        live, trick = self._others, plays[finished:]
        for card in plays[:finished]:
            live &= ~(1 << card.index)
        return {card: _standard(run, trick, on_nil) for run in _runs(legal, live) for card in run}

    def shown_moves(self, deal: Deal) -> tuple[Move, ...]:
        """The moves of the game in which South has played the standard card every time."""
        real = list(self._held)
        held, plays, live, on_nil = real.copy(), list(deal.plays), self._others, is_nil(deal.bids[Seat.SOUTH])
        for number, trick in enumerate((*deal.tricks, deal.trick)):
            on_nil = on_nil and not (number and trick.leader is Seat.SOUTH)
            before = (Seat.SOUTH - trick.leader) % 4
            if len(self._start.plays) <= (place := 4 * number + before) < len(plays):
                # The real hand and the shown one match place for place, so one index serves both.
                real.pop(at := real.index(plays[place]))
                plays[place] = _standard(_run_around(held, at, live), trick.cards[:before], on_nil)
                held.remove(plays[place])
            for card in trick.cards:
                live &= ~(1 << card.index)
        moves = deal.moves
        return (*moves[: len(moves) - len(plays)], *plays)


def _standard(run: Sequence[Card], trick: Hand, on_nil: bool) -> Card:
    if not trick:
        highest = not on_nil and run[-1].rank >= _JACK
    else:
        highest = on_nil and Trick(Seat.SOUTH, (*trick, run[-1])).winner != len(trick)
    return run[-1] if highest else run[0]


def _are_equal(lower: Card, higher: Card, live: int) -> bool:
    return lower.suit is higher.suit and not live & (1 << higher.index) - (1 << lower.index)


def _run_around(cards: Sequence[Card], at: int, live: int) -> Sequence[Card]:
    first = last = at
    while first > 0 and _are_equal(cards[first - 1], cards[first], live):
        first -= 1
    while last + 1 < len(cards) and _are_equal(cards[last], cards[last + 1], live):
        last += 1
    return cards[first : last + 1]


def _runs(cards: Sequence[Card], live: int) -> Iterator[list[Card]]:
    run = [cards[0]]
    for card in cards[1:]:
        if not _are_equal(run[-1], card, live):
            yield run
            run = []
        run.append(card)
    yield run
