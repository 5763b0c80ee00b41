"""Stepping forward and back through a position in which only South's cards are known."""

from dataclasses import replace

from daily.spades import BLIND, KEEP, Card, Hand, ImpossibleView, Move, Pass, Seat, View, is_nil, sorted_hand
from daily.spades.moves import Bid
from daily.spades.possible import check_view


def is_possible(view: View) -> bool:
    try:
        check_view(view)
    except ImpossibleView:
        return False
    return True


def own_plays(view: View) -> Hand:
    return tuple(card for trick in (*view.tricks, view.trick) if (card := trick.card_of(view.seat)))


def hand_as_dealt(view: View) -> Hand:
    hand, gave, received = {*(view.hand or ()), *own_plays(view)}, set(view.gave), set(view.received)
    return sorted_hand(hand - received | gave if is_nil(view.bids[view.seat]) else (hand | gave) - received)


def with_passer(view: View) -> View:
    """The opponents' passes are not seen, so the position never waits for one."""
    owing = {Seat.SOUTH: not view.gave, Seat.NORTH: not view.received}
    return replace(view, passer=next((seat for seat in view.passers if owing.get(seat)), None))


def unseen(view: View) -> Hand:
    seen = {*(view.hand or ()), *view.plays, *view.discarded}
    return tuple(card for card in view.rules.cards if card not in seen)


def next_moves(view: View) -> list[Move]:
    """The bids or cards that the seat to move may have. None while cards are passed."""
    if view.over or view.passer is not None:
        return []
    if view.turn is view.seat:
        return list(view.legal)
    moves: tuple[Move, ...] = (*view.seating.bids, BLIND) if view.bidding else unseen(view)
    return [move for move in moves if is_possible(after(view, move))]


def after(view: View, move: Move) -> View:
    """Whether the move can be made is not checked."""
    hand, own = set(view.hand or ()), view.turn is view.seat
    if isinstance(move, Card):
        return replace(view, hand=sorted_hand(hand - {move}), plays=(*view.plays, move))
    if isinstance(move, Pass):
        gave, received = (move.cards, view.received) if own else (view.gave, move.cards)
        hand = hand.difference(move.cards) if own else hand.union(move.cards)
        return with_passer(replace(view, hand=sorted_hand(hand), gave=gave, received=received))
    assert isinstance(move, int) or move == BLIND
    return with_passer(_with_bid(view, view.turn, move))


def with_cards_to_come(view: View, move: Move) -> View:
    """After Blind Nil, a look or a draw, which bring cards that the position cannot know: those are left out."""
    if not view.drawing:
        return _with_bid(view, view.seat, BLIND) if move == BLIND else view
    if move == KEEP:
        return replace(view, hand=sorted_hand((*(view.hand or ()), view.drawing)), drawing=None)
    return replace(view, discarded=(*view.discarded, view.drawing), drawing=None)


def has_its_hand(view: View) -> bool:
    return view.hand is not None and not view.draws_left


def undone(view: View) -> tuple[View, Move] | None:
    """The position before the latest move that South saw, and that move. None before the first bid."""
    hand = set(view.hand or ())
    if view.plays:
        card = view.plays[-1]
        return replace(view, hand=sorted_hand(hand | {card} & {*own_plays(view)}), plays=view.plays[:-1]), card
    if view.received and (is_nil(view.bids[view.seat]) or not view.gave):
        return with_passer(replace(view, hand=sorted_hand(hand - {*view.received}), received=())), Pass(view.received)
    if view.gave:
        return with_passer(replace(view, hand=sorted_hand(hand | {*view.gave}), gave=())), Pass(view.gave)
    for seat in reversed(view.seating.in_turn(view.dealer)):
        if (bid := view.bids[seat]) is not None:
            return with_passer(_with_bid(view, seat, None)), bid
    return None


def _with_bid(view: View, bidder: Seat | None, bid: Bid | None) -> View:
    return replace(view, bids=tuple(bid if seat == bidder else made for seat, made in enumerate(view.bids)))
