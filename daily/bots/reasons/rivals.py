"""Which other move a reason speaks of, and whether the two differ enough to say why. Internal."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from daily.bots.reasons.choices import stand_ins
from daily.bots.reasons.comparing import SAMPLES, Comparison, Scales
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.study import SOME_TRICKS, can_study
from daily.spades import NIL, Card, Move, Pass, Suit, View

WORTH_TELLING = 2
"""Points."""
_LEAST_GAIN = 0.3
_MOST_OTHERS = 6
_FEW, _TEN = 2, 10


class Rival(NamedTuple):
    move: Move
    comparison: Comparison
    """Of the move that is explained, against this one."""


def sampled_rivals(
    view: View, move: Move, version: int, samples: Sequence[int] = SAMPLES, *, other: Move | None = None
) -> Iterator[Rival]:
    """The ``other`` move or else the obvious ones, each priced afresh when it is asked for."""
    if isinstance(move, Pass):
        return
    stand_in = stand_ins(view)
    scales = Scales(view, stand_in[move], version, samples)

    def weigh(other: Move) -> Comparison:
        return scales.against([stand_in[other]])[stand_in[other]]

    yield from obvious_rivals(view, move, weigh) if other is None else [Rival(other, weigh(other))]


def obvious_rivals(view: View, move: Move, weigh: Callable[[Move], Comparison]) -> Iterator[Rival]:
    """The obvious other moves: those that are much worse, then those that are worse at all or else the first."""
    close: list[Rival] = []
    for place, other in enumerate(obvious_others(view, move)):
        rival = Rival(other, weigh(other))
        # Whoever sees a trick left wants to know why, before anything else.
        leaves_it = not place and _takes_instead(view, move, other) and differ(view, move, rival)
        if leaves_it or (rival.comparison.clear and rival.comparison.gain >= WORTH_TELLING):
            yield rival
        else:
            close.append(rival)
    yield from [each for each in close if each.comparison.gain >= 0 and differ(view, move, each)] or close[:1]


def differ(view: View, move: Move, rival: Rival) -> bool:
    other, comparison = rival
    gain, error = comparison.gain, comparison.error
    if -gain >= max(WORTH_TELLING, 2 * error) or (comparison.clear and gain >= _LEAST_GAIN):
        return True
    if not (isinstance(move, Card) and isinstance(other, Card)):
        return False
    sight = Sight(view)
    if never_worse(sight, move, other):
        return error > 0 or (sight.on_nil(sight.seat) and sight.goes_on_top(other))
    if _takes_instead(view, move, other) and abs(gain) + error >= WORTH_TELLING:
        # Leaving a trick needs its reason, even where the play-outs cannot settle the price.
        return True
    if sight.nils:
        # Beside a Nil, a part of a trick says nothing about which card is better.
        return False
    # Where the contracts are safe a trick is worth only a point or two, but a player still wants to know how to win it.
    return gain >= max(WORTH_TELLING, error) or (gain > 0 and comparison.tricks >= SOME_TRICKS and can_study(view))


def never_worse(sight: Sight, card: Card, other: Card) -> bool:
    """Whether a teacher would ask for the card as a habit, however seldom it matters."""
    trick = sight.view.trick
    if not trick.cards:
        return False
    same, ducks, lost = card.suit is other.suit, not sight.goes_on_top(card), not sight.goes_on_top(other)
    if sight.on_nil(sight.seat):
        return ducks and ((same and card > other) or not lost)
    if sight.leaves_nil_winning(card, other):
        return True
    if sight.on_nil(sight.partner):
        return same and lost and sight.covers_better(other, card)
    if any(not sight.void(nil, card.suit) for nil in sight.nils):
        # The lower of two worthless cards is the one to lead at the Nil.
        return same and ducks and card > other and sight.is_low(other) and len(sight.higher(card)) > _FEW
    if not 0 < max(map(sight.view.needs, range(len(sight.view.scores)))) < len(sight.hand):
        return False
    if ducks and not lost:
        return trick.winner is sight.partner and not (sight.to_play and sight.higher(trick.cards[-2]))
    cheapest_winner = not ducks and not sight.to_play and sight.needs > 1
    has_a_use = len(sight.higher(other)) <= (_FEW if other.rank >= _TEN or other.suit is Suit.SPADES else 0)
    return same and card < other and (cheapest_winner or (lost and has_a_use))


def obvious_others(view: View, move: Move) -> list[Move]:
    """The few other choices that a player would think of first, the most obvious first."""
    stand_in = stand_ins(view)
    obvious: Sequence[Move]
    if isinstance(move, Card):
        cards = sorted({card for card in stand_in.values() if isinstance(card, Card)}, key=_strength)
        obvious = (_other_follows if view.trick.cards else _other_leads)(Sight(view), move, cards)
    else:
        obvious = _other_bids(view, move) if isinstance(move, int) else view.legal if None in view.bids else ()
    distinct: dict[Move, Move] = {}
    for other in obvious:
        distinct.setdefault(stand_in[other], other)
    return [other for choice, other in distinct.items() if choice != stand_in[move]][:_MOST_OTHERS]


def _other_bids(view: View, bid: int) -> list[int]:
    """The bid and its nearest neighbours. A hand that bids 1 may think of Nil before it thinks of 2."""
    bids = [other for other in view.legal if isinstance(other, int)]
    return sorted(bids, key=lambda other: (other == NIL and bid > 1, abs(other - bid), other != NIL, -other))[:4]


def _strength(card: Card) -> tuple[bool, int, Suit]:
    return card.suit is Suit.SPADES, card.rank, card.suit


def _other_follows(sight: Sight, move: Card, cards: list[Card]) -> list[Card]:
    trick = sight.view.trick
    winners = list(filter(sight.goes_on_top, cards))
    # Nobody throws away the best card of a suit while there is another to throw.
    losers = sorted((each for each in cards if each not in winners), key=lambda each: not sight.higher(each))
    if sight.on_nil(sight.seat):
        # Nor does anyone on Nil think of winning while there is a choice of ducks.
        return losers[::-1] + ([] if len(losers) > 1 else winners)
    if not (sight.on_nil(sight.seat) or any(map(sight.on_nil, sight.opponents))) and trick.led is not Suit.SPADES:
        # Nor does anyone undertrump with a choice of discards.
        discards = [each for each in losers if each.suit is not Suit.SPADES and not _is_master(sight, each)]
        losers = discards if len(discards) > 1 or (winners and discards) else losers
    lowest = [card for card in losers if card is sight.held(card.suit)[0] and sight.higher(card)]
    partners = trick.winner is sight.partner and not sight.on_nil(sight.partner)
    if partners and not sight.threats(dict(trick.plays)[trick.winner]):
        return [*lowest, *losers[:2], *winners[:2]]
    # Whoever finesses has thought of the top card first.
    tries = move.suit is trick.led and sight.goes_on_top(move) and not sight.on_nil(sight.partner)
    finesse = tries and 0 < len(sight.threats(move)) <= 2
    return [*(winners[-1:] if finesse else ()), *winners[:1], *lowest, *losers[:2], *winners[-1:]]


def _is_master(sight: Sight, card: Card) -> bool:
    return bool(sight.out(card.suit)) and not sight.higher(card)


def _other_leads(sight: Sight, card: Card, cards: list[Card]) -> list[Card]:
    if sight.on_nil(sight.seat):
        return sorted(cards, key=lambda each: len(sight.lower(each)) - len(sight.higher(each)))
    masters = [each for each in reversed(cards) if not sight.higher(each)]
    masters.sort(key=lambda master: master.suit is Suit.SPADES)
    lowest, suit = [each for each in cards if each is sight.held(each.suit)[0]], sight.held(card.suit)
    honours = [each for each in reversed(cards) if len(sight.higher(each)) <= 2]
    return [*masters[:1], *lowest, suit[-1], *honours, *reversed(cards)]


def _takes_instead(view: View, move: Move, other: Move) -> bool:
    on_top = Sight(view).goes_on_top
    return isinstance(move, Card) and isinstance(other, Card) and on_top(other) and not on_top(move)
