"""Each reason's claims are checked here against the position, by code that shares nothing with the explainer."""

import random
import re
from dataclasses import replace
from string import Formatter
from types import SimpleNamespace

import pytest

from daily.bots import Goal, Level, advise, explain
from daily.bots.reasons.hand_count import hand_count
from daily.bots.reasons.wording import TEMPLATES
from daily.bots.v1.counting import SIDE_TRICKS, SPADE_TRICKS
from daily.spades import BLIND, LOOK, Card, Pass, Rules, Seat, SpadesError, Suit, Trick, View, cards
from tests.spades.games import deal_with, random_rules, random_states

SPADES = Suit.SPADES


class Table:
    """A view and a move, with the plain questions that a reader of the reason might ask."""

    def __init__(self, view, move):
        self.view, self.move, self.hand, self.legal = view, move, view.hand or (), view.legal
        self.me, self.partner, self.side = view.seat, view.seat.partner, view.seat.side
        self.out = set(view.rules.cards) - {*self.hand, *view.plays}
        self.led, self.place = view.trick.led, len(view.trick.cards)
        self.holder = view.trick.winner if self.place else None
        self.needs, self.their_needs = view.needs(self.side), view.needs(1 - self.side)
        self.lead, self.last = self.place == 0, self.place == 3

    def wins(self, card):
        return Trick(self.view.trick.leader, (*self.view.trick.cards, card)).winner is self.me

    def winners(self):
        return [card for card in self.legal if self.wins(card)]

    def held(self, suit):
        return [card for card in self.hand if card.suit is suit]

    def higher(self, card):
        return [other for other in self.out if other.suit is card.suit and other > card]

    def nil(self, seat):
        return self.view.bids[seat] in (0, BLIND) and not self.view.taken[seat]

    def void(self, seat, suit):
        return any(trick.led is suit and dict(trick.plays)[seat].suit is not suit for trick in self.view.tricks)

    def may_trump(self, seat, suit):
        return self.void(seat, suit) and not self.void(seat, SPADES) and any(card.suit is SPADES for card in self.out)

    def opponent(self, seat):
        return seat.side != self.side

    def waiting(self, seat):
        return seat is not self.me and seat not in dict(self.view.trick.plays)

    def count(self):
        if self.view.rules.deck != "standard":
            return hand_count(self.hand, self.view.rules)
        worth = (sum(1 << card.rank - 2 for card in self.held(suit)) for suit in Suit)
        return sum(int((SPADE_TRICKS if suit == SPADES else SIDE_TRICKS)[held]) for suit, held in enumerate(worth)) / 16

    def will_pass(self):
        return self.view.rules.nil_pass and self.view.bids[self.partner] not in (0, BLIND)

    def counts(self, seat):
        return self.view.bids[seat] not in (0, BLIND) or self.view.rules.nil_tricks == "count"

    def behind(self):
        return self.view.scores[1 - self.side] - self.view.scores[self.side]


# t is the Table and f the facts. What many reasons share, such as {card} being the move, is checked in `check`.
CLAIMS = {
    "blind_nil": lambda t, f: t.move == BLIND and f.deficit == t.behind(),
    "look": lambda t, f: t.move == LOOK and f.deficit == t.behind() and not t.view.rules.nil_pass,
    "look_with_a_pass": lambda t, f: t.move == LOOK and f.deficit == t.behind(),
    "nil_with_a_pass": lambda t, f: t.move == 0 and t.will_pass() and f.card in t.hand and f.seat is t.partner,
    "nil_no_trumps": lambda t, f: t.legal == (0,) and t.view.rules.bidding in ("whiz", "mirror") and not t.held(SPADES),
    "nil_forced": lambda t, f: t.legal == (0,) and f.seat is t.partner and t.view.bids[f.seat] > 0,
    "bid_trumps": lambda t, f: t.legal == (len(t.held(SPADES)),),
    "bid_trumps_not_nil": lambda t, f: t.legal == (0, len(t.held(SPADES))) and f.card in t.hand,
    "bid_minimum": lambda t, f: f.bid == min(filter(None, t.legal)) and f.minimum == t.view.contract(t.side) + f.bid,
    "bid_forces_nil": lambda t, f: t.view.rules.bidding == "suicide" and t.view.bids[f.seat] is None,
    "bid_beside_counted_nil": lambda t, f: f.seat is t.partner and t.nil(f.seat),
    "bid_for_200": lambda t, f: t.view.rules.ten_for_200 and t.view.contract(t.side) + f.bid == 10,
    "pass_danger": lambda t, f: (
        t.nil(t.me) and f.seat is t.partner and f.card in t.move.cards and (f.card.rank >= 9 or f.card.suit is SPADES)
    ),
    "pass_last_of_suit": lambda t, f: t.nil(t.me) and set() < set(t.held(f.suit)) <= set(t.move.cards),
    "pass_low": lambda t, f: (
        t.nil(f.seat)
        and f.card in t.move.cards
        and f.kept not in t.move.cards
        and max(c.rank for c in t.move.cards) < 9
    ),
    "nil_without_spades": lambda t, f: t.move == 0 and not t.held(SPADES) and not t.will_pass(),
    "nil_with_cover": lambda t, f: t.move == 0 and f.seat is t.partner and f.bid == t.view.bids[f.seat] >= 4,
    "nil_with_low_spades": lambda t, f: t.move == 0 and f.card is max(t.held(SPADES)) and f.card.rank <= 10,
    "nil_gamble": lambda t, f: t.move == 0 and f.card in t.hand and f.points == t.view.rules.nil_points,
    "bid_to_stop_them": lambda t, f: (
        f.contract == t.view.contract(1 - t.side)
        and t.view.scores[1 - t.side] + 10 * f.contract >= t.view.target
        and f.bid > t.count()
    ),
    "bid_to_go_out": lambda t, f: (
        f.contract == t.view.contract(t.side) + t.move
        and t.view.scores[t.side] + 10 * f.contract >= f.target == t.view.target
    ),
    "bid_beside_nil": lambda t, f: f.seat is t.partner and t.nil(f.seat) and not t.counts(f.seat),
    "bid_least": lambda t, f: t.move == 1 and t.count() < 2 and f.card in t.hand and f.card.rank >= 9,
    "bid_weak": lambda t, f: t.move == 1 and t.count() < 0.6,
    "bid_up_for_bags": lambda t, f: (
        f.bags == t.view.bags[t.side] >= 0.6 * t.view.rules.bag_limit > 0 and f.bid > t.count()
    ),
    "bid_down_for_table": lambda t, f: f.total == t.view.contract(0) + t.view.contract(1) and f.bid < t.count(),
    "bid_bold": lambda t, f: abs(max(t.count(), 0) - f.count) < 0.6 and f.bid > f.count,
    "bid_careful": lambda t, f: abs(t.count() - f.count) < 0.6 and f.bid < f.count,
    "bid_long_spades": lambda t, f: len(t.held(SPADES)) >= 5 and f.card is max(t.held(SPADES)),
    "bid_short_suit": lambda t, f: len(t.held(f.suit)) <= 1 and f.suit is not SPADES and t.held(SPADES),
    "bid_high_cards": lambda t, f: (
        f.card in t.hand and f.card.rank == max(card.rank for card in t.hand) and abs(f.bid - t.count()) <= 1
    ),
    "only_card": lambda t, f: t.legal == (f.card,),
    "equal_cards": lambda t, f: len({(card.suit, len(t.higher(card)), t.wins(card)) for card in t.legal}) == 1,
    "nil_lead": lambda t, f: t.lead and t.nil(t.me) and f.suit is f.card.suit and t.higher(f.card),
    "nil_duck": lambda t, f: t.nil(t.me) and f.card is max(set(t.legal) - set(t.winners())),
    "nil_under": lambda t, f: t.nil(t.me) and not t.wins(f.card),
    "nil_discard": lambda t, f: t.nil(t.me) and f.suit is t.led and not t.held(f.suit) and not t.wins(f.card),
    "nil_hope": lambda t, f: t.nil(t.me) and not t.last and all(map(t.wins, t.legal)),
    "nil_lost": lambda t, f: t.nil(t.me) and t.last and all(map(t.wins, t.legal)),
    "cover_lead_void": lambda t, f: t.lead and f.suit is t.move.suit and t.void(f.seat, f.suit),
    "cover_lead_high": lambda t, f: t.lead and (f.card.rank >= 9 or not t.higher(f.card)),
    "cover_lead_low": lambda t, f: t.lead and f.kept.suit is f.card.suit and f.kept > f.card,
    "cover_overtake": lambda t, f: t.holder is f.seat and t.wins(f.card),
    "cover_ahead": lambda t, f: t.waiting(f.seat) and t.wins(f.card),
    "cover_trust": lambda t, f: t.waiting(f.seat) and f.kept.rank > t.move.rank,
    "cover_save": lambda t, f: not t.waiting(f.seat) and t.holder is not f.seat and f.kept.rank > t.move.rank,
    "attack_lead": lambda t, f: (
        t.lead
        and not t.void(f.seat, f.card.suit)
        and sum(card.suit is f.card.suit and card < f.card for card in t.out) <= 2
    ),
    "attack_duck": lambda t, f: t.holder is f.seat and not t.wins(f.card),
    "attack_keep_low": lambda t, f: t.waiting(f.seat) and t.winners() and not t.wins(t.move),
    "lead_draw_spades": lambda t, f: (
        f.card.suit is SPADES and not t.higher(f.card) and any(card.suit is SPADES for card in t.out)
    ),
    "lead_sure_winner": lambda t, f: (
        f.suit is f.card.suit and not any(card.beats(f.card) or card.suit is SPADES for card in t.out)
    ),
    "lead_winner": lambda t, f: f.suit is f.card.suit is not SPADES and not t.higher(f.card),
    "lead_for_partner": lambda t, f: f.seat is t.partner and f.suit is t.move.suit and t.may_trump(f.seat, f.suit),
    "lead_avoid_trump": lambda t, f: (
        t.opponent(f.seat) and t.may_trump(f.seat, f.suit) and f.card in t.held(f.suit) and t.move.suit is not f.suit
    ),
    "lead_give_up": lambda t, f: t.needs == 0 and t.higher(f.card),
    "lead_force_trump": lambda t, f: t.opponent(f.seat) and f.suit is t.move.suit and t.may_trump(f.seat, f.suit),
    "lead_drive_out": lambda t, f: t.higher(f.card) == [f.higher] == t.higher(f.kept),
    "lead_last_of_suit": lambda t, f: t.held(f.suit) == [f.card] and f.suit is not SPADES and t.held(SPADES),
    "lead_spade": lambda t, f: f.card.suit is SPADES and t.higher(f.card),
    "lead_keep_honour": lambda t, f: f.higher in t.higher(f.kept) and f.kept.suit is f.card.suit and f.kept > f.card,
    "lead_keep_winner": lambda t, f: f.kept.suit is f.card.suit and not t.higher(f.kept),
    "lead_short_suit": lambda t, f: f.suit is t.move.suit is not SPADES and len(t.held(f.suit)) == 2 and t.held(SPADES),
    "lead_nothing_to_lose": lambda t, f: f.suit is f.card.suit and max(t.held(f.suit)).rank <= 10,
    "lead_push": lambda t, f: f.higher is min(t.higher(f.card)),
    "win_sets": lambda t, f: t.their_needs == len(t.hand) and t.opponent(t.holder),
    "win_makes_contract": lambda t, f: t.needs == 1 and t.counts(t.me),
    "win_toward_set": lambda t, f: t.needs == 0 and 0 < f.needs == t.their_needs,
    "win_by_trumping": lambda t, f: f.suit is t.led and not t.held(f.suit) and f.card is min(t.winners()),
    "win_cheaply": lambda t, f: f.card is min(t.winners()),
    "win_anyway": lambda t, f: all(map(t.wins, t.legal)) and f.card is not min(t.legal),
    "win_from_partner": lambda t, f: f.seat is t.holder is t.partner,
    "guard_partner": lambda t, f: (
        t.holder is t.partner and t.waiting(f.seat) and t.higher(f.winning) and t.wins(f.card)
    ),
    "trump": lambda t, f: f.suit is t.led and not t.held(f.suit) and f.card.suit is SPADES is not f.winning.suit,
    "play_master": lambda t, f: f.suit is f.card.suit and not t.higher(f.card) and t.wins(f.card),
    "third_hand_high": lambda t, f: (
        t.place == 2 and t.waiting(f.seat) and t.wins(f.card) and len(t.higher(f.card)) == len(t.higher(max(t.legal)))
    ),
    "beat_for_now": lambda t, f: t.wins(f.card) and not t.last,
    "partner_has_it": lambda t, f: f.seat is t.holder is t.partner and not t.wins(t.move),
    "duck_bags": lambda t, f: t.needs == 0 and t.winners() and not t.wins(f.card),
    "shed_high": lambda t, f: t.needs == 0 and not t.winners(),
    "discard_last_of_suit": lambda t, f: (
        t.held(f.suit) == [t.move] and f.suit not in (t.led, SPADES) and t.held(SPADES)
    ),
    "discard": lambda t, f: not t.winners() and f.card.suit is not t.led,
    "lose_low": lambda t, f: not t.winners() and t.move is min(t.legal),
    "lose_keep_low": lambda t, f: not t.winners() and f.kept.suit is f.card.suit and f.kept < f.card,
    "second_hand_low": lambda t, f: t.place == 1 and f.seat is t.partner and t.wins(f.kept) and not t.wins(t.move),
    "hold_back": lambda t, f: f.kept in t.winners() and not t.wins(t.move),
    "best_on_balance": lambda t, f: not vars(f),
}


# What must at least be so for a move to have that goal.
GOALS = {
    Goal.FORCED: lambda t: len({(card.suit, t.wins(card)) for card in t.legal[1:]}) <= 1 or all(map(t.wins, t.legal)),
    Goal.CONTRACT: lambda t: t.view.bidding or 0 < t.needs <= len(t.hand),
    Goal.NIL: lambda t: t.move == 0 or t.nil(t.me),
    Goal.COVER: lambda t: t.nil(t.partner),
    Goal.BREAK: lambda t: t.nil(t.me.left) or t.nil(t.partner.left),
    Goal.SET: lambda t: 0 < t.their_needs <= len(t.hand),
    Goal.BAGS: lambda t: t.view.rules.bag_limit and (t.view.bidding or t.needs == 0),
    Goal.THEIR_BAGS: lambda t: t.view.rules.bag_limit and t.their_needs == 0 and not t.wins(t.move),
    Goal.MATCH: lambda t: t.view.in_match,
    Goal.TRICKS: lambda t: not t.nil(t.me) and not 0 < t.needs <= len(t.hand),
}


def check(view, move):
    reason, table = explain(view, move), Table(view, move)
    kind, facts = reason.kind, reason.facts
    story = f"{reason.sentence()} ({move} in {view})"
    assert set(facts) == {name for _, name, _, _ in Formatter().parse(reason.template) if name}, story
    assert CLAIMS[kind](table, SimpleNamespace(**facts)), story
    if isinstance(move, Card) and kind != "lead_avoid_trump":
        assert facts.get("card", move) is move, story
    if kind.startswith("bid_"):
        assert facts.get("bid", move) == move, story
    if "winning" in facts:
        assert facts["winning"] is dict(view.trick.plays)[table.holder], story
    if "kept" in facts:
        assert facts["kept"] in set(view.hand) - {move}, story
    if kind.startswith(("cover_", "attack_")):
        assert table.nil(facts["seat"]), story
        assert facts["seat"] is table.partner if kind.startswith("cover_") else table.opponent(facts["seat"]), story
    assert table.lead or not kind.startswith("lead_"), story
    assert not kind.startswith("win_") or (table.last and table.wins(move)), story
    assert GOALS[reason.goal](table), f"{reason.goal}: {story}"
    assert view.rules.bag_limit or not re.search(r"\bbag", reason.template), story
    return kind


def test_every_fact_stated_for_any_legal_move_is_true(self_play, wild_play):
    views = [view for _, steps in (*self_play[:90], *wild_play) for view, _ in steps]
    views.append(replace(VIEW, bids=(0, 3, 4, 4), hand=(*VIEW.hand[1:], Card("2S"))))
    for seed in range(60):
        views += [deal.view() for deal in random_states(seed, random_rules(random.Random(seed)))[:-1]]
    kinds = {check(view, move) for view in views for move in view.legal}
    assert kinds == set(TEMPLATES) == set(CLAIMS)


def test_at_most_one_real_decision_in_twenty_gets_the_generic_reason(self_play):
    kinds = [check(view, move) for _, steps in self_play for view, move in steps if len(view.legal) > 1]
    assert kinds.count("best_on_balance") <= len(kinds) / 20


def test_reasons_suit_a_hint_and_a_replay_alike():
    assert [kind for kind, words in TEMPLATES.items() if re.search(r"\b(I|my|we|our|you|your)\b", words, re.I)] == []


VIEW = View(
    seat=Seat.SOUTH,
    dealer=Seat.SOUTH,
    bids=(4, 3, 0, 4),
    hand=cards("2C JC AC 2D 4D 5D QD 3H 7H KH 4S 8S AS"),
    plays=cards("4C TC 6C"),
)


def test_a_reason_reads_as_a_sentence():
    assert advise(Level.MEDIUM, VIEW).reason.sentence() == (
        "North bid Nil and is winning with the ♣10, so the ♣J comes to the rescue."
    )


def test_jokers_and_promoted_deuces_go_by_their_own_names():
    deal = deal_with(rules=Rules(deck="jokers_deuces", nil_pass=1), south="BJ 2D").after(0, 3, 3, 3)
    said = [explain(deal.view(), Pass(cards(code))).sentence() for code in ("BJ", "2D")]
    assert said == [
        f"The {name} could win a trick and spoil the Nil, so it goes to North." for name in ("Big Joker", "♦2")
    ]


def test_a_move_that_cannot_be_made_has_no_reason():
    with pytest.raises(SpadesError, match="AS is not a move"):
        explain(VIEW, Card("AS"))
