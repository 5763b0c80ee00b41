import random
from dataclasses import replace
from datetime import date

import pytest

from daily.bots import Level, UnknownVersion, choose
from daily.puzzle.day import draw_day
from daily.puzzle.lines import line_of, opening, par_game, play_line
from daily.puzzle.prover import Proof
from daily.spades import Seat

ENDLESS = 10**12


def replied(deal):
    while deal.turn not in (Seat.SOUTH, None):
        deal = deal.after(choose(Level.DAILY, deal.view()))
    return deal


def after_line(deal, line):
    for move in line:
        deal = replied(deal.after(move))
    return deal


def every_score(deal):
    """Plain enumeration, through the public rules and bots alone."""
    if deal.over:
        return {deal.margin()}
    return set().union(*(every_score(replied(deal.after(move))) for move in deal.legal))


def short_deal(number, cards):
    """A deal with that many cards left to South. Bids and bags are forced, so that Nils and penalties come up."""
    luck = random.Random(number)
    day = replace(draw_day("prover", date(2026, 12, 1), number), bags=(luck.choice((0, 8, 9)), luck.choice((0, 0, 9))))
    deal = day.deal
    while deal.bidding:
        deal = deal.after(0 if luck.random() < 0.2 else choose(Level.DAILY, deal.view()))
    deal = replied(deal)
    while len(deal.held(Seat.SOUTH)) > cards:
        deal = replied(deal.after(luck.choice([*deal.legal, *[choose(Level.MEDIUM, deal.view())] * 9])))
    return deal


def test_the_pruned_search_agrees_with_plain_enumeration_on_short_deals():
    contested = 0
    for number in range(70):
        start = short_deal(number, cards=6 if number < 8 else 5)
        scores = every_score(start)
        contested += len(scores) > 1
        # Starting just under the best is the hardest case: everything else is cut.
        for floor in (-1000, max(scores) - 1):
            proof = Proof(start, 1, floor)
            line = proof.run(ENDLESS)
            assert (proof.done, proof.best, after_line(start, line).margin()) == (True, max(scores), max(scores)), (
                number
            )
    assert contested > 35


def test_nothing_is_found_when_the_score_to_beat_is_already_the_best():
    start = short_deal(20, cards=5)
    proof = Proof(start, 1, max(every_score(start)))
    assert (proof.run(ENDLESS), proof.done, proof.open_lines) == (None, True, [])


def test_a_search_stopped_and_resumed_again_and_again_finds_the_same_best():
    start = short_deal(1, cards=9)
    whole = Proof(start, 1, -1000)
    whole.run(ENDLESS)

    proof, stops = Proof(start, 1, -1000), 0
    while not proof.done:
        proof.run(whole.work // 12)
        proof, stops = Proof(start, 1, proof.best, proof.open_lines), stops + 1
    assert (proof.best, stops > 5) == (whole.best, True)


def test_a_whole_deal_is_searched_over_all_fourteen_bids_and_its_line_replays():
    day = draw_day("x", date(2026, 12, 1), 4)
    proof = Proof(opening(day), 1, -1000)
    assert sorted(proof.open_lines) == [(bid,) for bid in range(14)]
    line = proof.run(ENDLESS)
    game = play_line(day, line)
    assert (game.margin(), line_of(game), len(line)) == (proof.best, line, 14)
    assert proof.best > par_game(day).margin()


def test_par_is_the_hard_bot_in_south_s_seat_against_the_daily_bots():
    for view, move in par_game(draw_day("prover", date(2026, 12, 2))).history():
        assert move == choose(Level.HARD if view.seat is Seat.SOUTH else Level.DAILY, view)


def test_a_day_is_never_searched_against_another_version_of_its_bot():
    with pytest.raises(UnknownVersion):
        Proof(short_deal(0, cards=3), 2, 0)
