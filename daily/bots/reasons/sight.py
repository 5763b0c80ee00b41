"""What a seat can tell about a position in play. Internal."""

from daily.bots.reasons.goals import Goal
from daily.spades import Card, Seat, Suit, View, is_nil


class Sight:
    def __init__(self, view: View) -> None:
        self.view, self.seat, self.partner = view, view.seat, view.seating.partner(view.seat)
        self.hand = sorted(view.hand or ())
        others = view.seating.in_turn(self.seat)[:-1]
        self.opponents = tuple(seat for seat in others if seat is not self.partner)
        self.rivals = [side for side in range(len(view.scores)) if side != view.side]
        """The opponents' sides."""
        self.to_play = list(others[: len(others) - len(view.trick.cards)])
        self.needs = view.needs(view.side)
        self.nils = list(filter(self.on_nil, view.seating.seats))
        seen = {*self.hand, *view.plays, *view.discarded}
        self._out = {
            suit: [card for card in view.rules.cards if card.suit is suit and card not in seen] for suit in Suit
        }
        self._voids = {
            (seat, trick.led)
            for trick in (*view.tricks, view.trick)
            for seat, played in trick.plays
            if played.suit is not trick.led
        }
        sure = self._sure_trumps()
        must_win = not self.to_play and all(isinstance(move, Card) and self.goes_on_top(move) for move in view.legal)
        self.nil_is_lost = self.on_nil(self.seat) and (sure > 0 or must_win)
        self.contract_is_safe = self.counts(self.seat) and 0 < self.needs <= sure
        self.gains_by_trumping = sure < min(len(self.held(Suit.SPADES)), len(self.out(Suit.SPADES)))

    def held(self, suit: Suit) -> list[Card]:
        return [card for card in self.hand if card.suit is suit]

    def out(self, suit: Suit) -> list[Card]:
        """Those that the others may hold, from low to high."""
        return self._out[suit]

    def higher(self, card: Card) -> list[Card]:
        return [other for other in self._out[card.suit] if other > card]

    def lower(self, card: Card) -> list[Card]:
        return [other for other in self._out[card.suit] if other < card]

    def on_nil(self, seat: Seat | None) -> bool:
        return seat is not None and is_nil(self.view.bids[seat]) and self.view.taken[seat] == 0

    def counts(self, seat: Seat | None) -> bool:
        return seat is not None and self.view.rules.counts_tricks_of(self.view.bids[seat])

    def partner_helps(self, goal: Goal) -> bool:
        return self.counts(self.partner) or not self.needs or goal is Goal.SET

    def own_tricks_help(self, goal: Goal) -> bool:
        """Those of a failed Nil do not make the contract."""
        return self.counts(self.seat) or goal is not Goal.CONTRACT

    def void(self, seat: Seat | None, suit: Suit) -> bool:
        return (seat, suit) in self._voids or not self._out[suit]

    def may_trump(self, seat: Seat | None, suit: Suit) -> bool:
        """A seat on Nil would not want to."""
        return self.void(seat, suit) and not self.void(seat, Suit.SPADES) and not self.on_nil(seat)

    def trumper(self, suit: Suit) -> Seat | None:
        """An opponent who is still to play, is known to be out of the suit, and may have a trump."""
        return next((seat for seat in self.opponents if seat in self.to_play and self.may_trump(seat, suit)), None)

    def threats(self, card: Card) -> list[Card]:
        """The higher cards of its suit that an opponent who is still to play may hold."""
        if all(seat not in self.to_play or self.void(seat, card.suit) for seat in self.opponents):
            return []
        return [other for other in self.higher(card) if other not in self.view.partner_holds]

    def stronger(self, card: Card, other: Card) -> bool:
        """Whether the card is the likelier of the two to win a later trick."""
        if (card.suit is Suit.SPADES) != (other.suit is Suit.SPADES):
            return card.suit is Suit.SPADES
        if card.suit is other.suit:
            return card > other
        return len(self.higher(card)) < len(self.higher(other)) and len(self.lower(card)) > len(self.lower(other))

    def goes_on_top(self, card: Card) -> bool:
        """Of a trick that has been led."""
        trick = self.view.trick
        return bool(trick.cards) and card.beats(dict(trick.plays)[trick.winner])

    def leaves_nil_winning(self, card: Card, other: Card) -> bool:
        """Whether an opponent's Nil has the trick, and of the two cards only the other would take it away."""
        winner = self.view.trick.winner if self.view.trick.cards else None
        return winner in self.opponents and self.on_nil(winner) and self.goes_on_top(other) > self.goes_on_top(card)

    def can_be_beaten(self, card: Card) -> bool:
        """By an opponent who is still to play, for all that the cards show."""
        foes = [seat for seat in self.opponents if seat in self.to_play]
        may_trump = card.suit is not Suit.SPADES and not all(self.void(seat, Suit.SPADES) for seat in foes)
        return may_trump or bool(self.threats(card))

    def _sure_trumps(self) -> int:
        """The tricks that the hand's trumps take however they are played. Each higher trump can fell only one."""
        live, held = (*self.out(Suit.SPADES), *self.view.trick.cards), self.held(Suit.SPADES)[::-1]
        return max([0, *(place - sum(each.beats(card) for each in live) for place, card in enumerate(held, 1))])

    def makes_void(self, card: Card) -> bool:
        """Whether the hand could gain by trumping the card's suit once it is gone."""
        last = self.held(card.suit) == [card] and card.suit is not Suit.SPADES
        return last and self.gains_by_trumping and bool(self.out(card.suit))

    def outlasts(self, kept: Card, played: Card) -> bool:
        """Whether, once the one card is played, the other's suit is longer than the run of higher cards out."""
        return sum(card is not played for card in self.held(kept.suit)) > len(self.higher(kept))

    def is_exposed(self, honour: Card) -> bool:
        """Whether one or two cards can capture it, and it is no part of a run that could drive them out."""
        above = self.threats(honour)
        in_a_run = len(self.view.equals(honour)) > 1 and self.held(honour.suit)[-1] in self.view.equals(honour)
        return 0 < len(above) <= min(2, len(self.held(honour.suit))) and honour.rank >= 10 and not in_a_run

    def is_low(self, card: Card) -> bool:
        """Whether most of the suit's cards that are out are higher."""
        return len(self.lower(card)) <= len(self.higher(card)) > 0

    def covers_better(self, kept: Card, played: Card) -> bool:
        """Whether the partner, who is on Nil, could be left with a card that only the kept one would cover."""
        if kept.suit is not played.suit:
            return self.stronger(kept, played) and (kept.suit is Suit.SPADES or not self.void(self.partner, kept.suit))
        return not self.void(self.partner, kept.suit) and len(self.higher(kept)) < len(self.higher(played))

    def guarded(self, card: Card) -> Card | None:
        """The honour that needs this card beside it, to outlast the one or two above it."""
        suit = self.held(card.suit)
        above = len(self.higher(suit[-1]))
        return suit[-1] if 0 < above <= 2 and len(suit) == above + 1 and len(self.higher(card)) > above else None
