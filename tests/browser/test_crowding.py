"""Nothing covers anything: every state of the table and its sheets, in Turkish, with long names and table talk.

The states are set up through the services and drawn once. `CROWDING_PICTURES=FOLDER` saves a picture of each.
"""

import os
import random

import pytest

from daily.bots import Level
from daily.features.contests.service import contests
from daily.features.learning.service import LESSONS, VARIATIONS
from daily.features.matches.service import playing, seating
from daily.features.matches.values.talk import Phrase
from daily.features.players.service import players
from daily.spades import NIL, PRESETS, Rules, Seat, shuffled_hands
from daily.table.views.moments import moments_of
from daily.trainer.themes import Theme
from tests import matches
from tests.browser.player import CROWDING
from tests.playing import finish
from tests.puzzles import attempt, puzzle_of
from tests.visitor import Page

NAMES = ("Abdurrahmanoğlum", "Gülümser Şahmaran", "Muhammedmustafam", "Wolfeschlegelste")
# Width, height and the size of text.
SCREENS = [(320, 568, 16), (320, 1400, 32), (360, 640, 16), (640, 360, 16), (1280, 800, 16)]
# As the script shows it: a sheet lies over the table, and Teach's advice has a refusal beside it.
SHOW = """([html, opened]) => {
    document.querySelector(".over-table")?.replaceWith(document.createElement("main"));
    document.querySelector("main").outerHTML = html;
    const main = document.querySelector("main");
    if (main.matches(".table-sheet")) {
        const dialog = Object.assign(document.createElement("dialog"), { className: "over-table" });
        main.replaceWith(dialog);
        dialog.append(main);
        dialog.showModal();
    }
    if (opened === ".aside") main.querySelector(opened).textContent = main.querySelector(".hand").dataset.why;
    else if (opened) main.querySelectorAll(opened).forEach((details) => (details.open = true));
}"""


class States(dict):
    def draw(self, name, visitor, path, *opened):
        """The page, and the same again with each of those parts opened."""
        response = visitor.get(path, headers={"X-Swap": "1"}, follow_redirects=True)
        assert response.status_code == 200, (name, response.text)
        for part in (None, *opened):
            self[f"{name} {part or ''}".strip()] = (response.text, part)
        return Page(response.text)

    def post(self, name, visitor, form, **fields):
        self[name] = (visitor.submit(form, {"X-Swap": "1"}, **fields).text, None)


def daily_deal(states, site, clock, people):
    me, friend, late, _ = people
    today = site.now().date()
    bids = states.draw("first bid", me, "/").form("bid")
    states.draw("asked about Teach", me, f"/deal/{today}/teach")
    states.post("refused bid", me, bids, bid="14")
    me.post(f"/deal/{today}/teach")
    states.draw("Teach on a bid", me, f"/deal/{today}/teach", ".aside", ".why-not")
    me.move(13)
    states.post("stale bid", me, bids, bid="2")
    states.draw("Teach on a card", me, f"/deal/{today}/teach", ".aside", ".why-not")
    for trick in range(1, 14):
        form = (states.draw(f"trick {trick}", me, "/") if trick in (1, 2, 4, 7, 13) else me.page()).form("card")
        if trick == 12:
            for sheet in ("help", "tricks"):
                states.draw(sheet, me, f"/deal/{today}/{sheet}")
        me.submit(form, card=form.buttons[0][1])
    finish(site, friend.id, today, bid=13)
    link = next(word for word in states.draw("result", friend, "/", "details").text.split() if "/s/" in word)
    states.draw("a friend's link", late, link[link.index("/s/") :])
    for name, path in {"archive": "/archive", "leaderboard": f"/deal/{today}/leaderboard"}.items():
        states.draw(name, friend, path)
    late.move(3)
    clock.advance(days=1)
    states.draw("an unfinished game", late, "/")
    states.draw("another date", late, f"/deal/{today}")
    clock.advance(hours=14)
    states.draw("a streak to save", friend, "/")
    assert all('class="offer' in states[name][0] for name in ("an unfinished game", "a streak to save"))


def friends_table(states, site, clock, people):
    by_id = {visitor.id: visitor for visitor in people}
    table = matches.friends(site, *by_id, rules=Rules(nil_pass=2), blind_nil=True, level=Level.EASY)
    path = matches.path(table)

    def draw(name, *opened, page=""):
        """For the one to move and for one who waits, while everybody talks."""
        for player, phrase in zip(by_id, (Phrase.THANKS, Phrase.GAME, Phrase.THANKS, Phrase.FUN), strict=True):
            if player in table.players:
                playing.say(site, table.id, player, phrase)
        mover = by_id[table.players[table.turn]]
        states.draw(name, mover, f"{path}{page}?waiting=1", *opened)
        if not page:
            other = next(player for player in table.people.values() if player != mover.id)
            states.draw(f"{name}, waiting", by_id[other], f"{path}?waiting=1")

    draw("friends bid", ".match-talk")
    for bid in (NIL, 13, 2, 13):
        table = matches.move(site, table, bid)
    draw("passing")
    draw("Teach on a pass", page="/teach")
    table = matches.move(site, table)
    draw("passing back")
    table = matches.until(site, table, lambda table: table.match.deals[-1].passer is None)
    draw("passed", ".match-talk")
    table = matches.until(site, table, lambda table: any(moments_of(table.match.deals[-1].view())))
    draw("a moment")
    draw("friends' tricks", page="/tricks")
    draw("friends' help", page="/help")
    table = matches.until(site, table, lambda table: table.match.finished_deals)
    assert min(table.match.scores) <= -100
    states.draw("the match's sheet", people[0], path, ".match-talk")
    states.draw("the match's score", people[0], f"{path}/scores", "details")


def comings_and_goings(states, site, clock, people):
    me, friend, leaver, watcher = people
    cards = [shuffled_hands(random.Random(seed).randrange) for seed in range(4)]
    dealt = {"cards": cards, "first_dealer": Seat.EAST}
    table = matches.friends(site, me.id, friend.id, leaver.id, length=4, blind_nil=True, **dealt)
    path = matches.path(table)
    while table.match.deals[-1].bidding:
        table = matches.move(site, table, 13)
    table = matches.until(site, table, lambda table: table.match.finished_deals)
    assert max(table.match.scores) <= -100
    states.draw("a watcher's sheet", watcher, path)
    states.draw("a watcher's score", watcher, f"{path}/scores")
    playing.go_on(site, table.id, me.id, 1)
    for stage in ("bidding", "play"):
        table = matches.until(site, table, lambda table: table.turn is Seat.SOUTH)
        if stage == "bidding":
            states.draw("far behind", me, path)
            table = seating.leave(site, table.id, leaver.id)
        states.draw(f"news in the {stage}", me, path)
        states.draw(f"watching the {stage}", watcher, path)
        clock.advance(minutes=2)
        playing.go_on(site, table.id, friend.id, 1)
        clock.advance(minutes=2)
        states.draw(f"kept waiting in the {stage}", friend, path)
        playing.let_bot_play(site, table.id, friend.id, Seat.SOUTH)
        states.draw(f"stood in for in the {stage}", me, f"{path}?waiting=1")
        table = playing.come_back(site, table.id, me.id)
        table = matches.until(site, table, lambda table: len(table.match.deals[-1].tricks) > 2)
        if stage == "bidding":
            seating.sit(site, table.id, leaver.id, Seat.NORTH)
            table = seating.leave(site, table.id, leaver.id)


def without_partners(states, site, clock, people):
    by_id = {visitor.id: visitor for visitor in people}
    for name, size in (("two", 2), ("three", 3), ("koz-maca", 4)):
        table = matches.friends(site, *list(by_id)[:size], rules=PRESETS[name], length=2)
        path = matches.path(table)
        for stage, reached in {
            "draw": lambda deal: deal.draws_left < 3,
            "bid": lambda deal: not deal.draws_left,
            "play": lambda deal: len(deal.plays) == 2 * deal.seating.size - 1,
            "sheet": lambda deal: deal.over,
        }.items():
            while not reached(deal := table.match.deals[0]):
                table = matches.move(site, table, 11 if deal.bidding else None)
            if stage != "draw" or deal.draws_left:
                mover = table.players[table.turn]
                playing.say(site, table.id, mover, Phrase.THANKS)
                states.draw(f"{name} {stage}", by_id[mover], f"{path}?waiting=1")
    playing.go_on(site, table.id, people[0].id, 1)
    states.draw("four scores far behind", people[0], f"{path}?waiting=1")


def other_tables(states, site, clock, people):
    me = people[0]
    for lesson in (*LESSONS, *VARIATIONS):
        states.draw(f"lesson {lesson.name}", me, f"/lessons/{lesson.name}")
        states.draw(f"lesson {lesson.name} answered", me, f"/lessons/{lesson.name}?move={lesson.answer}")
    states.draw("a whole deal with Teach", me, "/lessons/deal/start", ".aside")
    for theme in list(Theme)[::2]:
        states.draw(f"puzzle {theme}", me, f"/puzzles/{puzzle_of(theme).id}")
    attempt(site, me.id, puzzle_of(), solved=False)
    states.draw("a puzzle's result", me, f"/puzzles/{puzzle_of().id}")
    states.draw("a match against bots", people[1], people[1].post("/play", preset="suicide").location)
    states.draw("a match's first bid", people[1], people[1].post("/play", target="500").location)
    solo = people[2].post("/play", level="easy").location
    people[2].play(solo, turns=2)
    states.draw("a take-back on offer", people[2], solo, ".take-back details")
    ending = matches.path(matches.with_the_rest_to_win(site, people[3].id))
    people[3].play(ending, turns=6)
    states.draw("the rest on offer", people[3], ending)
    states.draw("a challenge", me, f"/challenges/{contests.make_challenge(site, me.id, 3).id}/1")


@pytest.mark.parametrize("walk", [daily_deal, friends_table, comings_and_goings, without_partners, other_tables])
def test_nothing_covers_anything(browser, clocked_site, site, clock, new_visitor, walk):
    people, states, faults = [new_visitor(Accept_Language="tr") for _ in NAMES], States(), []
    for visitor, name in zip(people, NAMES, strict=True):
        players.rename(site, visitor.id, name)
    walk(states, site, clock, people)
    with browser.new_context(locale="tr-TR", timezone_id="UTC", service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{clocked_site}/settings")
        for width, height, text in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            for name, state in states.items():
                page.evaluate(SHOW, state)
                faults += [f"{width}×{height}/{text}, {name}: {fault}" for fault in page.evaluate(CROWDING)]
                if folder := os.environ.get("CROWDING_PICTURES"):
                    # A picture of the full page would reset the size of text.
                    page.screenshot(path=f"{folder}/{width}-{text} {name}.png", full_page=text == 16)
            assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
    assert not faults, "\n".join(faults)
