import re
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

import pytest
from babel.messages.pofile import read_po

from daily.deals import calendar
from daily.deals.periods import COUNTED_DAYS
from daily.deals.ranking import Field
from daily.features.learning.views.counting import winners as counted_winners
from daily.features.learning.views.pictures import COUNT, PICTURES
from daily.spades import (
    BLIND,
    NIL,
    STANDARD,
    TARGETS,
    Card,
    Seat,
    Suit,
    Trick,
    cards,
    match_winner,
    playable,
    score_side,
)
from daily.spades.position import BLIND_NIL_DEFICIT
from daily.spades.scoring import LOSING_SCORE
from daily.web.languages import LOCALES
from tests.visitor import Page

ROOT = Path(__file__).parents[3]

GUIDES = ("/rules", "/scoring", "/tactics")
NAMES = {"en": ("You", "Pepper", "Olive", "Miso"), "tr": ("Sen", "Biber", "Zeytin", "Tekir")}
FIELDS = ("bid", "partner_bid", "tricks", "partner_tricks", "bags")


def points(bids, tricks, bags=0):
    return score_side(bids, tricks, bags).points


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"


def calculation(*values):
    return "/scoring?" + urlencode(dict(zip(FIELDS, values, strict=True)))


def answer(html):
    """The calculator's items, and last their total."""
    return re.findall(r"<td.*?>(.*?)</td>", re.search(r'(?s)class="answer.*?</form>', html)[0])


def drawn_cards(html):
    found = re.findall(r'class="card (\w+) rank-(\d+)"', html)
    return tuple(Card("23456789TJQKA"[int(rank) - 2] + suit[0].upper()) for suit, rank in found)


@pytest.mark.parametrize("code", NAMES)
def test_each_pictured_trick_marks_and_names_the_winner_by_the_rules(visitor, code):
    names, winners = NAMES[code], []
    for figure in re.findall(r"(?s)<figure.*?</figure>", visitor.get(f"/rules?lang={code}").text):
        row = re.findall(r"(?s)<li.*?</li>", figure)
        if len(played := drawn_cards("".join(row))) < 4:
            assert "taker" not in figure
            continue
        seats = [Seat(names.index(Page(place).text.split()[0])) for place in row]
        trick = Trick(seats[0], played)
        assert seats == [seat for seat, _ in trick.plays]
        assert [seat for seat, place in zip(seats, row, strict=True) if "taker" in place] == [trick.winner]
        first_named = re.search("|".join(names), figure.split("<figcaption>")[1], re.IGNORECASE)[0]
        assert first_named.title() == names[trick.winner]
        winners.append(trick.winner)
    assert winners == [Seat.SOUTH, Seat.NORTH, Seat.EAST, Seat.SOUTH]


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_could_happen_at_the_table(name):
    picture = PICTURES[name]
    shown = picture.hand + (picture.trick.cards if picture.trick else ())
    assert len(set(shown)) == len(shown)
    assert set(picture.raised) <= set(picture.hand)
    if picture.hand and picture.trick:
        assert picture.trick.leader.after(len(picture.trick.cards)) is Seat.SOUTH
    elif picture.hand:
        assert len(picture.hand) == 13


def test_the_cards_left_bright_are_the_ones_that_the_caption_allows():
    follow, unbroken = PICTURES["follow"], PICTURES["unbroken"]
    assert set(follow.hand) - set(follow.faded) == set(map(Card, re.findall(r"{(\w[CDHS])}", follow.caption)))
    assert set(follow.hand) - set(PICTURES["must_beat"].faded) == {Card("KH")}
    assert set(unbroken.faded) == {card for card in unbroken.hand if card.suit is Suit.SPADES}


@pytest.mark.parametrize(
    ("name", "winner"),
    [("duck", Seat.NORTH), ("cover", Seat.SOUTH), ("break_nil", Seat.EAST), ("set", Seat.SOUTH), ("bags", Seat.WEST)],
)
def test_an_advised_card_is_legal_and_does_what_the_caption_says(name, winner):
    picture = PICTURES[name]
    (advised,) = picture.raised
    assert re.search(r"{(\w[CDHS])}", picture.caption)[1] == advised.code
    assert advised in playable(picture.hand, picture.trick.led, spades_broken=True)
    assert Trick(picture.trick.leader, (*picture.trick.cards, advised)).winner is winner


def test_the_counted_hand_follows_the_guide_s_own_method(visitor):
    for held, winners, _ in COUNT:
        ranks = [card.rank for card in held]
        length = max(0, len(held) - 3) if held[0].suit is Suit.SPADES else 0
        assert len(winners) == (14 in ranks) + (13 in ranks and len(held) > 1) + length
    assert f"Bid {sum(len(suit.winners) for suit in COUNT)}:" in visitor.page("/tactics").text


@pytest.mark.parametrize(
    ("hand", "count"),
    [
        ("9S 7S 5S 2S KH TH 7C 5C 2C 8D 6D 4D 3D", 2),
        ("9S 7S KH 7C 5C 2C 3C 4C KD 6D 4D 3D 2D", 1),
        ("AS KS AH KH QH 7C 5C 2C 3C 4C 6C 8C 9C", 4),
    ],
)
def test_a_hand_is_counted_as_the_guide_says(hand, count):
    assert len(counted_winners(cards(hand))) == count


def test_the_hand_that_is_no_nil_is_bid_by_that_count(visitor):
    assert "Bid 2. A fourth spade" in visitor.page("/tactics").text


def test_the_rules_page_states_the_real_figures(visitor, clock):
    text = visitor.page("/rules").text
    seven, nil, blind = (4, 3), points((NIL, 1), (0, 1)) - 10, points((BLIND, 1), (0, 1)) - 10
    closes = calendar.closes_at(clock.now.date())
    last_start = next(hour for hour in range(24) if not calendar.is_open(clock.now.date(), closes.replace(hour=hour)))
    scores = (101, 100, 100, 99)
    field = Field({101: 1, 100: 2, 99: 1})
    for statement in (
        f"score {points(seven, (4, 3)) // 7} times the bid",
        f"you need {score_side(seven, (0, 0)).contract} tricks",
        f"wins {nil} points if you keep it and loses {10 - points((NIL, 1), (1, 1)) + 1} if",
        f"A contract of 7 wins {points(seven, (4, 3))} points",
        f"which loses {-points(seven, (3, 3))}.",
        f"it adds {points(seven, (5, 3)) - points(seven, (4, 3))} point, "
        f"but every {STANDARD.bag_limit} bags cost {STANDARD.bag_penalty}",
        f"wins or loses {blind} points",
        f"{BLIND_NIL_DEFICIT} or more behind",
        f"until {last_start}:00 UTC the next day, and finish by {closes:%H:%M} UTC",
        f"as in {', '.join(str(field.rank(score)) for score in scores)}.",
        f"best {COUNTED_DAYS['week']} days and a month your best {COUNTED_DAYS['month']},",
    ):
        assert statement in text


def test_the_scoring_page_states_the_real_figures(visitor):
    html = visitor.get("/scoring").text
    one_trick = points((1, 1), (1, 1)) // 2
    assert re.findall(r"<dd> ?(.*?) ?</dd>", html) == [
        signed(one_trick),
        signed(points((1, 1), (0, 0)) // 2),
        signed(points((1, 1), (2, 1)) - 2 * one_trick),
        signed(score_side((1, 1), (2, 1), STANDARD.bag_limit - 1).bag_penalty),
        f"±{score_side((NIL, 1), (0, 1)).nils[0]}",
        f"±{score_side((BLIND, 1), (0, 1)).nils[0]}",
    ]
    ours, theirs = points((4, 3), (5, 4)), points((3, 3), (2, 2))
    assert f"Make {ours} while they lose {-theirs}, and you score {ours - theirs}." in html
    assert f"usually {TARGETS[0]}, or on {signed(LOSING_SCORE)} or less" in html
    assert match_winner((520, 520), 500) is None


def test_the_tactics_page_states_the_real_figures(visitor):
    text = visitor.page("/tactics").text
    kept, broken = (score_side((NIL, 1), (taken, 1)).nils[0] for taken in (0, 1))
    made, missed = points((3, 3), (3, 3)), points((3, 3), (3, 2))
    for statement in (
        f"only a bag and you score {points((3, 3), (4, 3))}.",
        f"six tricks score {signed(points((4, 3), (3, 3)))}.",
        f"Their {kept} points",
        f"{signed(kept)} into {signed(broken)} is a swing of {kept - broken} points",
        f"{signed(made)} into {signed(missed)}, a swing of {made - missed} points",
        f"costs about {(points((1, 1), (1, 1)) - points((1, 1), (6, 6))) // STANDARD.bag_limit} points",
    ):
        assert statement in text


def test_the_turkish_guides_state_the_same_figures_as_the_english():
    guides = "".join(
        path.read_text()
        for path in [*ROOT.glob("templates/learning/*"), *ROOT.glob("daily/features/learning/views/*.py")]
    )
    with (LOCALES / "tr" / "site.po").open("rb") as file:
        pairs = [
            (message.id, message.string) for message in read_po(file) if message.id and f'"{message.id}"' in guides
        ]
    figures = re.compile(r"[−+]?\d+")
    assert len(pairs) > 100
    assert [pair for pair in pairs if sorted(figures.findall(pair[0])) != sorted(figures.findall(pair[1]))] == []


def test_each_worked_example_adds_up_and_opens_in_the_calculator(visitor):
    totals = []
    for example in re.findall(r"(?s)<article.*?</article>", visitor.get("/scoring").text):
        items = re.findall(r"<td.*?>(.*?)</td>", example)
        assert answer(visitor.get(unescape(re.search(r'href="(.*?)#', example)[1])).text) == items
        *parts, total = (int(item.replace("−", "-")) for item in items)
        assert sum(parts) == total
        totals.append(total)
    assert totals == [72, -70, -47, 141, -149, 250]


@pytest.mark.parametrize(
    ("values", "items"),
    [
        ((4, 3, 1, 6, 0), "+70 +70"),
        ((2, 3, 4, 3, 8), "+50 +2 −100 −48"),
        ((1, 1, 7, 6, 9), "+20 +11 −200 −169"),
        ((0, 5, 0, 4, 0), "−50 +100 +50"),
        ((0, 4, 1, 4, 9), "+40 −100 +1 −100 −159"),
        ((0, 0, 0, 0, 0), "+100 +100 +200"),
        ((0, 0, 0, 3, 0), "+100 −100 +3 +3"),
        ((5, "blind", 5, 1, 0), "+50 −200 +1 −149"),
        ((8, 7, 7, 6, 0), "−150 −150"),
    ],
)
def test_the_calculator_scores_item_by_item(visitor, values, items):
    assert answer(visitor.get(calculation(*values)).text) == items.split()


@pytest.mark.parametrize(
    ("field", "bad", "reason"),
    [
        *(("bid", bad, "Your bid must be") for bad in ("14", "-1", "2.5", "NaN", "", "look", "<b>x</b>", "٤")),
        ("partner_bid", "9" * 5000, "Your partner’s bid must be"),
        ("tricks", "14", "Your tricks must be"),
        ("partner_tricks", "blind", "Your partner’s tricks must be"),
        ("bags", "10", "Bags must be"),
        ("tricks", "8", "A deal has only 13 tricks"),
    ],
    ids=lambda value: value[:20],
)
def test_impossible_input_is_refused_with_its_reason_and_the_rest_is_kept(visitor, field, bad, reason):
    good = dict(zip(FIELDS, ("2", "5", "1", "6", "7"), strict=True))
    response = visitor.get("/scoring", query_string=good | {field: bad})
    assert response.status_code == 400
    assert reason in response.text
    assert answer(response.text) == []
    assert "<b>x" not in response.text
    assert f'name="{field}" aria-invalid="true"' in response.text
    selected = dict(re.findall(r'(?s)<select id="(\w+)".*?value="(\w*)" selected', response.text))
    assert (selected | {field: ""}).items() >= (good | {field: ""}).items()


@pytest.mark.parametrize("seating", ["solo", "three", "two"])
def test_without_partners_the_guides_ask_for_none_and_each_example_opens_as_it_is_shown(visitor, seating):
    html, totals = visitor.get(f"/scoring?seating={seating}").text, []
    for example in re.findall(r"(?s)<article.*?</article>", html):
        items = re.findall(r"<td.*?>(.*?)</td>", example)
        assert answer(visitor.get(unescape(re.search(r'href="(.*?)#', example)[1])).text) == items
        totals.append(items[-1])
    assert (totals, "partner_bid" in html) == (["+42", "−40", "−67", "−99"], False)
    rules = visitor.get(f"/rules?seating={seating}&must_beat=on").text
    game = Page(rules.partition('id="house"')[0]).text
    assert [words in game for words in ("your partner", "play anything", "must beat")] == [False, False, True]
    assert (f"from 1 to {17 if seating == 'three' else 13}." in game, "top card" in game) == (True, seating == "two")
    tactics = visitor.page(f"/tactics?seating={seating}").text
    assert [words in tactics for words in ("partner", "four bids", "Breaking a Nil")] == [False, False, True]


def test_a_missing_field_is_asked_for_except_the_bags(visitor):
    assert "Your partner’s bid must be" in visitor.get("/scoring?bid=4&tricks=4").text
    assert answer(visitor.get("/scoring?bid=4&tricks=4&partner_bid=3&partner_tricks=3").text)[-1] == "+70"


@pytest.mark.parametrize("path", GUIDES)
def test_every_link_in_a_guide_leads_somewhere(visitor, path):
    html = visitor.get(path).text
    links = set(re.findall(r'<a [^>]*href="(.*?)"', html.split("<main")[1]))
    assert set(GUIDES) < links
    for link in links:
        address, _, anchor = unescape(link).partition("#")
        response = visitor.get(address or path, follow_redirects=True)
        assert response.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in response.text


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("bid=4&partner_bid=3&bags=8&bag_limit=0", 200, "Points +72"),
        ("bid=blind&partner_bid=5&preset=suicide", 400, "have no Blind Nil"),
        ("bid=4&partner_bid=blind&preset=whiz", 400, "have no Blind Nil"),
        ("bid=4&partner_bid=4&preset=suicide", 400, "exactly one partner bids Nil"),
        ("bid=0&partner_bid=0&preset=suicide", 400, "exactly one partner bids Nil"),
        ("bid=1&partner_bid=2&minimum_bid=4", 400, "Your side’s bids must add up to at least 4"),
        ("bid=7&partner_bid=7&preset=mirror", 400, "more than the deck has"),
        ("bid=2&seating=solo&bags=9", 200, "Points −79"),
        ("bid=0&preset=koz-maca", 200, "Points −47"),
        ("bid=17&seating=three", 200, "Points −170"),
        ("bid=18&seating=three", 400, "from 1 to 17"),
        ("bid=14&seating=two", 400, "from 1 to 13"),
        ("bid=blind&seating=two", 400, "have no Blind Nil"),
        ("bid=0&seating=solo&minimum_bid=2", 400, "Bid at least 2"),
        ("bid=7&partner_bid=7&preset=mirror&deck=jokers", 200, "Points −140"),
    ],
)
def test_the_calculator_scores_only_what_the_house_rules_allow(visitor, query, status, words):
    answer = visitor.get(f"/scoring?tricks=3&partner_tricks=6&{query}")
    form = answer.text.partition('id="calculator"')[2].partition("</form>")[0]
    assert (answer.status_code, words in Page(form).text) == (status, True)
