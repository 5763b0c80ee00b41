"""The board is no way round Teach, and tells nothing of a hand that the visitor has not been dealt."""

import random
from dataclasses import replace
from datetime import timedelta

from daily.bots.registry import bot_version
from daily.features.analysis.service.likeness import alike
from daily.features.contests.service import contests
from daily.features.days.service.days import day_of
from daily.features.matches.service import seating
from daily.spades import DECK, Deal, Rules, Seat, codes, shuffled_hands
from tests import matches
from tests.events import finish_deal, store_plain_events
from tests.playing import TODAY, finish
from tests.puzzles import attempt, puzzle_of
from tests.spades.games import deal_with, played_at_random


def status(visitor, hand, path="/analyse"):
    """West is to bid, so that nothing needs judging."""
    asked = {"hand": " ".join(map(str, hand)), "dealer": 0}
    return visitor.get(path, query_string=asked, headers={"Accept": "application/json"}).status_code


def test_an_open_date_s_hand_waits_until_it_is_finished_or_closed(site, clock, visitor, new_visitor):
    own, *others = day_of(site, TODAY).hands
    swapped = [*own[1:], others[0][0]]
    assert [status(visitor, hand) for hand in (own, swapped, own[1:], *others)] == [403, 403, 400, 200, 200, 200]
    assert status(visitor, own, "/analyse/play") == 403
    finish(site, visitor.id)
    assert status(visitor, own) == 200
    table = visitor.get("/analyse/play", query_string={"hand": " ".join(codes(own))}).location
    stranger = new_visitor()
    assert [stranger.get(path).status_code for path in (table, f"{table}/teach")] == [403, 403]
    clock.advance(days=2)
    coming = day_of(site, TODAY + timedelta(days=2)).hands[0]
    assert [status(stranger, own), status(stranger, coming)] == [200, 403]


def test_only_a_contest_s_present_deal_waits(site, visitor, new_visitor):
    event, challenge = store_plain_events(site.redis, site.now()), contests.make_challenge(site, "maker", 3)
    visitor.page(f"/events/{event.id}/1")
    dealt = visitor.json(f"/events/{event.id}/1")["hand"]
    versions = [version.board.hands[0] for deal in event.deals[:2] for version in deal]
    assert [codes(hand) for hand in versions if status(visitor, hand) == 403] == [dealt]
    assert status(new_visitor(), dealt) == 200
    hands = [deal[0].board.hands[0] for deal in challenge.deals]
    assert [status(visitor, hand) for hand in hands] == [200, 200, 200]
    visitor.page(f"/challenges/{challenge.id}/1")
    assert [status(visitor, hand) for hand in hands] == [403, 200, 200]
    finish_deal(site, challenge, visitor.id)
    assert [status(visitor, hand) for hand in hands] == [200, 403, 200]


def test_a_rated_puzzle_waits_from_the_first_look(site, visitor, new_visitor):
    puzzle = puzzle_of()
    hand = puzzle.deal.hands[puzzle.seat]
    assert status(visitor, hand) == 200
    visitor.page(f"/puzzles/{puzzle.id}")
    assert status(visitor, hand) == 403
    # Only the player's own cookie is kept.
    (bare := new_visitor()).client.set_cookie("player", visitor.client.get_cookie("player").value)
    assert (bare.id, status(bare, hand)) == (visitor.id, 403)
    attempt(site, visitor.id, puzzle)
    assert status(visitor, hand) == 200


def test_a_match_s_hand_waits_only_without_teach(site, visitor):
    taught, table = (matches.friends(site, "host", visitor.id, teach=teach) for teach in (True, False))
    hands = table.match.deals[0].hands
    assert status(visitor, taught.match.deals[0].hands[1]) == 200
    assert [status(visitor, hand) for hand in hands] == [200, 403, 200, 200]
    table = seating.leave(site, table.id, visitor.id)
    table = matches.until(site, table, lambda table: table.match.deals[0].tricks)
    assert [status(visitor, hand) for hand in hands] == [200, 403, 200, 200]
    matches.until(site, table, lambda table: table.match.finished_deals)
    assert status(visitor, hands[1]) == 200


def test_cards_that_blind_nil_hides_are_not_compared(site, visitor, monkeypatch):
    monkeypatch.setattr(Deal, "blind_nil_on_offer", lambda deal, seat: seat is Seat.SOUTH)
    table = matches.friends(site, visitor.id, "friend", teach=False, blind_nil=True)
    assert status(visitor, table.match.deals[0].hands[0]) == 200
    assert visitor.get("/analyse?scores=0+200").status_code == 403


def test_cards_that_a_bot_drew_for_someone_who_left_are_not_compared(site, visitor):
    bot_version(2, rules := Rules(seating="two")).warm_up()
    table = matches.friends(site, visitor.id, "friend", teach=False, rules=rules)
    assert visitor.get("/analyse?seating=two&drawing=AS").status_code == 403
    table = matches.until(site, seating.leave(site, table.id, visitor.id), lambda table: table.match.deals[0].plays)
    assert status(visitor, hand := table.match.deals[0].bid_on(0)) == 200
    seating.sit(site, table.id, visitor.id, Seat.SOUTH)
    assert status(visitor, hand) == 403


def test_a_disguise_is_seen_through_and_a_stranger_s_hand_is_not_refused():
    def view(hand):
        return deal_with(south=hand).view(Seat.SOUTH)

    own = view("AS KS 4S QH 7H 2H KD 9D 5D 3D JC 8C 6C")
    assert alike(view("AS KS 4S QD 7D 2D KC 9C 5C 3C JH 8H 6H"), own)
    assert alike(view("AS KS 3S QH 6H 3H KD 8D 4D 2D JC 7C 5C"), own)
    assert alike(view("AS KS 4S QH 7H 2H KD 9D 5D 3D AC KC QC"), own)
    assert not alike(view("AS KS 4S QH 7H 2H KD 9D 5D 2C AC KC QC"), own)
    rng = random.Random(2)
    states = list(played_at_random(Deal.start(shuffled_hands(rng.randrange), 3), rng))
    for late in (states[-25].view(0), states[-9].view(0)):
        # The same cards are left, after other tricks.
        assert alike(replace(late, plays=tuple(rng.sample(late.plays, len(late.plays)))), late)
    assert not any(alike(replace(own, hand=tuple(rng.sample(DECK, 13))), own) for _ in range(500))
