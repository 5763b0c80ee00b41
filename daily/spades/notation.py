"""Views and moves as JSON, as the bot protocol and the site write them."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from daily.spades.cards import DECK, Card, Hand, Suit, sorted_hand
from daily.spades.errors import BadNotation, ImpossibleView
from daily.spades.moves import BIDS, BLIND, Move
from daily.spades.scoring import BAG_LIMIT
from daily.spades.seats import Seat
from daily.spades.tricks import breaks_spades
from daily.spades.view import View

MAX_SCORE = 100_000


def move_to_json(move: Move) -> int | str:
    return move.code if isinstance(move, Card) else move


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def view_to_json(view: View) -> dict[str, Any]:
    return {
        "seat": int(view.seat),
        "dealer": int(view.dealer),
        "hand": None if view.hand is None else codes(view.hand),
        "bids": list(view.bids),
        "plays": codes(view.plays),
        "scores": list(view.scores),
        "bags": list(view.bags),
        "target": view.target,
    }


def view_from_json(data: object) -> View:
    """Read a view. Raises `ImpossibleView` unless some legal deal leads to it."""
    if not isinstance(data, dict):
        raise ImpossibleView("a view is a JSON object")
    if missing := [key for key in ("seat", "dealer", "hand", "bids", "plays") if key not in data]:
        raise ImpossibleView(f"the view lacks {', '.join(missing)}")
    bids, target = _list("bids", data["bids"], 4), data.get("target")
    if not all(bid in (None, BLIND) or (type(bid) is int and bid in BIDS) for bid in bids):
        raise ImpossibleView('each of bids is null, 0 to 13 or "blind"')
    scores, bags = _list("scores", data.get("scores", [0, 0]), 2), _list("bags", data.get("bags", [0, 0]), 2)
    view = View(
        seat=Seat(_number("seat", data["seat"], 0, 3)),
        dealer=Seat(_number("dealer", data["dealer"], 0, 3)),
        hand=None if data["hand"] is None else sorted_hand(_cards("hand", data["hand"])),
        bids=tuple(bids),
        plays=_cards("plays", data["plays"]),
        scores=tuple(_number("each of scores", score, -MAX_SCORE, MAX_SCORE) for score in scores),
        bags=tuple(_number("each of bags", count, 0, BAG_LIMIT - 1) for count in bags),
        target=None if target is None else _number("target", target, 1, MAX_SCORE),
    )
    _check_bidding(view)
    if view.hand is not None:
        _check_cards(view, view.hand)
    return view


def _number(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ImpossibleView(f"{name} is a whole number from {low} to {high}")
    return value


def _list(name: str, value: object, length: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != length:
        raise ImpossibleView(f"{name} is a list of {length}")
    return value


def _cards(name: str, value: object) -> Hand:
    if not isinstance(value, list) or len(value) > len(DECK):
        raise ImpossibleView(f"{name} is a list of at most 52 cards")
    try:
        return tuple(Card(code) for code in value)
    except BadNotation as error:
        raise ImpossibleView(f"in {name}, {error}") from None


def _check_bidding(view: View) -> None:
    waiting = [view.bids[view.dealer.after(place)] is None for place in range(1, 5)]
    if waiting != sorted(waiting):
        raise ImpossibleView("the bids were not made in turn, starting left of the dealer")
    if view.bidding and view.plays:
        raise ImpossibleView("a card was played before the bidding was over")
    if view.hand is None and not (view.bids[view.seat] is None and view.trails_for_blind_nil(view.seat.side)):
        raise ImpossibleView("hand is null only before the bid of a seat whose side trails by 100 or more")


def _check_cards(view: View, hand: Hand) -> None:
    seen = {*hand, *view.plays}
    if len(seen) != len(hand) + len(view.plays):
        raise ImpossibleView("a card appears twice")
    holds, lacks = _holdings(view)
    if len(hand) != holds[view.seat]:
        raise ImpossibleView(f"the hand should have {holds[view.seat]} cards, not {len(hand)}")
    if any(card.suit in lacks[view.seat] for card in hand):
        raise ImpossibleView("the hand holds a suit that its own plays have denied")
    # Hall's condition: the unseen cards can be dealt if every group of seats has enough that it may hold.
    unseen = [card for card in DECK if card not in seen]
    others = [seat for seat in Seat if seat != view.seat]
    for group in (group for size in (1, 2, 3) for group in combinations(others, size)):
        possible = sum(any(card.suit not in lacks[seat] for seat in group) for card in unseen)
        if possible < sum(holds[seat] for seat in group):
            raise ImpossibleView("the unseen cards cannot be dealt to fit the suits that the seats have run out of")


def _holdings(view: View) -> tuple[list[int], list[set[Suit]]]:
    """By seat, how many cards it holds and the suits that its plays show it to lack."""
    holds, broken = [13] * 4, False
    lacks: list[set[Suit]] = [set() for _ in Seat]
    for trick in (*view.tricks, view.trick):
        for seat, card in trick.plays:
            led = trick.cards[0].suit
            if card.suit in lacks[seat]:
                raise ImpossibleView(f"seat {int(seat)} played {card} after showing that it had none of that suit")
            if card.suit is not led:
                lacks[seat].add(led)
            elif seat == trick.leader and led is Suit.SPADES and not broken:
                lacks[seat].update((Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS))
            broken = broken or breaks_spades(card, led)
            holds[seat] -= 1
    return holds, lacks
