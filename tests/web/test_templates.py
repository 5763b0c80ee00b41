"""Templates only draw: they reach neither Redis nor a card that the visitor may not see."""

import re
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from datetime import date
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from flask import before_render_template, template_rendered

from daily.deals.lines import line_of, par_game
from daily.features.analysis.service.typed import read_hand
from daily.features.analysis.views.address import fields_of
from daily.features.contests.service import contests
from daily.features.days.service.days import day_of
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service import leagues
from daily.features.learning.service import BOARD
from daily.features.players.service.players import Player
from daily.features.puzzles.service import mistakes
from daily.site import Site
from daily.spades import DECK, Card, Deal
from daily.spades import cards as cards_of
from daily.storage.connection import Redis
from tests import matches, nights
from tests.events import finish_deal, store_plain_events
from tests.playing import TODAY, finish, set_par
from tests.puzzles import attempt, puzzle_of
from tests.round_trips import round_trips

FRIEND = "friendfriend"
# Layouts that other pages fill in, and the pages that are shown only while a job is held up.
NOT_DRAWN = {
    "web/card_table.html",
    "web/table_sheet.html",
    "learning/guide_layout.html",
    "accounts/deleting.html",
    "accounts/joining.html",
}
# Their cards are examples.
EXAMPLES = ("learning/", "analysis/")
HAND = "AK4.Q72.K953.J86"
POSITION = f"?hand={HAND}"


def leaves(value):
    if isinstance(value, dict):
        return leaves(list(value.values()))
    if isinstance(value, list | tuple | set | frozenset):
        return [leaf for item in value for leaf in leaves(item)]
    if is_dataclass(value) and not isinstance(value, Card | Site | type):
        return [value, *leaves([getattr(value, field.name) for field in fields(value)])]
    return [value]


@contextmanager
def watching(app):
    drawn = []

    def before(_app, template, context, **_):
        drawn.append(SimpleNamespace(name=template.name, handed=leaves(context), sent=len(sent)))

    def after(*_, **__):
        drawn[-1].sent = len(sent) - drawn[-1].sent

    with (
        round_trips() as sent,
        before_render_template.connected_to(before, app),
        template_rendered.connected_to(after, app),
    ):
        yield drawn


@pytest.fixture
def busy(app, site, visitor, new_visitor):
    """A visitor with a league, a friend's link, a table and a challenge, and the address of every route for them."""
    set_par(site, finish(site, FRIEND, bid=4))
    league = leagues.create(site, FRIEND, "Cousins")
    leagues.join(site, visitor.id, code := leagues.invitation_code(league))
    table, challenge = matches.friends(site, visitor.id, FRIEND), contests.make_challenge(site, FRIEND, 3)
    finish_deal(site, challenge, FRIEND)
    event = store_plain_events(site.redis, site.now())
    (owner := new_visitor()).post("/me/recovery")
    values = {"on": TODAY, "league_id": league.id, "code": code, "table_id": table.id, "span": "week", "deal": 25}
    values |= {"token": share_token(site, TODAY, FRIEND), "handle": Player(FRIEND).handle, "number": 1}
    values |= {"kind": "events", "name": event.id, "sheet": "help", "moves": "start", "line": "start", "hour": 9}
    night = nights.start(site, nights.gathered(site, FRIEND, visitor.id))
    values |= {"night_id": night.id, "action": "say"}
    values["game"] = visitor.get(f"/analyse/play{POSITION}").location.rpartition("/")[2]
    own = {
        "/puzzles/<name>": {"name": puzzle_of().id},
        "/lessons/": {"name": "trick"},
        "/challenges/": {"name": challenge.id},
        "/recover/": {"token": re.search(r"/recover/(\w+)", owner.get("/me/recovery").text)[1]},
    }

    def paths():
        for rule in app.url_map.iter_rules():
            if "GET" in rule.methods and rule.endpoint not in ("static", "matches.live", "nights.live"):
                known = values | next((own[start] for start in own if rule.rule.startswith(start)), {})
                path = rule.build({name: known[name] for name in rule.arguments - set(rule.defaults or ())})[1]
                yield path + POSITION * path.startswith("/analyse")

    return SimpleNamespace(
        paths=paths, own=own, table=table, league=league, event=event, challenge=challenge, night=night
    )


def check_nothing_is_reached(site, drawn):
    assert [page.name for page in drawn if page.sent] == []
    salt = day_of(site, date(2026, 12, 25)).salt
    for page in drawn:
        assert not [leaf for leaf in page.handed if isinstance(leaf, Site | Redis) or leaf == salt], page.name


def test_before_the_game_is_finished_only_the_visitor_s_own_cards_are_handed_over(app, site, visitor, busy):
    with watching(app) as drawn:
        for path in busy.paths():
            assert visitor.get(path).status_code in (200, 302, 303, 403, 404), path
    check_nothing_is_reached(site, drawn)
    tables = {"days/table.html", "friends/shared_table.html", "matches/table.html", "contests/table.html"}
    assert tables | {"puzzles/table.html"} <= {page.name for page in drawn}
    seen = [set(), set(day_of(site, TODAY).hands[0]), set(busy.table.match.deals[0].hands[0])]
    seen += [set(cards_of(" ".join(visitor.json(f"/events/{busy.event.id}/1")["hand"])))]
    seen += [{*(view := puzzle_of().deal.view()).hand, *view.plays}, set(BOARD.hands[0]), set(read_hand(HAND))]
    for page in drawn:
        cards = {leaf for leaf in page.handed if isinstance(leaf, Card)}
        if page.name == "puzzles/table.html":
            # It lists the cards still out, all together.
            assert cards == set(DECK) or cards in seen
        else:
            assert cards in seen or page.name.startswith(EXAMPLES), page.name
        assert not any(isinstance(leaf, Deal) for leaf in page.handed), page.name


def test_every_page_is_drawn_and_none_reads_the_store_or_has_the_salt(app, site, clock, visitor, new_visitor, busy):
    link, table = f"/s/25/{share_token(site, TODAY, FRIEND)}", matches.path(busy.table)
    with watching(app) as drawn:
        for path in (link, table, f"/events/{busy.event.id}/1", f"/puzzles/{puzzle_of().id}", "/puzzles/mistakes"):
            visitor.page(path)
        new_visitor().page(f"/join/{leagues.invitation_code(busy.league)}")
        visitor.play(bid=13)
        visitor.move(2, f"/deal/{TODAY}/practice")
        visitor.post(f"/deal/{TODAY}/practice/restart")
        visitor.play(f"/deal/{TODAY}/practice")
        for path in ("", "/review", "/review?trick=1", "/fairness"):
            visitor.page(f"/deal/{TODAY}{path}")
        for contest in (busy.event, busy.challenge):
            finish_deal(site, contest, visitor.id)
        matches.until(site, busy.table, lambda table: table.match.finished_deals)
        nights.play_round(site, busy.night)
        attempt(site, visitor.id, puzzle_of())
        clock.advance(days=4)
        while_open = len(drawn)
        busy.own["/puzzles/mistakes/"] = {"name": mistakes.queue_of(site, visitor.id).first}
        busy.own["/friends/"] = {"token": re.search(r"/friends/(\w+)", visitor.get("/friends").text)[1]}
        line = "-".join(map(str, line_of(par_game(BOARD))))
        more = visitor.post("/table").location, f"/lessons/deal/{line}", "/archive?kind=nil", f"{table}/tricks"
        more += "/analyse", f"/analyse/play?{urlencode(fields_of(par_game(BOARD).view(0)))}"
        statuses = {path: visitor.get(path, follow_redirects=True).status_code for path in (*busy.paths(), *more)}
        visitor.rename("")
        visitor.post(f"/leagues/{leagues.create(site, visitor.id, 'Own').id}/rules", bidding="none")
    assert {path: status for path, status in statuses.items() if status != 200} == {"/metrics": 404}
    # A closed date's salt is published there.
    later = [page for page in drawn[while_open:] if page.name != "days/fairness.html"]
    check_nothing_is_reached(site, drawn[:while_open] + later)
    sources = {name: app.jinja_loader.get_source(app.jinja_env, name)[0] for name in app.jinja_env.list_templates()}
    assert {name for name in sources if "{% extends" in sources[name]} - {page.name for page in drawn} == NOT_DRAWN
