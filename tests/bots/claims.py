"""What each clause of a reason claims, checked against the position by code that shares nothing with the explainer."""

from daily.bots import Goal
from daily.spades import BLIND, LOOK, Suit

SPADES = Suit.SPADES


class Table:
    """A view and a move, with the plain questions that a reader of the reason might ask."""

    def __init__(self, view, move):
        self.view, self.move, self.hand, self.legal = view, move, view.hand or (), view.legal
        self.me, self.partner, self.side = view.seat, view.seating.partner(view.seat), view.side
        self.foes = [seat for seat in view.seating.seats if seat not in (self.me, self.partner)]
        self.out = set(view.rules.cards) - {*self.hand, *view.plays, *view.discarded}
        self.led, self.place = view.trick.led, len(view.trick.cards)
        self.holder = view.trick.winner if self.place else None
        self.winning = dict(view.trick.plays).get(self.holder)
        self.needs, self.their_needs = view.needs(self.side), [view.needs(view.seating.side(foe)) for foe in self.foes]
        self.last, self.ours = self.place == view.seating.size - 1, self.place and self.holder is self.partner

    def wins(self, card):
        return self.winning is None or card.beats(self.winning)

    def only(self, winner, loser):
        return self.wins(winner) and not self.wins(loser)

    def both(self, lower, higher):
        return self.wins(lower) and self.wins(higher) and lower < higher

    def neither(self, f):
        return not self.wins(f.card) and not self.wins(f.other)

    def trumps(self, card):
        return card.suit is SPADES is not self.led and self.wins(card)

    def discards(self, card):
        return card.suit is not self.led and not self.wins(card)

    def held(self, suit):
        return [card for card in self.hand if card.suit is suit]

    def left(self, suit):
        return [card for card in self.out if card.suit is suit]

    def higher(self, card):
        return [other for other in self.left(card.suit) if other > card]

    def lower(self, card):
        return [other for other in self.left(card.suit) if other < card]

    def stronger(self, card, other):
        if (card.suit is SPADES) != (other.suit is SPADES):
            return card.suit is SPADES
        return card > other if card.suit is other.suit else len(self.higher(card)) < len(self.higher(other))

    def nil(self, seat):
        return seat is not None and self.view.bids[seat] in (0, BLIND) and not self.view.taken[seat]

    def their_nil(self, seat):
        return self.opponent(seat) and self.nil(seat)

    def our_nil(self, seat):
        return seat is self.partner and self.nil(seat)

    def void(self, seat, suit):
        tricks = (*self.view.tricks, self.view.trick)
        shown = any(trick.led is suit is not card.suit for trick in tricks for by, card in trick.plays if by is seat)
        return shown or not self.left(suit)

    def may_trump(self, seat, suit):
        return self.void(seat, suit) and not self.void(seat, SPADES)

    def can_trump(self, suit):
        return suit is not SPADES and self.held(SPADES)

    def sure_trumps(self):
        left = self.held(SPADES)
        for foe in sorted(card for card in (*self.out, *self.view.trick.cards) if card.suit is SPADES):
            if under := [card for card in left if card < foe]:
                left.remove(max(under))
        return len(left)

    def can_be_beaten(self, card):
        foes = [seat for seat in self.foes if self.waiting(seat)]
        threats = self.out - set(self.view.partner_holds)
        return any(other.beats(card) and not self.void(seat, other.suit) for seat in foes for other in threats)

    def partner_may_win(self):
        return self.waiting(self.partner) and any(
            self.wins(c) and not self.void(self.partner, c.suit) for c in self.out
        )

    def opponent(self, seat):
        return seat in self.foes

    def waiting(self, seat):
        return seat is not self.me and seat not in dict(self.view.trick.plays)

    def counts(self, seat):
        return self.view.bids[seat] not in (0, BLIND) or self.view.rules.nil_tricks == "count"

    def behind(self):
        return max(self.view.scores) - self.view.scores[self.side]

    def bags(self, side):
        return self.view.bags[side] if self.view.bidding else self.view.score(side).bags

    def goes_out(self, side, contract):
        return self.view.scores[side] + 10 * contract >= self.view.target


# t is the Table and f the facts, in which `card` is the move and `other` its rival even where the words leave them out.
AIMS = {
    "aim_contract": lambda t, f: f.needs == t.needs > 0 and f.left == len(t.hand),
    "aim_spare": lambda t, f: (
        not t.needs
        and t.bags(t.side) + len(t.hand) < t.view.rules.bag_limit
        and not any(0 < needs <= len(t.hand) for needs in t.their_needs)
        and not any(map(t.nil, t.view.seating.seats))
    ),
    "aim_press": lambda t, f: not t.needs and 0 < f.needs == t.their_needs[0] <= f.left == len(t.hand),
    "aim_contract_all": lambda t, f: t.needs == len(t.hand),
    "aim_contract_partner": lambda t, f: f.needs == t.needs > 0 and f.friend is t.partner and not t.counts(t.me),
    "aim_set_all": lambda t, f: t.their_needs[0] == len(t.hand),
    "aim_nil": lambda t, f: t.nil(t.me),
    "aim_cover": lambda t, f: t.our_nil(f.nil),
    "aim_set": lambda t, f: f.needs == t.their_needs[0] > 0 and f.left == len(t.hand),
    "aim_set_one": lambda t, f: t.opponent(f.rival) and f.needs == t.view.needs(f.rival) > 0,
    "aim_set_alone": lambda t, f: t.partner is None and any(t.their_needs),
    "aim_their_bags_alone": lambda t, f: t.partner is None and t.view.rules.bag_limit,
    "aim_break": lambda t, f: t.their_nil(f.nil),
    "aim_break_either": lambda t, f: sum(map(t.nil, t.foes)) > 1,
    "aim_bags": lambda t, f: t.view.rules.bag_limit,
    "aim_bags_held": lambda t, f: t.view.rules.bag_limit and f.bags == t.bags(t.side) > 1,
    "aim_their_bags": lambda t, f: t.view.rules.bag_limit,
    "aim_their_bags_held": lambda t, f: t.view.rules.bag_limit and f.bags == t.bags(1 - t.side) > 1,
    "aim_tricks": lambda t, f: not t.view.bidding,
    "aim_safe": lambda t, f: t.counts(t.me) and 0 < t.needs <= t.sure_trumps(),
    "aim_match": lambda t, f: t.view.in_match,
    "aim_bid": lambda t, f: t.move > 0,
    "aim_bid_beside_nil": lambda t, f: t.our_nil(f.nil),
    "aim_bid_nil": lambda t, f: t.move == 0 and f.points == t.view.rules.nil_points,
}

BIDS = {
    "bid_trumps": lambda t, f: t.legal == (len(t.held(SPADES)),) == (f.bid,),
    "nil_no_trumps": lambda t, f: t.legal == (0,) and t.view.rules.bidding in ("whiz", "mirror") and not t.held(SPADES),
    "nil_forced": lambda t, f: t.legal == (0,) and f.seat is t.partner and t.view.bids[f.seat] > 0,
    "blind_nil": lambda t, f: t.move == BLIND and (f.deficit, f.points) == (t.behind(), 2 * t.view.rules.nil_points),
    "look": lambda t, f: t.move == LOOK and (f.deficit, f.points) == (t.behind(), 2 * t.view.rules.nil_points),
    "count": lambda t, f: len(set(f.cards) & set(t.hand)) == f.bid == t.move,
    "count_with_spare": lambda t, f: len(f.cards) == f.bid == t.move and set(f.spare) <= set(t.hand) - set(f.cards),
    "count_and_hope": lambda t, f: len(set(f.cards) & set(t.hand)) + f.more == f.bid == t.move,
    "count_nothing": lambda t, f: t.move == 1 and all(t.higher(card) for card in t.held(SPADES)),
    "count_hope": lambda t, f: t.move == f.bid > 1 and all(t.higher(card) for card in t.held(SPADES)),
    "note_ruff": lambda t, f: f.trump in t.held(SPADES) and f.trump in f.cards and len(t.held(f.suit)) <= 2,
    "note_length": lambda t, f: len(t.held(SPADES)) >= 4,
    "note_whiz": lambda t, f: set(t.legal) == {0, t.move},
    "note_minimum": lambda t, f: f.minimum == t.view.rules.minimum_bid == t.view.contract(t.side) + t.move,
    "note_minimum_alone": lambda t, f: f.minimum == t.view.rules.minimum_bid == t.move,
    "note_they_go_out_alone": lambda t, f: f.contract == t.view.bids[f.rival] and t.goes_out(f.rival, f.contract),
    "note_200": lambda t, f: t.view.rules.ten_for_200 and t.view.contract(t.side) + t.move == 10,
    "note_suicide": lambda t, f: t.view.rules.bidding == "suicide" and t.view.bids[f.friend] is None,
    "note_last_deal": lambda t, f: t.view.deals_left == 1,
    "note_they_go_out": lambda t, f: f.contract == t.view.contract(1 - t.side) and t.goes_out(1 - t.side, f.contract),
    "note_we_go_out": lambda t, f: f.contract == t.view.contract(t.side) + t.move and t.goes_out(t.side, f.contract),
    "nil_with_a_pass": lambda t, f: t.view.rules.nil_pass and not t.nil(t.partner) and f.card in t.hand,
    "nil_without_trumps": lambda t, f: t.move == 0 and not t.held(SPADES),
    "nil_with_low_trumps": lambda t, f: (
        f.card is max(t.held(SPADES)) and all(min(t.held(c.suit)).rank <= 6 for c in t.hand if c.suit is not SPADES)
    ),
    "nil_with_cover": lambda t, f: t.move == 0 and f.bid == t.view.bids[t.partner] >= 4 and f.card in t.hand,
    "nil_gamble": lambda t, f: t.move == 0 and f.card in t.hand,
    "pass_danger": lambda t, f: f.seat is t.partner and f.card in t.move.cards,
    "pass_to_shed": lambda t, f: set() < set(t.held(f.suit)) <= set(t.move.cards),
    "pass_low": lambda t, f: (
        set(f.cards) == set(t.move.cards) and all(f.kept.rank > c.rank or f.kept.suit is SPADES for c in f.cards)
    ),
    "pass_to_trump": lambda t, f: set() < set(t.held(f.suit)) <= set(t.move.cards) and t.can_trump(f.suit),
    "pass": lambda t, f: set(f.cards) == set(t.move.cards),
    "last_of_suit": lambda t, f: t.held(f.suit) == [f.card] and t.can_trump(f.suit) and t.left(f.suit),
    "only_card": lambda t, f: t.legal == (f.card,),
    "equal_cards": lambda t, f: len({(card.suit, len(t.higher(card)), t.wins(card)) for card in t.legal}) == 1,
}

FOLLOWS = {
    "trump": lambda t, f: t.trumps(f.card) and t.discards(f.other) and f.winning.suit is not SPADES,
    "trump_small": lambda t, f: t.trumps(f.card) and f.winning.suit is not SPADES and len(t.higher(f.card)) > 3,
    "capture": lambda t, f: t.only(f.card, f.other) and not t.ours and not t.higher(f.card) and f.winning.rank > 11,
    "overtrump": lambda t, f: t.trumps(f.card) and not t.wins(f.other) and f.winning.suit is SPADES,
    "trump_cheaply": lambda t, f: t.last and t.trumps(f.card) and t.both(f.card, f.other),
    "trump_low": lambda t, f: t.trumps(f.card) and t.both(f.card, f.other),
    "trump_high": lambda t, f: t.trumps(f.card) and not t.last and f.higher in t.higher(f.other) and f.higher < f.card,
    "win_last": lambda t, f: t.last and t.only(f.card, f.other) and not t.ours,
    "win_with_best": lambda t, f: t.only(f.card, f.other) and not t.higher(f.card),
    "win_or_force": lambda t, f: t.only(f.card, f.other) and t.higher(f.card) and not t.last,
    "win_cheaply": lambda t, f: t.both(f.card, f.other) and not t.can_be_beaten(f.card),
    "win_to_count": lambda t, f: t.ours and t.wins(f.card) and not t.counts(f.seat) and t.counts(t.me),
    "finesse": lambda t, f: t.both(f.card, f.other) and not t.last,
    "go_up": lambda t, f: t.both(f.other, f.card) and not t.last and f.higher in t.higher(f.other),
    "guard": lambda t, f: t.ours and t.waiting(f.seat) and t.only(f.card, f.other) and t.higher(f.winning),
    "guard_by_trumping": lambda t, f: (
        t.ours and t.waiting(f.seat) and t.trumps(f.card) and (t.higher(f.winning) or t.may_trump(f.seat, t.led))
    ),
    "take_over": lambda t, f: (
        f.seat is t.holder is t.partner
        and t.only(f.card, f.other)
        and (t.last or not t.higher(f.card) or t.void(t.me.left, f.card.suit) or t.view.partner_holds)
    ),
    "partner_has_it": lambda t, f: t.ours and t.last and not t.wins(f.card) and t.stronger(f.other, f.card),
    "partner_has_best": lambda t, f: t.ours and not t.higher(f.winning) and t.only(f.other, f.card),
    "trust_partner": lambda t, f: t.ours and not t.last and t.only(f.other, f.card),
    "second_low": lambda t, f: f.seat is t.partner and t.partner_may_win() and f.card < f.other,
    "save_trump": lambda t, f: t.partner_may_win() and t.discards(f.card) and t.trumps(f.other),
    "save_from": lambda t, f: f.higher in t.higher(f.other) and not t.last and f.card < f.other,
    "save": lambda t, f: t.stronger(f.other, f.card),
    "hold_up": lambda t, f: t.last and f.seat is t.holder and t.only(f.other, f.card),
    "keep_best": lambda t, f: t.neither(f) and f.suit is f.other.suit and not t.higher(f.other),
    "keep_higher": lambda t, f: t.neither(f) and f.card.suit is f.other.suit and f.card < f.other,
    "keep_behind_partner": lambda t, f: t.ours and f.seat is t.partner and t.neither(f) and t.stronger(f.other, f.card),
    "cover_keep": lambda t, f: t.nil(t.partner) and t.neither(f) and f.card.suit is f.other.suit and f.card < f.other,
    "keep_trump": lambda t, f: t.neither(f) and f.other.suit is SPADES is not f.card.suit,
    "keep_guard": lambda t, f: t.neither(f) and len(t.held(f.other.suit)) == len(t.higher(f.kept)) + 1,
    "make_way": lambda t, f: f.seat is t.partner and not t.counts(t.me) and t.stronger(f.card, f.other),
    "trump_bare": lambda t, f: t.trumps(f.card) and t.held(SPADES) == [f.card] and f.higher in t.higher(f.card),
    "save_from_ruff": lambda t, f: t.waiting(f.seat) and t.opponent(f.seat) and t.may_trump(f.seat, t.led),
    "keep_chance": lambda t, f: t.neither(f) and t.discards(f.card) and f.other.suit is not f.card.suit,
    "shed_risk": lambda t, f: t.nil(t.me) and t.neither(f) and f.suit is f.card.suit and t.lower(f.card),
    "cover_trump_high": lambda t, f: t.our_nil(f.seat) and t.waiting(f.seat) and t.may_trump(f.seat, t.led),
    "spend_to_attack": lambda t, f: t.their_nil(f.seat) and f.other < f.card and not t.void(f.seat, f.other.suit),
    "keep_to_attack": lambda t, f: t.their_nil(f.seat) and t.higher(f.other) and not t.void(f.seat, f.other.suit),
    "prefer": lambda t, f: f.card is not f.other,
    "duck": lambda t, f: t.only(f.other, f.card) and not t.last,
    "duck_last": lambda t, f: t.only(f.other, f.card) and t.last,
    "refuse_to_trump": lambda t, f: t.discards(f.card) and t.trumps(f.other),
    "leave_to_partner": lambda t, f: f.seat is t.holder is t.partner and t.only(f.other, f.card),
    "stay_low": lambda t, f: t.both(f.card, f.other) and not t.last,
    "burn_trump": lambda t, f: t.trumps(f.card) and t.both(f.other, f.card),
    "spend_higher": lambda t, f: t.both(f.other, f.card),
    "spend_on_ours": lambda t, f: t.ours and t.last and t.only(f.card, f.other),
    "spend_while_needed": lambda t, f: t.needs and t.counts(t.me) and t.only(f.card, f.other),
    "spend_now": lambda t, f: t.only(f.card, f.other),
    "risk_now": lambda t, f: t.nil(t.me) and not t.last and t.only(f.card, f.other),
    "shed": lambda t, f: t.neither(f) and t.stronger(f.card, f.other),
    "shed_over": lambda t, f: (
        t.neither(f) and f.between in t.lower(f.card) and [c for c in t.held(f.card.suit) if c < f.between] == [f.other]
    ),
    "shed_to_attack": lambda t, f: t.neither(f) and t.their_nil(f.seat) and not t.void(f.seat, f.other.suit),
    "shed_exposed": lambda t, f: len(t.lower(min(t.held(f.suit)))) > len(t.lower(min(t.held(f.other.suit)))),
    "keep_low_guard": lambda t, f: f.kept.suit is f.other.suit and f.kept > f.other,
    "keep_lowest": lambda t, f: t.neither(f) and f.suit is f.other.suit and not t.lower(f.other),
    "keep_for_contract": lambda t, f: t.needs and t.stronger(f.other, f.card),
    "rescue": lambda t, f: t.our_nil(f.seat) and t.ours and t.only(f.card, f.other) and not t.trumps(f.card),
    "rescue_by_trumping": lambda t, f: t.our_nil(f.seat) and t.ours and t.trumps(f.card) and not t.wins(f.other),
    "rescue_cheaply": lambda t, f: t.our_nil(t.holder) and t.both(f.card, f.other),
    "cover_gamble": lambda t, f: t.our_nil(t.holder) and t.waiting(f.seat) and t.only(f.other, f.card),
    "cover_high": lambda t, f: t.our_nil(f.seat) and t.waiting(f.seat) and t.wins(f.card) and f.card > f.other,
    "cover_by_trumping": lambda t, f: t.waiting(f.seat) and f.suit is t.led and t.trumps(f.card),
    "cover_later": lambda t, f: t.waiting(t.partner) and t.both(f.card, f.other),
    "cover_wait": lambda t, f: t.our_nil(f.seat) and t.waiting(f.seat) and t.only(f.other, f.card),
    "cover_take_lead": lambda t, f: t.only(f.card, f.other) and not t.ours,
    "cover_safe": lambda t, f: t.our_nil(f.seat) and not t.ours and not t.waiting(f.seat),
    "leave_nil_winning": lambda t, f: t.their_nil(f.seat) and f.seat is t.holder and t.only(f.other, f.card),
    "keep_trick_low": lambda t, f: t.their_nil(f.seat) and t.waiting(f.seat) and t.wins(f.other) and f.card < f.other,
    "leave_trick_low": lambda t, f: t.waiting(f.seat) and t.discards(f.card) and t.trumps(f.other),
    "stay_off_lead": lambda t, f: t.only(f.other, f.card) and t.their_nil(f.seat) and f.seat is not t.me.left,
    "keep_entry": lambda t, f: t.their_nil(f.seat) and t.neither(f) and t.stronger(f.other, f.card),
    "take_lead_to_attack": lambda t, f: t.their_nil(f.seat) and t.only(f.card, f.other),
}

LEADS = {
    "cash_sure": lambda t, f: not any(card.beats(f.card) for card in t.out),
    "cash": lambda t, f: (
        not t.higher(f.card)
        and t.left(SPADES)
        and len(t.left(f.suit)) > 2
        and not any(t.void(foe, f.suit) for foe in t.foes)
    ),
    "lead_best": lambda t, f: not t.higher(f.card) and f.card.suit is not SPADES and t.left(SPADES),
    "lead_sequence": lambda t, f: f.kept.suit is f.card.suit and t.higher(f.card) == t.higher(f.kept) != [],
    "cash_last_trump": lambda t, f: t.left(SPADES) == [f.last] and f.card.beats(f.last),
    "force_trump": lambda t, f: t.opponent(f.seat) and t.may_trump(f.seat, f.card.suit) and not t.higher(f.card),
    "lead_for_ruff": lambda t, f: f.seat is t.partner and t.may_trump(f.seat, f.card.suit),
    "drive_out": lambda t, f: t.higher(f.card) == [f.higher] == t.higher(f.kept),
    "lead_under_winner": lambda t, f: f.kept.suit is f.card.suit and not t.higher(f.kept),
    "lead_from_nothing": lambda t, f: len(t.higher(max(t.held(f.card.suit)))) > 2,
    "pull_trumps": lambda t, f: f.card.suit is SPADES and t.left(SPADES) and not t.higher(f.card),
    "cash_from_run": lambda t, f: f.kept.suit is f.card.suit and not (t.higher(f.kept) or t.higher(f.other)),
    "force_trump_low": lambda t, f: t.opponent(f.seat) and t.may_trump(f.seat, f.card.suit) and t.higher(f.card),
    "lead_higher": lambda t, f: f.card.suit is f.other.suit and f.card > f.other and t.higher(f.card),
    "short_suit": lambda t, f: len(t.held(f.suit)) == 2 < len(t.left(f.suit)) and t.can_trump(f.suit),
    "other_outlasts": lambda t, f: f.over in t.higher(f.other) and len(t.higher(f.other)) < len(t.held(f.other.suit)),
    "lead_low": lambda t, f: f.card.suit is f.other.suit and f.card < f.other,
    "other_trumped": lambda t, f: (
        t.opponent(f.foe) and f.other_suit is f.other.suit and t.may_trump(f.foe, f.other_suit)
    ),
    "other_can_wait": lambda t, f: f.other.suit is SPADES and not t.higher(f.other),
    "other_loses": lambda t, f: f.over in t.higher(f.other),
    "other_opens": lambda t, f: f.honour is max(t.held(f.other.suit)) and f.over in t.higher(f.honour),
    "other_spends_trump": lambda t, f: f.other.suit is SPADES and any(t.left(s) and not t.held(s) for s in Suit),
    "prefer_lead": lambda t, f: f.card is not f.other,
    "lose_lead": lambda t, f: t.higher(f.card),
    "lose_middle": lambda t, f: t.higher(f.card) and f.kept < f.card,
    "lead_lowest": lambda t, f: t.higher(f.card) and not t.lower(f.card),
    "lead_to_be_trumped": lambda t, f: t.opponent(f.seat) and t.may_trump(f.seat, f.card.suit),
    "cash_while_needed": lambda t, f: t.needs and not t.higher(f.card),
    "cash_to_be_rid": lambda t, f: not t.higher(f.card),
    "other_ducks_later": lambda t, f: t.higher(f.other),
    "cover_lead_void": lambda t, f: t.our_nil(f.seat) and t.void(f.seat, f.card.suit),
    "cover_lead_best": lambda t, f: t.our_nil(f.seat) and not t.higher(f.card),
    "cover_lead_high": lambda t, f: len(t.higher(f.card)) < len(t.lower(f.card)) or f.card > f.other,
    "cover_lead_low": lambda t, f: f.kept.suit is f.card.suit and f.kept > f.card,
    "other_exposes": lambda t, f: t.our_nil(f.friend) and t.higher(f.other) and not t.void(f.friend, f.other.suit),
    "other_covers_later": lambda t, f: f.other.suit is SPADES or len(t.higher(f.other)) <= 2,
    "attack_lowest": lambda t, f: t.their_nil(f.seat) and not t.lower(f.card) and not t.void(f.seat, f.card.suit),
    "attack_low": lambda t, f: t.their_nil(f.seat) and len(t.lower(f.card)) < len(t.higher(f.card)),
    "attack_later": lambda t, f: t.their_nil(f.seat) and f.kept.suit is f.card.suit and f.kept < f.card,
    "attack_strip": lambda t, f: t.their_nil(f.seat) and t.lower(f.card) and not t.void(f.seat, f.card.suit),
    "attack_toward_trumps": lambda t, f: t.their_nil(f.seat) and t.may_trump(f.seat, f.card.suit),
    "other_lets_discard": lambda t, f: t.their_nil(f.foe) and t.void(f.foe, f.other.suit),
    "other_is_ducked": lambda t, f: len(t.lower(f.other)) > len(t.lower(f.card)),
    "other_attacks_later": lambda t, f: t.higher(f.other) or len(t.lower(f.other)) <= 2,
}

CLAIMS = AIMS | BIDS | FOLLOWS | LEADS

# What must at least be so for a card to have that goal.
GOALS = {
    Goal.CONTRACT: lambda t: 0 < t.needs <= len(t.hand),
    Goal.NIL: lambda t: t.nil(t.me),
    Goal.COVER: lambda t: t.nil(t.partner),
    Goal.BREAK: lambda t: any(map(t.nil, t.foes)),
    Goal.SET: lambda t: any(0 < needs <= len(t.hand) for needs in t.their_needs),
    Goal.BAGS: lambda t: t.view.rules.bag_limit,
    Goal.THEIR_BAGS: lambda t: t.view.rules.bag_limit,
    Goal.MATCH: lambda t: t.view.in_match,
    Goal.TRICKS: lambda t: True,
}
