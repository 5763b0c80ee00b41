"""Why a position is impossible, in words that name the card or the bid at fault."""

from collections import Counter

from daily.features.analysis.service.stepping import is_possible, next_moves, own_plays, undone
from daily.features.analysis.views.address import sitters
from daily.refusals import N_, Refusal
from daily.spades import BLIND, Card, Move, Seat, Suit, View, is_nil
from daily.spades.possible import have_passed, played_and_denied
from daily.web.formats import listed, move_label, suit_name
from daily.web.house_rules import rules_in_words
from daily.web.languages import _


def check_position(view: View) -> View:
    """Raises `Refusal` unless some legal deal leads to it."""
    _check_cards(view)
    _check_counts(view)
    earlier, culprit = view, None
    while not is_possible(earlier):
        step = undone(earlier)
        assert step, "a whole hand before the first bid is always possible"
        earlier, culprit = step
    if culprit is None:
        return view
    assert earlier.turn is not None
    facts = {"move": move_label(culprit), "seat": sitters()[earlier.turn].name, "why": _why_not(earlier, culprit)}
    if isinstance(culprit, Card):
        raise Refusal(
            N_("{move} in trick {trick} ({seat}) is not possible. {why}"), trick=len(earlier.tricks) + 1, **facts
        )
    if earlier.bidding:
        raise Refusal(N_("The bid of {move} ({seat}) is not possible. {why}"), **facts)
    raise Refusal(N_("The pass of {move} ({seat}) is not possible. {why}"), **facts)


def _check_cards(view: View) -> None:
    hand = view.hand or ()
    named = Counter((*hand, *view.plays, *view.discarded, *filter(None, [view.drawing])))
    for card in (*named, *view.gave, *view.received):
        if card not in view.rules.cards:
            raise Refusal(N_("{card} is not in the deck under these rules."), card=move_label(card))
        if card in hand and card in view.plays:
            message = N_("{card} is both held and played. Your hand is only the cards that you still hold.")
            raise Refusal(message, card=move_label(card))
        if max(named[card], view.gave.count(card), view.received.count(card)) > 1:
            raise Refusal(N_("{card} is there twice."), card=move_label(card))
    if view.plays and None in view.bids:
        message = N_("{card} cannot be played until all {count} bids are in.")
        raise Refusal(message, card=move_label(view.plays[0]), count=view.seating.size)
    for extra in (*view.plays[view.seating.plays :], *view.discarded[view.seating.tricks :]):
        raise Refusal(N_("{card} is one card too many."), card=move_label(extra))


def _check_counts(view: View) -> None:
    due = [view.rules.nil_pass * (seat in have_passed(view)) for seat in (Seat.SOUTH, Seat.NORTH)]
    if [len(view.gave), len(view.received)] != due or (view.plays and view.passer is not None):
        if Seat.SOUTH not in view.passers:
            cards = listed(list(map(move_label, view.gave + view.received)))
            raise Refusal(N_("{cards} cannot have been passed: your side has no pass to make."), cards=cards)
        message = N_("Your side passes cards for its Nil: {count} each way. Name those that you gave and got.")
        raise Refusal(message, count=view.rules.nil_pass)
    for card in (*view.gave, *view.received):
        # A card that went both ways is back with the Nil bidder.
        held = card in view.received and (card not in view.gave or is_nil(view.bids[view.seat]))
        if held != (card in (*(view.hand or ()), *own_plays(view))):
            raise Refusal(N_("Your cards do not fit the passing of {card}."), card=move_label(card))
    held_now, size = len(view.hand or ()), view.seating.tricks - len(own_plays(view)) + due[1] - due[0]
    if view.drawing and len(view.discarded) != held_now:
        message = N_("In the draw you have as many discards as cards: {size}, not {count}.")
        raise Refusal(message, size=held_now, count=len(view.discarded))
    if held_now != size and view.hand is not None and not view.drawing:
        message = (
            N_("With that dealer and those cards played, your hand should have {size} cards, not {count}.")
            if view.plays
            else N_("Your hand should have {size} cards, not {count}.")
        )
        raise Refusal(message, size=size, count=held_now)


def _why_not(view: View, move: Move) -> str:
    """Why that move cannot be made in this position, which is itself possible."""
    if move == BLIND:
        return _("Blind Nil needs a score 100 or more behind, and rules that allow it.")
    if not isinstance(move, Card):
        binding = rules_in_words(view.rules, "bidding", "minimum_bid") if view.bidding else []
        return " ".join(binding) or _("No deal of the other cards fits it.")
    assert view.turn is not None
    led = view.trick.led
    if move in played_and_denied(view)[1][view.turn]:
        return _("That player’s earlier cards showed that they did not hold it.")
    if led is None and move.suit is Suit.SPADES and not view.may_lead_spades:
        return _("Spades were not broken, and that hand must have held another suit.")
    if led is None:
        return _("No deal of the other cards fits it.")
    may_hold = {each.suit for each in next_moves(view) if isinstance(each, Card)}
    if move.suit is not led and may_hold == {led}:
        return _("That hand must still have held {suit}, the suit led.", suit=suit_name(led))
    if view.rules.must_beat:
        return _("That hand must have held a stronger card, which had to be played.")
    return _("No deal of the other cards fits it.")
