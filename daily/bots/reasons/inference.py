"""What the bids and the play say about the hidden cards, where the choice turns on it. Internal."""

from collections.abc import Iterator

from daily.bots.endings import Flags
from daily.bots.reasons.effects import FEW_OUT, Choice
from daily.bots.reasons.goals import Goal
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import Clause, clause
from daily.spades import Card, Seat, Suit, View

FROM_THE_BIDS = {"read_bid", "read_tight", "read_slack", "read_high_bids", "read_low_bids"}

# Other plans work wherever the high cards lie.
_TURN_ON_AN_HONOUR = {
    *("finesse", "idea_finesse", "idea_throw_in", "save_from", "second_low", "trust_partner", "guard", "go_up"),
    *("lead_low", "shown_to_partner", "shown_set_up", "shown_keep_over"),
}
_PROBABLE = 0.55
_ABOVE_CHANCE = 0.13
_DECISIVE = 0.4
_QUEEN = 12
_TIGHT, _SLACK = 12, 10
_EARLY = 5
"""With fewer cards than this in hand, the tricks still needed say more than the bids."""


def inference(choice: Choice, plan: Clause) -> Clause | None:
    if plan.kind.startswith(("prefer", "shown_for_ruff", "partner_has", "keep_", "idea_shorten")):
        return None
    found = (said for fact, said in _likely(choice) if _turns_on(choice, fact))
    apt = (said for said in found if "placed" not in said.facts or plan.kind in _TURN_ON_AN_HONOUR)
    return next(apt, None) or _from_the_total(choice)


def _turns_on(choice: Choice, fact: Flags) -> bool:
    """Whether the card gains at most half as much where the fact is false."""
    gains = choice.study.gains
    return bool(_PROBABLE <= fact.mean() < 1 and gains[fact].mean() > max(0, 2 * gains[~fact].mean()))


def _likely(choice: Choice) -> Iterator[tuple[Flags, Clause]]:
    """Facts about the seats still to play, in the suits that this trick could be of."""
    sight, played, led = choice.sight, choice.study.after, choice.sight.view.trick.led
    cards = [card for card in (choice.card, choice.other) if led in (None, card.suit)]
    for suit in dict.fromkeys([card.suit for card in cards] if led is None else [led]):
        holders = [seat for seat in (sight.seat.partner, *sight.opponents) if not sight.void(seat, suit)]
        best = max(sight.held(suit), default=None)
        # An honour matters to a hand that has a card just over or under it.
        honours = sight.out(suit)[:-3:-1] if best and len(sight.higher(best)) <= 2 and choice.wants_tricks else []
        for seat in (seat for seat in holders if seat in sight.to_play):
            # A lead is made for the partner's sake, or passed over for fear of an opponent.
            about = choice.card if seat is choice.partner else choice.other
            if choice.leads and choice.wants_tricks and suit is not about.suit:
                continue
            for honour in honours if seat is not choice.partner or sight.partner_helps(choice.goal) else ():
                there = played.holds(seat, honour)
                if (
                    _explains(choice, seat, honour)
                    and honour.rank >= _QUEEN
                    and there.mean() >= 1 / len(holders) + _ABOVE_CHANCE
                ):
                    yield there, _placed(sight, seat, honour)
            may_help = seat is not choice.partner or bool(sight.higher(choice.card))
            same_lead = choice.leads and choice.card.suit is choice.other.suit
            # A guess that the reader cannot follow from the count would only be an assertion.
            if (
                suit is not Suit.SPADES
                and len(sight.out(suit)) < FEW_OUT
                and (
                    (choice.wants_tricks and may_help and not (same_lead or sight.on_nil(seat))) or seat in choice.nils
                )
            ):
                kind = "read_void" if seat in choice.nils else "read_ruff"
                able = played.holds(seat, *sight.out(Suit.SPADES)) | (seat in choice.nils)
                yield able & ~played.holds(seat, *sight.out(suit)), clause(kind, holder=seat, short_suit=suit)


def _explains(choice: Choice, seat: Seat, honour: Card) -> bool:
    """Whether the card leaves the trick to the partner's honour, or keeps the other card from an opponent's."""
    card, other = choice.card, choice.other
    if seat is choice.partner:
        return card.suit is honour.suit and card < honour and (choice.leads or choice.sight.goes_on_top(honour))
    both_lose_to_it = card.suit is honour.suit and other < card < honour
    return other.suit is honour.suit and other < honour and not both_lose_to_it


def _placed(sight: Sight, seat: Seat, honour: Card) -> Clause:
    view = sight.view
    leads = [
        trick.cards[0] for trick in (*view.tricks, view.trick) if trick.leader is seat and trick.led is honour.suit
    ]
    # Only the first lead of a suit promises the card next to it.
    if leads and abs(leads[0].rank - honour.rank) == 1:
        return clause("read_lead", holder=seat, shown=leads[0], placed=honour)
    owes = {other: _bid(view, other) - view.taken[other] for other in (sight.seat.partner, *sight.opponents)}
    rivals = [owed for other, owed in owes.items() if other is not seat and not sight.void(other, honour.suit)]
    if owes[seat] > max([0, *rivals]):
        return clause("read_bid", holder=seat, promised=_bid(view, seat), taken=view.taken[seat], placed=honour)
    return clause("read_play", holder=seat, placed=honour)


def _from_the_total(choice: Choice) -> Clause | None:
    view = choice.sight.view
    total = sum(_bid(view, seat) for seat in Seat)
    spare = len(choice.sight.hand) - sum(map(view.needs, range(len(view.scores))))
    # It explains a fight for this trick, or a duck, and only while the tricks have gone about as they were bid.
    if len(choice.sight.hand) < _EARLY or choice.this_trick().share < _DECISIVE:
        return None
    if choice.goal is Goal.SET and total >= _TIGHT and spare <= 13 - _TIGHT:
        return clause("read_tight", total=total)
    if choice.goal in (Goal.BAGS, Goal.THEIR_BAGS) and total <= _SLACK and spare >= 13 - _SLACK:
        return clause("read_slack", total=total, spare=13 - total)
    return None


def bid_inference(view: View, bid: int, other: int, counted: float, taken: float) -> Clause | None:
    """Where the others' bids explain why the hand takes more tricks than it counts for, or fewer."""
    made = [each for each in view.bids if isinstance(each, int)]
    if len(made) < 2 or not (bid and other) or abs(taken - bid) > 1.5:
        return None
    if bid < other and sum(made) >= 3.5 * len(made) and taken < counted - 0.3:
        return clause("read_high_bids", total=sum(made), taken=round(taken, 1))
    if bid > other and sum(made) <= 2.5 * len(made) and bid + 1 > taken > max(bid, counted + 0.3):
        return clause("read_low_bids", total=sum(made), taken=round(taken, 1))
    return None


def _bid(view: View, seat: Seat) -> int:
    bid = view.bids[seat]
    return bid if isinstance(bid, int) else 0
