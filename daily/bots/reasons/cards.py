"""The reasons for a card, the most telling first. Internal."""

from collections.abc import Iterator

from daily.bots.reasons.goals import bags_can_cost
from daily.bots.reasons.wording import Reason, because
from daily.spades import Card, Seat, Suit, View, is_nil, playable

Reasons = Iterator[Reason]

_JACK = 11


class _Play:
    """A card, and what its player can tell about the position."""

    def __init__(self, view: View, card: Card) -> None:
        self.view, self.card, self.seat, self.partner = view, card, view.seat, view.seat.partner
        self.hand = sorted(view.hand or ())
        self.legal = playable(self.hand, view.trick.led, view.may_lead_spades)
        self.suit = [held for held in self.hand if held.suit is card.suit]
        seen = {*self.hand, *view.plays}
        self.unseen = [other for other in view.rules.cards if other not in seen]
        self.voids = {
            (seat, trick.cards[0].suit)
            for trick in (*view.tricks, view.trick)
            for seat, played in trick.plays
            if played.suit is not trick.led
        }
        self.opponents = (self.seat.left, self.partner.left)
        self.to_play = [self.seat.after(step) for step in range(1, 4 - len(view.trick.cards))]
        self.needs, self.their_needs = view.needs(self.seat.side), view.needs(1 - self.seat.side)
        self.made = self.needs == 0 and view.contract(self.seat.side) > 0
        self.shuns_bags = self.made and bags_can_cost(view, self.seat.side)
        self.spades_out = any(other.suit is Suit.SPADES for other in self.unseen)
        self.has_spades = self.hand[-1].suit is Suit.SPADES

    def on_nil(self, seat: Seat) -> bool:
        return is_nil(self.view.bids[seat]) and self.view.taken[seat] == 0

    def counts(self, seat: Seat) -> bool:
        return self.view.rules.counts_tricks_of(self.view.bids[seat])

    def higher(self, card: Card) -> list[Card]:
        """The unseen cards above this one in its suit."""
        return [other for other in self.unseen if other.suit is card.suit and other.rank > card.rank]

    def equal(self, one: Card, other: Card) -> bool:
        return one.suit is other.suit and self.higher(one) == self.higher(other)

    def may_trump(self, seat: Seat, suit: Suit) -> bool:
        return self.spades_out and (seat, suit) in self.voids and (seat, Suit.SPADES) not in self.voids


def card_reasons(view: View, card: Card) -> Reasons:
    play = _Play(view, card)
    if len(play.legal) == 1:
        yield because("only_card", card=card)
    if not view.trick.cards:
        yield from _nil_leads(play)
        yield from _winning_leads(play)
        yield from _other_leads(play)
        return
    holder = view.trick.winner
    winning = dict(view.trick.plays)[holder]
    if all(play.equal(other, card) and other.beats(winning) == card.beats(winning) for other in play.legal):
        yield because("equal_cards", card=card)
    if play.on_nil(play.seat):
        yield from _own_nil(play, winning)
        return
    yield from _others_nils(play, holder, winning)
    if not card.beats(winning):
        yield from _losers(play, holder, winning)
    elif play.to_play:
        yield from _early_winners(play, holder, winning)
    else:
        yield from _last_winners(play, holder, winning)


def _nil_leads(play: _Play) -> Reasons:
    card, partner = play.card, play.partner
    if play.on_nil(play.seat) and play.higher(card):
        yield because("nil_lead", suit=card.suit, card=card)
    if play.on_nil(partner):
        if (partner, card.suit) in play.voids:
            yield because("cover_lead_void", seat=partner, suit=card.suit)
        if not play.equal(card, play.suit[-1]):
            yield because("cover_lead_low", card=card, kept=play.suit[-1], seat=partner)
        if card.rank >= 9 or not play.higher(card):
            yield because("cover_lead_high", card=card, seat=partner)
    lower = sum(other.suit is card.suit and other.rank < card.rank for other in play.unseen)
    for seat in play.opponents:
        if play.on_nil(seat) and (seat, card.suit) not in play.voids and lower <= 2 and lower < len(play.higher(card)):
            yield because("attack_lead", card=card, seat=seat)


def _winning_leads(play: _Play) -> Reasons:
    card, suit = play.card, play.card.suit
    if play.higher(card):
        return
    if not play.spades_out:
        yield because("lead_sure_winner", suit=suit, card=card)
    if suit is Suit.SPADES:
        yield because("lead_draw_spades", card=card)
    for seat in play.opponents:
        if play.may_trump(seat, suit) and not play.made:
            yield because("lead_force_trump", seat=seat, suit=suit)
    yield because("lead_winner", suit=suit, card=card)


def _other_leads(play: _Play) -> Reasons:
    card, suit, top, higher = play.card, play.card.suit, play.suit[-1], play.higher(play.card)
    side_suit = suit is not Suit.SPADES
    if play.shuns_bags and play.equal(card, play.suit[0]):
        yield because("lead_give_up", card=card)
    if play.may_trump(play.partner, suit) and not is_nil(play.view.bids[play.partner]):
        yield because("lead_for_partner", seat=play.partner, suit=suit)
    for master in (other for other in reversed(play.legal) if other.suit is not suit and not play.higher(other)):
        for seat in play.opponents:
            if play.may_trump(seat, master.suit) and not play.may_trump(seat, suit):
                yield because("lead_avoid_trump", seat=seat, suit=master.suit, card=master)
    for seat in play.opponents:
        if play.may_trump(seat, suit):
            yield because("lead_force_trump", seat=seat, suit=suit)
    equals = [other for other in play.suit if other is not card and play.equal(other, card)]
    if len(higher) == 1 and equals and play.equal(card, top):
        yield because("lead_drive_out", card=card, higher=higher[0], kept=equals[-1])
    if side_suit and play.has_spades and len(play.suit) == 1:
        yield because("lead_last_of_suit", card=card, suit=suit)
    if not play.higher(top):
        yield because("lead_keep_winner", card=card, kept=top)
    if not side_suit:
        yield because("lead_spade", card=card)
    if top.rank >= _JACK and not play.equal(card, top):
        yield because("lead_keep_honour", higher=play.higher(top)[-1], card=card, kept=top)
    if play.has_spades and len(play.suit) == 2:
        yield because("lead_short_suit", suit=suit)
    if top.rank < _JACK:
        yield because("lead_nothing_to_lose", suit=suit, card=card)
    yield because("lead_push", higher=higher[0], card=card)


def _own_nil(play: _Play, winning: Card) -> Reasons:
    card, led = play.card, play.view.trick.cards[0].suit
    losers = [other for other in play.legal if not other.beats(winning)]
    if not losers:
        yield because("nil_hope", winning=winning, card=card) if play.to_play else because("nil_lost", winning=winning)
    if card in losers:
        if card.suit is not led:
            yield because("nil_discard", suit=led, card=card)
        yield because("nil_duck" if card is losers[-1] else "nil_under", card=card, winning=winning)


def _others_nils(play: _Play, holder: Seat, winning: Card) -> Reasons:
    card, partner, wins = play.card, play.partner, play.card.beats(winning)
    kept = max(play.legal, key=lambda other: other.rank)
    if play.on_nil(partner):
        if wins and holder is partner:
            yield because("cover_overtake", seat=partner, winning=winning, card=card)
        if wins and partner in play.to_play:
            yield because("cover_ahead", seat=partner, card=card)
        if not wins and holder is not partner and kept.rank > card.rank:
            if partner in play.to_play:
                yield because("cover_trust", seat=partner, winning=winning, kept=kept)
            yield because("cover_save", kept=kept, seat=partner)
    if not wins and holder is not partner and play.on_nil(holder):
        yield because("attack_duck", card=card, seat=holder)
    behind = play.seat.left
    could_raise = not wins and any(other.beats(winning) for other in play.legal)
    if could_raise and play.to_play and play.on_nil(behind) and (behind, play.view.trick.led) not in play.voids:
        yield because("attack_keep_low", seat=behind)


def _last_winners(play: _Play, holder: Seat, winning: Card) -> Reasons:
    card, led, left = play.card, play.view.trick.cards[0].suit, len(play.hand)
    winners = [other for other in play.legal if other.beats(winning)]
    if holder is not play.partner:
        if play.their_needs == left and play.counts(holder):
            yield because("win_sets", card=card)
        if play.needs == 1 and play.counts(play.seat):
            yield because("win_makes_contract", card=card)
        if play.made and 0 < play.their_needs < left and len(winners) < len(play.legal):
            yield because("win_toward_set", needs=play.their_needs)
    if card is winners[0] and (holder is not play.partner or len(winners) == len(play.legal)):
        if card.suit is not led:
            yield because("win_by_trumping", suit=led, card=card)
        yield because("win_cheaply", card=card, winning=winning)
    if len(winners) == len(play.legal):
        yield because("win_anyway", winning=winning, card=card)
    if holder is play.partner:
        yield because("win_from_partner", card=card, seat=holder)


def _early_winners(play: _Play, holder: Seat, winning: Card) -> Reasons:
    card, led, behind = play.card, play.view.trick.cards[0].suit, play.seat.left
    if holder is play.partner and play.higher(winning) and not play.equal(card, winning):
        yield because("guard_partner", seat=behind, winning=winning, card=card)
    if card.suit is not winning.suit:
        yield because("trump", suit=led, card=card, winning=winning)
    if not play.higher(card):
        yield because("play_master", suit=card.suit, card=card)
    if len(play.to_play) == 1 and card.suit is led and play.equal(card, play.suit[-1]):
        yield because("third_hand_high", seat=behind, card=card)
    yield because("beat_for_now", card=card, winning=winning)


def _losers(play: _Play, holder: Seat, winning: Card) -> Reasons:
    card, follows = play.card, play.card.suit is play.view.trick.led
    winners = [other for other in play.legal if other.beats(winning)]
    if holder is play.partner and not is_nil(play.view.bids[holder]):
        yield because("partner_has_it", seat=holder, winning=winning)
    if winners:
        if play.shuns_bags:
            yield because("duck_bags", card=card)
        if len(play.to_play) == 2 and follows and play.equal(card, play.suit[0]):
            yield because("second_hand_low", seat=play.partner, kept=winners[-1])
        yield because("hold_back", kept=winners[-1], winning=winning)
    if follows and card is play.suit[0]:
        yield because("lose_low", winning=winning)
    if play.shuns_bags and card.rank >= 9:
        yield because("shed_high", card=card)
    if not follows and card.suit is not Suit.SPADES and play.has_spades and len(play.suit) == 1:
        yield because("discard_last_of_suit", suit=card.suit)
    if card is not play.suit[0]:
        yield because("lose_keep_low", winning=winning, card=card, kept=play.suit[0])
    kept = max((other for other in play.hand if other is not card), key=lambda other: other.rank)
    yield because("discard", card=card, kept=kept)
