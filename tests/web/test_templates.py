"""Templates only draw: they reach neither Redis nor a card that the visitor may not see."""

from dataclasses import fields, is_dataclass
from datetime import date
from types import SimpleNamespace

import pytest
from flask import before_render_template, template_rendered

from daily.features.days.service.days import day_of
from daily.features.leagues.service import leagues
from daily.features.sharing.service.shared_games import share_token
from daily.site import Site
from daily.spades import Card, Deal
from daily.spades import cards as cards_of
from daily.storage.connection import Redis
from tests.events import store_plain_events
from tests.matches import friends
from tests.playing import TODAY, finish, set_par
from tests.round_trips import round_trips

# Their cards are examples, or they need a token or a stream that other tests supply.
NOT_VISITED = {"static", "learn.rules", "learn.scoring", "learn.tactics", "me.recover", "tables.live"}
NOT_VISITED |= {"lessons.show"}
FRIEND = "friendfriend"


def leaves(value):
    if isinstance(value, dict):
        return leaves(list(value.values()))
    if isinstance(value, list | tuple | set | frozenset):
        return [leaf for item in value for leaf in leaves(item)]
    if is_dataclass(value) and not isinstance(value, Card | Site | type):
        return [value, *leaves([getattr(value, field.name) for field in fields(value)])]
    return [value]


@pytest.fixture
def busy(app, site, visitor):
    """A visitor with a league, a friend's challenge and a table, and a way to open every page as them."""
    set_par(site, finish(site, FRIEND, bid=4))
    league = leagues.create(site, FRIEND, "Cousins")
    leagues.join(site, visitor.id, code := leagues.invitation_code(league))
    table = friends(site, visitor.id, FRIEND)
    values = {"on": TODAY, "league_id": league.id, "code": code, "table_id": table.id, "span": "week", "deal": 25}
    values |= {"token": share_token(site, TODAY, FRIEND), "handle": leagues.Player(FRIEND).handle, "number": 1}
    values |= {"kind": "events", "name": store_plain_events(site.redis, site.now()).id, "sheet": "help"}
    values |= {"moves": "start", "hour": 9}

    def open_every_page():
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
            for rule in app.url_map.iter_rules():
                if "GET" in rule.methods and rule.endpoint not in NOT_VISITED:
                    _, path = rule.build({name: values[name] for name in rule.arguments - set(rule.defaults or ())})
                    assert visitor.get(path).status_code < 500, path
        return drawn

    return SimpleNamespace(open_every_page=open_every_page, table=table)


def check_nothing_is_reached(site, drawn):
    assert [page.name for page in drawn if page.sent] == []
    salt = day_of(site, date(2026, 12, 25)).salt
    for page in drawn:
        assert not [leaf for leaf in page.handed if isinstance(leaf, Site | Redis) or leaf == salt], page.name


def test_before_the_game_is_finished_only_the_visitor_s_own_cards_are_handed_over(site, visitor, busy):
    drawn = busy.open_every_page()
    check_nothing_is_reached(site, drawn)
    daily, at_table = day_of(site, TODAY).hands[0], busy.table.match.deals[0].hands[0]
    in_event = visitor.json("/events/2026-12-21/1")["hand"]
    tables = {"play/table.html", "sharing/shared_table.html", "matches/table.html", "events/table.html"}
    assert tables <= {page.name for page in drawn}
    for page in drawn:
        cards = {leaf for leaf in page.handed if isinstance(leaf, Card)}
        assert cards in (set(), set(daily), set(at_table), set(cards_of(" ".join(in_event)))), page.name
        assert not any(isinstance(leaf, Deal) for leaf in page.handed), page.name


def test_after_it_no_template_reads_the_store_or_has_the_salt(site, visitor, busy):
    finish(site, visitor.id)
    drawn = busy.open_every_page()
    check_nothing_is_reached(site, drawn)
    assert {"play/result.html", "comparisons/comparison.html", "leagues/league.html"} <= {page.name for page in drawn}
