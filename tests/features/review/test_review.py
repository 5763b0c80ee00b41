import random
import re
from dataclasses import replace
from datetime import date

import msgspec
import pytest

from daily.bots import Idea, Reason, explain
from daily.coach import review_deal
from daily.coach.lesson import taught
from daily.deals.day import DayKind, draw_day
from daily.deals.lines import line_of, par_game
from daily.features.days import mode as daily_game
from daily.features.days.service.days import day_of
from daily.features.days.store import days, solutions
from daily.features.review.service import reviewing as reviews
from daily.features.review.views.finished_deal import FinishedDeal, review_page
from daily.jobs import Lane
from daily.refusals import NotReady
from daily.spades import BLIND, LOOK, PRESETS, Deal, Rules, Seat, move_to_json, shuffled_hands
from daily.table.codec import PackedDeal
from daily.table.views.card_table import Sitter, bot_sitter, solo_sitters
from daily.web.reasons import reason_on_page
from tests.games import finished, store_game
from tests.visitor import Page
from tests.working import do_jobs

ON = date(2026, 12, 25)
TABLE = f"/deal/{ON}"
REVIEW = f"{TABLE}/review"
CLOSING = "2026-12-26 13:00"


@pytest.fixture
def deal(site, visitor):
    """The visitor's finished game, with a wild bid and careless cards."""
    start = daily_game.open_game(site, visitor.id, ON).deal
    return store_game(site, visitor.id, ON, finished(start.after(12), slips=0.5))


@pytest.fixture
def par(site):
    game = par_game(day_of(site, ON))
    solutions.set_par(site, ON, game.margin(), line_of(game))
    return game


def signed(points):
    return f"{points:+}".replace("-", "−") if points else "0"


def test_nothing_of_the_review_is_given_before_finishing(visitor, par):
    visitor.play(TABLE, turns=13)
    for path in ("review", "review?trick=3", "practice/review", "game.json", "practice/game.json", "best"):
        assert visitor.get(f"{TABLE}/{path}").status_code == 403, path
    assert visitor.post(REVIEW, trick="0").status_code == 403
    assert visitor.post(f"{TABLE}/practice/review", trick="0").status_code == 403


def test_the_review_opens_with_accuracy_and_hides_the_better_move_until_it_is_looked_for(site, visitor, deal):
    review = reviews.review_of(site, deal, Seat.SOUTH, day_of(site, ON))
    worst, page = review.costliest[0], visitor.page(REVIEW)
    assert re.search(rf"Accuracy {review.accuracy} .*The bidding cost {round(worst.cost)} points", page.text)
    assert "You chose 12. Can you find better?" in page.text
    assert f"Your score {signed(deal.margin())}" in page.text
    assert page.form("guess").buttons == [("guess", str(bid)) for bid in range(14)]
    for guess, words, shown in (
        (12, "12 is what you chose", False),
        (11, f"11 costs about {round(worst.cost_of(11))} points", False),
        (worst.best, "is the one", True),
        ("AS", "Can you find better?", False),
    ):
        html = visitor.get(f"{REVIEW}?at=0&guess={guess}").text
        assert (words in Page(html).text, 'better-move" open' in html) == (True, shown)
    assert visitor.get(f"{REVIEW}?at=0&guess=nonsense").status_code == 400


def test_the_json_has_each_decision_with_teach_s_move(site, visitor, deal):
    found = visitor.json(REVIEW)
    assert [each["played"] for each in found["decisions"]] == list(map(move_to_json, line_of(deal)))
    assert visitor.json(TABLE)["result"]["accuracy"] is None
    do_jobs(site, Lane.AHEAD)
    assert found["accuracy"] == visitor.json(TABLE)["result"]["accuracy"] < 100
    for trick in (0, 3, 8):
        visitor.post(REVIEW, trick=str(trick), anew="1")
        decision = found["decisions"][trick]
        advice = visitor.json(f"{TABLE}/practice/teach?about={decision['played']}")["advice"]
        assert (advice["goal"], advice["costs"][str(decision["played"])]) == (decision["goal"], decision["cost"])
        assert decision["best"] == advice["move"] or not decision["cost"]
        assert decision["why"]


def test_the_review_opens_with_a_story_that_keeps_the_better_move_back(visitor, deal):
    found = visitor.json(REVIEW)
    about, turning, to_carry = found["story"]
    assert f"fell {deal.needs(0)} short" in about or "Nil" in about
    assert turning == f"The turning point was your bid, which cost about {round(found['decisions'][0]['cost'])} points."
    assert to_carry.startswith("Bid only the tricks that you can count")
    assert " ".join(found["story"]) in visitor.page(REVIEW).text
    assert {each["idea"] for each in found["decisions"]} <= {None, *Idea}
    assert all(f'id="{idea}"' in visitor.get("/tactics").text for idea in Idea)
    assert "Dönüm noktası" in visitor.json(f"{REVIEW}?lang=tr")["story"][1]


def test_each_step_shows_all_four_hands_and_the_reason_for_each_bot_move(visitor, deal):
    history = list(deal.history())
    names = {"West": "Pepper", "North": "Olive", "East": "Miso"}
    for trick in range(14):
        html = visitor.get(f"{REVIEW}?trick={trick}").text
        hands = re.findall(r'class="open-hand \w+" role="img" aria-label="([^"]*)"', html)
        assert [len(hand.split(", ")) for hand in hands] == [min(13, 14 - trick)] * 4
        assert "South" not in html
        for view, move in history[4 * trick : 4 * trick + 4]:
            if view.seat is not Seat.SOUTH:
                reason = re.sub("|".join(names), lambda found: names[found[0]], explain(view, move).sentence())
                assert ("you" if "South" in reason else reason.lower()) in Page(html).text.lower()


@pytest.mark.parametrize(
    ("kinds", "words"),
    [
        (("aim_cover", "cover_safe"), "Cover your Nil: you are safe on this trick"),
        (("partner_has_it",), "You already have the trick"),
        (("lead_to_be_trumped",), "for you, who are out of 2, to trump"),
        (("attack_low", "other_lets_discard"), "hard for you to get under. You are out of"),
    ],
)
def test_a_bot_s_reason_speaks_to_the_reader(app, kinds, words):
    said = dict.fromkeys(("card", "other", "suit", "other_suit"), 2) | dict.fromkeys(("seat", "nil", "foe"), Seat.WEST)
    with app.test_request_context():
        assert words in reason_on_page(Reason(kinds[0], said, clauses=kinds), ["A", "You", "C", "D"], Seat.WEST)


def test_a_replay_with_a_pass_says_you(app, site):
    start = Deal.start(day_of(site, ON).hands, Seat.EAST, rules=Rules(nil_pass=2)).after(0, 3, 4, 3)
    while start.passer is not None:
        start = start.after(start.legal[0])
    with app.test_request_context("/there?trick=0"):
        html = review_page(FinishedDeal(finished(start), Seat.SOUTH, solo_sitters(), "Deal", "/there", "/"))
    html = html.get_data(as_text=True)
    assert ("You passed" in html, "Olive</bdi> passed" in html, "South" in html) == (True, True, False)


@pytest.mark.parametrize(("trick", "status"), [("14", 404), ("-1", 400), ("2.5", 400), ("", 400), ("9" * 20, 400)])
def test_a_trick_that_does_not_exist_is_refused(visitor, deal, trick, status):
    assert visitor.get(f"{REVIEW}?trick={trick}").status_code == status
    assert visitor.post(REVIEW, trick=trick).status_code == status


@pytest.mark.parametrize("trick", [0, 1, 7, 13])
def test_trying_again_resumes_as_practice_at_that_decision_and_leaves_the_record_alone(visitor, deal, trick):
    form = visitor.page(f"{REVIEW}?trick={trick}").form("trick")
    assert visitor.submit(form, **dict(form.buttons)).location == f"{TABLE}/practice"
    view = [view for view, _ in deal.history() if view.seat is Seat.SOUTH][trick]
    table = visitor.json(f"{TABLE}/practice")
    assert (table["bids"], table["plays"]) == (list(view.bids), [card.code for card in view.plays])
    assert (table["ranked"], bool(table["legal"])) == (False, True)
    visitor.play(f"{TABLE}/practice")
    assert visitor.json(TABLE)["result"]["score"] == deal.margin()


def test_a_practice_game_has_its_own_review_and_a_double_click_on_try_again_is_harmless(visitor, deal):
    score = visitor.play(f"{TABLE}/practice", bid=2)["result"]["score"]
    assert f"Your score {signed(score)}" in visitor.page(f"{TABLE}/practice/review").text
    for _ in range(2):
        assert visitor.post(f"{TABLE}/practice/review", trick="5").status_code == 303
    assert len(visitor.json(f"{TABLE}/practice")["hand"]) == 9
    assert visitor.get(f"{TABLE}/practice/review").location == f"{TABLE}/practice"


def test_a_review_is_priced_once_kept_for_a_while_and_read_back_the_same(site, deal, monkeypatch):
    first = reviews.review_of(site, deal, Seat.SOUTH)
    monkeypatch.delattr(reviews, "judged")
    assert reviews.review_of(site, deal, Seat.SOUTH) == first
    judged = review_deal(deal, Seat.SOUTH).decisions
    assert first.decisions == tuple(each if each.forced else taught(each) for each in judged)
    prices, lessons = map(site.redis.ttl, site.redis.keys("jobs:answer:*"))
    assert 0 < min(prices, lessons) <= max(prices, lessons) <= reviews.price.keep.total_seconds()
    monkeypatch.setattr(reviews, "PATIENCE_SECONDS", 0)
    for other, seat in ((deal, Seat.NORTH), (replace(deal, bags=(9, 0)), Seat.SOUTH)):
        with pytest.raises(NotReady):
            reviews.review_of(site, other, seat)


def test_a_review_that_is_slow_to_come_says_so_and_fills_itself_in(site, visitor, deal, monkeypatch):
    monkeypatch.setattr(reviews, "PATIENCE_SECONDS", 0)
    waiting = visitor.get(f"{TABLE}/review")
    assert (waiting.status_code, '<meta http-equiv="refresh" content="1">' in waiting.text) == (503, True)
    assert "Your decisions are being weighed. This page will fill itself in." in waiting.text
    as_json = visitor.get(f"{TABLE}/review", headers={"Accept": "application/json"})
    assert (as_json.status_code, as_json.headers["Retry-After"]) == (503, "1")
    assert as_json.json == {"error": "Your decisions are being weighed."}
    do_jobs(site)
    assert "Your score" in visitor.page(f"{TABLE}/review").text


def test_a_deal_reaches_the_queue_with_its_stakes_and_rules(deal):
    rules = Rules(nil_pass=2)
    start = Deal.start(deal.hands, 1, scores=(-120, 40), bags=(3, 9), deals_left=2, blind_nil=True, rules=rules)
    luck, dealt = random.Random(1), [deal, start, replace(deal, target=250)]
    for rules in PRESETS.values():
        playing = Deal.start(shuffled_hands(luck.randrange, rules), 1, rules=rules)
        for _ in range(35):
            playing = playing.after(luck.choice(playing.legal))
        dealt.append(playing)
    for sent in dealt:
        assert msgspec.json.decode(msgspec.json.encode(PackedDeal.of(sent)), type=PackedDeal).read() == sent


def test_the_review_says_so_while_par_is_unknown(visitor, deal):
    assert "still being worked out" in visitor.page(REVIEW).text


def test_the_review_shows_the_score_against_par_and_says_proven_only_when_it_is(site, visitor, deal, par):
    text = visitor.page(REVIEW).text
    assert f"{par.margin() - deal.margin()} below par" in text
    assert f"You {signed(deal.margin())} Par {signed(par.margin())}" in text
    assert f"Best found {signed(par.margin())}" in text
    assert "proven" not in text
    site.redis.hset(site.redis.keys("solution:*")[0], "proven", 1)
    assert f"Best, proven {signed(par.margin())}" in visitor.page(REVIEW).text


@pytest.mark.parametrize(
    ("beyond", "words"),
    [(267, "The other 267 is chance"), (0, "just what your choices"), (-1, "forgave some"), (-900, "forgave it all")],
)
def test_the_gap_to_par_is_squared_with_what_the_choices_cost(site, visitor, deal, beyond, words):
    cost = reviews.review_of(site, deal, Seat.SOUTH, day_of(site, ON)).cost
    solutions.set_par(site, ON, deal.margin() + cost + beyond, line_of(deal))
    assert words in visitor.page(REVIEW).text


def test_the_best_with_the_bid_is_never_called_unbeaten_while_the_search_runs(site, visitor, deal, par):
    solutions.offer(site, ON, deal.margin(), line_of(deal))
    solutions.save_search(site, ON, deal.margin(), 1, [(12,)], 12)
    text = visitor.page(REVIEW).text
    assert f"Best so far, your bid {signed(deal.margin())}" in text
    solutions.save_search(site, ON, deal.margin(), 2, [], 12)
    assert f"Best with your bid {signed(deal.margin())}" in visitor.page(REVIEW).text


def test_the_kind_of_day_is_named_only_afterwards(site, visitor):
    day = days.write_once(site, replace(draw_day("other", date(2026, 12, 3)), kind=DayKind.SET))
    assert "could be set" not in visitor.page(f"/deal/{day.date}").text
    store_game(site, visitor.id, day.date, finished(day.deal))
    assert "could be set" in visitor.page(f"/deal/{day.date}/review").text


def test_the_best_line_is_shown_to_nobody_until_closing_and_then_to_anybody(visitor, new_visitor, clock, deal, par):
    clock.set("2026-12-26 12:59")
    assert visitor.get(f"{TABLE}/best").status_code == 403
    assert f"{TABLE}/best" not in visitor.get(REVIEW).text
    clock.set(CLOSING)
    assert f"{TABLE}/best" in visitor.get(REVIEW).text
    text = new_visitor().page(f"{TABLE}/best?trick=13").text
    assert f"Best found: {signed(par.margin())}" in text
    assert re.findall(r"(\S+) (?:South|Pepper|Olive|Miso) ", text)[-4:] == [card.face for card in par.plays[-4:]]


def test_the_best_line_with_a_bid_is_looked_for_and_its_key_plays_are_explained(site, visitor, clock, par):
    assert visitor.get(f"{TABLE}/best?bid=8").status_code == 403
    clock.set(CLOSING)
    assert [visitor.get(f"{TABLE}/best?bid={bid}").status_code for bid in (8, 14, "x")] == [503, 404, 400]
    do_jobs(site, Lane.UPKEEP)
    html = visitor.get(f"{TABLE}/best?bid=8").text
    assert re.search(r"with a bid of 8.*South’s key plays.*As the cards lie", Page(html).text)
    assert f"{TABLE}/best?bid=8&amp;trick=1" in html


def test_a_closed_date_with_no_solution_yet_says_so(visitor, clock):
    clock.set(CLOSING)
    response = visitor.get(f"{TABLE}/best")
    assert (response.status_code, "still being worked out" in response.text) == (404, True)


@pytest.mark.parametrize("first_move", [BLIND, LOOK])
def test_a_match_is_reviewed_from_any_seat_and_people_get_no_reasons_and_no_markup(app, site, first_move):
    start = Deal.start(day_of(site, ON).hands, Seat.SOUTH, scores=(300, 100), target=500, blind_nil=True)
    sitters = [Sitter("<b>x</b>"), Sitter("Işık"), bot_sitter(1), bot_sitter(2)]
    shown = FinishedDeal(finished(start.after(first_move)), Seat.WEST, sitters, "Deal 3", "/there", "/back")
    for query in ("", "?trick=0", "?trick=1", "?trick=13"):
        with app.test_request_context(f"/there{query}"):
            html = review_page(shown).get_data(as_text=True)
        assert "<b>x</b>" not in html
        assert "Try again" not in html
        if query:
            assert html.count("<small>") == 2
            assert ("Blind Nil" in html and "Play for the match" in html) or query != "?trick=0"
