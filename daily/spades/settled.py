"""Whether a seat can tell that the rest of the play, or its own part in it, cannot change the score."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from daily.spades.cards import Card, Hand
from daily.spades.possible import played_and_denied
from daily.spades.scoring import score_side
from daily.spades.seats import Seat
from daily.spades.tricks import Trick, playable, strong_enough
from daily.spades.view import View


def is_settled(view: View) -> bool:
    """At the seat's turn to play: wherever the unseen cards lie, does every way of playing on score the same?

    A yes is certain. Before the last two tricks a no may be wrong: trying every ending of three costs four times
    as much, and seldom finds more.
    """
    if not (hand := _to_play_from(view)):
        return False
    unseen = _unseen(view, hand)
    return _wins_the_rest(view, hand, unseen) or (len(hand) == 2 and _ends_alike(view, hand, unseen))


def has_no_choice_left(view: View) -> bool:
    """At the seat's turn to play: is this card, and each later one, forced or one of equals, whatever is led?"""
    if not (hand := _to_play_from(view)):
        return False
    card, *others = view.legal
    kept = [other for other in hand if other != card]
    # This trick's cards part two equals now, but no longer once it is over.
    if not isinstance(card, Card) or (others and not {*others} <= {*view.equals(card)}):
        return False
    if len({other.suit for other in kept}) != 1:
        return False
    return not any(other.beats(kept[0]) and kept[-1].beats(other) for other in _unseen(view, hand))


def _to_play_from(view: View) -> Hand | None:
    return view.hand if view.turn is view.seat and None not in view.bids and view.passer is None else None


def _unseen(view: View, hand: Hand) -> set[Card]:
    return set(view.rules.cards).difference(hand, view.plays, view.discarded)


def _wins_the_rest(view: View, hand: Hand, threats: set[Card]) -> bool:
    winning = view.trick.winning
    if winning and not all(isinstance(card, Card) and card.beats(winning) for card in view.legal):
        return False
    if view.seating.draws:  # Only here may an unseen card be in nobody's hand.
        threats = threats - played_and_denied(view)[1][view.seating.after(view.seat)]
    return not any(threat.beats(own) for own in hand for threat in threats)


def _ends_alike(view: View, hand: Hand, unseen: set[Card]) -> bool:
    @cache
    def score(*winners: Seat) -> tuple[tuple[int, int], ...]:
        sides = []
        for seats, bags in zip(view.seating.sides, view.bags, strict=True):
            bids = [bid for seat in seats if (bid := view.bids[seat]) is not None]
            sides.append(score_side(bids, [view.taken[seat] + winners.count(seat) for seat in seats], bags, view.rules))
        return tuple((side.points, side.bags) for side in sides)

    def final_score(hands: Sequence[Hand], trick: Trick) -> tuple[tuple[int, int], ...]:
        winner = trick.winner
        last = tuple([card for held in (*hands[winner:], *hands[:winner]) for card in held if card not in trick.cards])
        return score(winner, Trick(winner, last, trick.size).winner)

    (played, denied), seating = played_and_denied(view), view.seating
    may_hold = [hand if seat is view.seat else sorted(unseen - denied[seat]) for seat in seating.seats]
    return all(
        len({final_score(hands, trick) for trick in _finished(view, view.trick, hands)}) == 1
        for hands in _layouts(may_hold, [seating.tricks - len(cards) for cards in played])
    )


def _layouts(may_hold: Sequence[Sequence[Card]], sizes: Sequence[int], placed: Hand = ()) -> Iterator[list[Hand]]:
    """Every way to give each seat that many of those cards."""
    for hand in combinations([card for card in may_hold[0] if card not in placed], sizes[0]):
        for others in _layouts(may_hold[1:], sizes[1:], placed + hand) if sizes[1:] else [[]]:
            yield [hand, *others]


def _finished(view: View, trick: Trick, hands: Sequence[Hand]) -> list[Trick]:
    """The trick, finished in every legal way."""
    leader, cards, size = trick
    if len(cards) == size:
        return [trick]
    hand, must_beat = hands[(leader + len(cards)) % size], view.rules.must_beat and cards
    legal = strong_enough(hand, trick) if must_beat else playable(hand, trick.led, view.may_lead_spades)
    return [each for card in legal for each in _finished(view, Trick(leader, (*cards, card), size), hands)]
