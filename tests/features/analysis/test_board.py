"""The board's page, JSON and picture, and playing a position out."""

import io
import random
import re
from contextlib import suppress
from dataclasses import replace
from html import unescape
from urllib.parse import urlencode

import pytest
from PIL import Image

from daily.bots import Level, choose
from daily.features.analysis.service import stepping
from daily.features.analysis.service.layouts import Layout
from daily.features.analysis.views.address import fields_of, read_position
from daily.features.analysis.views.faults import check_position
from daily.refusals import Refusal
from daily.spades import NIL, Deal, Rules, Seat, codes, shuffled_hands, view_from_json
from daily.web import limits
from tests.playing import TODAY, everything
from tests.puzzles import attempt, puzzle_of
from tests.spades.games import any_rules, played_at_random, random_rules, random_states
from tests.visitor import Page

HAND = "AK4.Q72.K953.J86"
JSON = {"Accept": "application/json"}


def address(path="/analyse", **fields):
    return f"{path}?{urlencode(fields)}"


def link(page, words):
    found = re.findall(r'<a\s[^>]*?href="([^"]*)"([^>]*>.*?)</a\s*>', page.html, re.DOTALL)
    return next(unescape(href) for href, rest in found if words in rest)


def positions(count, rules_of=any_rules):
    """Of any seat, once it has a hand."""
    for seed in range(count):
        rng = random.Random(seed)
        states = [deal for deal in random_states(seed, rules_of(rng)) if not deal.draws_left]
        for deal in (*rng.sample(states[:10], 2), *rng.sample(states, 2)):
            view = deal.view(rng.choice(deal.seating.seats))
            if view.hand is not None and (view.passer is None or view.passer.side == view.side):
                yield view


def test_a_bid_is_advised_with_its_prices_chances_and_reason(site, visitor):
    answer = visitor.json(address(hand=HAND, bids="3 nil", dealer=1))
    view, advice, chances = view_from_json(answer), answer["advice"], answer["chances"]
    assert (answer["seat"], answer["bids"], answer["legal"]) == (0, [None, None, 3, 0], list(range(14)))
    assert advice["move"] == choose(Level.HARD, view)
    assert advice["why"]
    assert advice["costs"][str(advice["move"])] == 0
    assert advice["costs"]["13"] > 100
    # The ace and king of spades each take a trick.
    assert chances["tricks"][:2] == [0, 0]
    assert chances["nil"] == 0
    assert sum(chances["tricks"]) == pytest.approx(1, abs=0.001)
    assert 0.3 < chances["nils"][3] < 1
    assert 0.5 < chances["contract"] < 1
    assert visitor.json(address(hand=HAND, bids="3 nil")) == answer
    assert visitor.json(address(hand="432.5432.432.432", about=0))["chances"]["nil"] > 0.8
    assert visitor.id not in everything(site.redis)


def test_a_hand_is_tapped_in_and_stepped_on_without_a_script(visitor):
    form = visitor.page(link(visitor.page("/tactics"), "Analyse a hand")).form("card")
    hand = ["AS", "KS", "4S", "QH", "7H", "2H", "KD", "9D", "5D", "3D", "JC", "8C", "6C"]
    refused = visitor.get(form.action, query_string=form.fields | {"card": hand[:12], "target": 250})
    assert (refused.status_code, refused.text.count(" checked")) == (400, 12)
    assert "should have 13 cards, not 12" in refused.text
    assert Page(refused.text).form("card").fields["target"] == "250"
    assert "<b>x" not in visitor.get(address(hand='"><b>x', plays="</textarea><b>x")).text
    sent = visitor.get(form.action, query_string=form.fields | {"card": hand, "bids": "3 2"})
    assert sent.location == address(dealer=1, bids="3 2", hand=" ".join(hand))
    page = visitor.page(link(visitor.page(sent.location), "and go on"))
    assert "What does West bid?" in page.text
    for words in (">Nil<", "4 of hearts", "9 of hearts"):
        page = visitor.page(link(page, words))
    assert "What each choice costs" in page.text
    assert "West’s Nil made" in page.text
    last_choice = re.findall(r'href="([^"]*about=[^"]*)', unescape(page.html))[-1]
    assert re.search(r"♥\w+ (costs about|is not clearly worse)", visitor.page(last_choice).text)
    page = visitor.page(link(page, "queen of hearts"))
    assert "What does West play?" in page.text
    assert "QH" in visitor.json(link(page, "Undo"))["legal"]
    assert ">4H 9H QH</textarea>" in visitor.page(link(page, "Edit")).html


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"hand": "AK4.Q72.K953.J8"}, "should have 13 cards, not 12"),
        ({"hand": ""}, "should have 13 cards, not 0"),
        ({"hand": "AA4.Q72.K953.J86"}, "♠A is there twice"),
        ({"hand": "AK4.Q72.K952.J86", "deck": "jokers"}, "♦2 is not in the deck"),
        ({"bids": "3 14"}, "14 is not a bid"),
        ({"bids": "3 3 3 3 3"}, "5 bids for 4"),
        ({"bids": "3 blind", "dealer": 0}, "bid of Blind Nil (North) is not possible"),
        ({"bids": "4", "dealer": 3, "bidding": "whiz"}, "bid of 4 (You) is not possible. Bid the number of spades"),
        ({"bids": "6 6", "dealer": 0, "preset": "mirror"}, "bid of 6 (North) is not possible"),
        ({"bids": "3 3", "plays": "3H"}, "♥3 cannot be played until all 4 bids"),
        ({"bids": "3 3 3 3", "plays": "QH", "dealer": 3}, "♥Q is both held and played"),
        ({"bids": "3 3 3 3", "plays": "3H", "dealer": 3}, "should have 12 cards, not 13"),
        (
            {"bids": "3 3 3 3", "plays": "QS", "dealer": 0},
            "♠Q in trick 1 (West) is not possible. Spades were",
        ),
        (
            {"hand": "AK4.Q72.K953.J8", "bids": "3 3 3 3", "plays": "3H 6C 4H", "dealer": 2},
            "♣6 in trick 1 (You) is not possible. That hand must still have held hearts",
        ),
        (
            {"hand": "AK4.Q7.K953.J86", "bids": "3 3 3 3", "plays": "AH 2C 3H 2H KH 4H", "dealer": 0},
            "♥4 in trick 2 (North) is not possible. That player’s earlier cards",
        ),
        ({"bids": "0 3 3 3", "plays": "3H", "dealer": 1, "nil_pass": 1}, "Your side passes cards"),
        ({"gave": "2C"}, "♣2 cannot have been passed"),
        ({"drawing": "2C"}, "only while two players draw"),
        ({"hand": "AS", "drawing": "2C", "seating": "two"}, "as many discards as cards: 1, not 0"),
        ({"hand": "AS", "drawing": "2C", "discarded": "2C", "seating": "two"}, "♣2 is there twice"),
        ({"hand": "", "scores": "0 90"}, "should have 13 cards, not 0"),
        ({"dealer": 4}, "from 0, which is yours, to 3"),
        ({"scores": "240 (30)"}, "“(30)” can be read in two ways"),
        ({"scores": "240, 30-"}, "“30-” can be read in two ways"),
        ({"scores": "240.0"}, "“240.0” can be read in two ways"),
        ({"scores": "510 20"}, "already over"),
        ({"bags": "10 0"}, "“bags” takes 2 numbers from 0 to 9"),
        ({"deck": "tarot"}, "“deck” must be one of"),
    ],
)
def test_a_position_that_cannot_be_names_what_is_at_fault(visitor, fields, said):
    refused = visitor.get(address(**{"hand": HAND} | fields), headers=JSON)
    assert refused.status_code == 400
    assert said in refused.json["error"]


def test_any_position_is_read_back_from_its_address_and_any_change_is_possible_or_refused(app):
    rng = random.Random(1)
    with app.test_request_context():
        for view in positions(60):
            read = check_position(read_position(fields := fields_of(view)))
            assert fields_of(read) == fields
            assert read.legal == view.legal
            assert read.taken == view.taken[view.seat :] + view.taken[: view.seat]
            if step := stepping.undone(read):
                assert stepping.after(*step) == read
            name = rng.choice(["hand", "plays", "bids", "gave", "received", "discarded"])
            words = fields.get(name, "").split() or [""]
            words[rng.randrange(len(words))] = str(rng.choice([*range(14)] if name == "bids" else view.rules.cards))
            with suppress(Refusal):
                assert stepping.is_possible(check_position(read_position(fields | {name: " ".join(words)})))


def test_a_layout_fits_the_position_under_any_rules(app):
    with app.test_request_context():
        views = [read_position(fields_of(view)) for view in positions(12)]
        passing = positions(8, lambda rng: replace(random_rules(rng), nil_pass=2))
        views += [read_position(fields_of(view)) for view in passing]
    for seed, view in enumerate(views[::2]):
        seen = Layout(view, random.Random(seed)).deal().view(Seat.SOUTH)
        assert replace(seen, discarded=()) == replace(view, discarded=())


def test_a_layout_lets_opponents_pass_trumps_where_a_bid_counts_them(app):
    rng, found = random.Random(3), 0
    for seed in range(400):
        rules = Rules(bidding=rng.choice(["whiz", "mirror"]), nil_pass=rng.choice([1, 2]))
        deal = Deal.start(shuffled_hands(rng.randrange), seed % 4, rules=rules)
        while deal.bidding:
            deal = deal.after(NIL if NIL in deal.legal and rng.random() < 0.2 else deal.legal[-1])
        if Seat.WEST in deal.passers and (found := found + 1) <= 20:
            view = list(played_at_random(deal, rng))[-rng.randrange(1, 30)].view(Seat.SOUTH)
            assert Layout(view, rng).deal().view(Seat.SOUTH) == view
    assert found >= 20


def test_blind_nil_is_advised_from_the_scores_and_the_cards_are_named_after_it(visitor):
    hopeless, hopeful = (visitor.json(address(scores="100 250", bids="3 4", deals=left)) for left in (1, 8))
    assert (hopeless["hand"], hopeless["legal"], hopeless["chances"] is not None) == (None, ["blind", "look"], True)
    assert [each["advice"]["move"] for each in (hopeless, hopeful)] == ["blind", "look"]
    assert 0 < hopeless["chances"]["nil"] < 1
    form = visitor.page(link(visitor.page(hopeless["url"]), "Name the cards")).form("card")
    there = visitor.get(form.action, query_string=form.fields | {"hand": HAND}).location
    assert visitor.json(there)["bids"] == ["blind", None, 3, 4]
    assert "What does East bid?" in visitor.page(link(visitor.page(hopeless["url"]), "Undo")).text
    assert visitor.get(address("/analyse/play", scores="150 470")).status_code == 400


def test_the_draw_is_advised_a_card_at_a_time(visitor):
    ace = visitor.json(address(seating="two", drawing="A♠"))
    assert (ace["drawing"], ace["advice"]["move"], ace["chances"]["tricks"][0]) == ("AS", "keep", 0)
    form = visitor.page(link(visitor.page(ace["url"]), "Name the cards")).form("card")
    there = visitor.get(form.action, query_string=form.fields | {"discarded": "9h", "drawing": "5 of clubs"}).location
    five = visitor.json(there)
    assert (five["hand"], five["discarded"], five["advice"]["move"]) == (["AS"], ["9H"], "discard")
    assert visitor.get(address("/analyse.png", seating="two", drawing="AS")).status_code == 200


def test_a_layout_gives_a_nil_bidder_a_hand_for_it():
    deal = Deal.start(shuffled_hands(random.Random(3).randrange), Seat.SOUTH).after(NIL, 4, 3)
    layouts = [Layout(deal.view(), random.Random(seed)).deal() for seed in range(5)]
    assert [choose(Level.MEDIUM, layout.rewound().view()) for layout in layouts] == [NIL] * 5
    assert len({layout.hands for layout in layouts}) == 5


def test_cards_are_passed_on_the_board(visitor):
    page = visitor.page(address(hand=HAND, bids="0 3 3 3", dealer=3, nil_pass=1))
    for card, asked in (("AS", "Which cards do you pass?"), ("2C", "Which cards are you passed?")):
        assert asked in page.text
        there = visitor.get("/analyse", query_string=page.form("pass").fields | {"pass": card}).location
        page = visitor.page(there)
    answer = visitor.json(there)
    assert (answer["gave"], answer["received"]) == (["AS"], ["2C"])
    assert "2C" in answer["legal"]


def test_a_position_is_played_out_against_the_bots_and_nothing_is_kept(site, visitor):
    board = address(hand="AK4.Q7.K953.J86", bids="3 3 3 3", plays="AH 2C 3H 2H", dealer=0, scores="240 -30")
    first = table = visitor.get(link(visitor.page(board), "Play it out")).location
    assert visitor.json(table)["plays"][:4] == ["AH", "2C", "3H", "2H"]
    assert visitor.json(f"{table}/teach")["advice"]["move"] in visitor.json(table)["legal"]
    assert visitor.submit(visitor.page(table).form("card"), card="2H").status_code == 400
    while legal := visitor.json(table)["legal"]:
        table = visitor.move(legal[0], table).location
    over = visitor.page(table)
    assert "How it scored" in over.text
    assert visitor.json(table)["scores"] == [240, -30]
    assert visitor.json(link(over, "Back to the board")) == visitor.json(board)
    assert visitor.get(link(over, "Try again")).location == first != visitor.get(link(over, "Deal the others")).location
    assert visitor.get(first[:-9]).status_code == 404
    assert visitor.id not in everything(site.redis)


def test_a_hand_that_was_seen_is_not_hidden_again_after_the_partner_s_blind_nil(visitor):
    fields = {"hand": HAND, "bids": "blind", "dealer": 1, "scores": "0 200"}
    table, board = visitor.get(address("/analyse/play", **fields)).location, visitor.json(address(**fields))
    assert visitor.json(table)["hand"] == board["hand"]
    assert f'href="{board["url"]}"' in unescape(visitor.page(table).html)


def test_a_link_unfurls_into_a_picture_of_its_hand(new_visitor):
    pictures = []
    for hand in (HAND, "AK4.Q72.K953.J87"):
        found = re.search(r'og:image" content="([^"]*)', new_visitor().page(address(hand=hand)).html)
        pictures.append(new_visitor().get(unescape(found[1])).data)
    assert Image.open(io.BytesIO(pictures[0])).size == (1200, 630)
    assert pictures[0] != pictures[1]


def test_every_decision_of_a_review_and_a_finished_puzzle_lead_to_their_position(site, visitor):
    visitor.play()
    review = f"/deal/{TODAY}/review"
    for decision in visitor.json(review)["decisions"][::7]:
        answer = visitor.json(link(visitor.page(f"{review}?trick={decision['trick']}"), "Analyse"))
        assert answer["url"] == decision["analyse"]
        assert decision["played"] in answer["legal"]
    attempt(site, visitor.id, puzzle := puzzle_of())
    answer = visitor.json(link(visitor.page(f"/puzzles/{puzzle.id}"), "Analyse"))
    assert (answer["hand"], answer["legal"]) == (codes(puzzle.deal.view().hand), codes(puzzle.deal.legal))


def test_work_goes_through_the_queue_under_teach_s_limit(app, visitor, monkeypatch):
    monkeypatch.setattr("daily.jobs.declaring.Job.answer", lambda *_, **__: None)
    waiting = visitor.get(address(hand=HAND), headers=JSON)
    assert (waiting.status_code, waiting.headers["Retry-After"]) == (503, "1")
    routes = [view for name, view in app.view_functions.items() if name.startswith("analysis.")]
    assert {view.rate_limit() for view in routes} == {limits.TEACH, limits.IMAGES}
