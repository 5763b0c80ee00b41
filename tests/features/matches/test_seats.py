"""People coming and going at a friends' table, and who is credited with what."""

import re
from contextlib import ExitStack, closing
from contextvars import copy_context
from dataclasses import fields, is_dataclass

import pytest
from flask import template_rendered

from daily.bots import Level
from daily.features.matches.personal_data import export, forget
from daily.features.matches.service import history, playing, rematches, seating
from daily.features.matches.service.following import follow
from daily.features.matches.service.records import open_match
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.seat_history import Mover, Role
from daily.refusals import Conflict
from daily.spades import Card, Seat, codes
from tests.matches import finish, friends, move, path, press, until
from tests.operations.servers import without_room
from tests.visitor import Page

SOUTH, WEST, NORTH, EAST = Seat


def end_deal(site, table):
    dealt = len(table.match.finished_deals)
    return until(site, table, lambda table: len(table.match.finished_deals) > dealt)


def at_trick(site, table, seat, tricks):
    """On that seat's turn, with that many tricks gathered."""
    return until(site, table, lambda table: table.turn is seat and len(table.match.deals[-1].tricks) == tricks)


def seat_names(visitor, table):
    return re.findall(r'<li class="seat .*?<bdi>(.*?)<', visitor.get(path(table)).text, re.S)


def test_a_latecomer_takes_a_bots_seat_and_the_table_is_told(site, ann, cy):
    table = friends(site, ann.id)
    assert "full" not in cy.page(path(table)).text
    assert [value for _, value in cy.page(path(table)).form("/sit").buttons] == ["1", "2", "3"]
    assert press(cy, path(table), "/sit", seat="2").status_code == 303
    assert cy.json(path(table))["hand"] == codes(table.match.deals[0].hands[NORTH])
    assert "Cy took over from Olive." in ann.page(path(table)).text
    assert "took over" not in ann.page(path(at_trick(site, open_match(site, table.id), SOUTH, 3))).text


def test_nobody_takes_a_seat_in_a_match_against_bots_or_one_that_is_over(site, ann, cy):
    solo = seating.make_match(site, ann.id, seating.Options(), with_friends=False)
    over = finish(site, friends(site, ann.id, target=250))
    for table, words in [(solo, "one person’s match against bots"), (over, "match is over")]:
        assert words in cy.page(path(table)).text
        assert cy.post(f"{path(table)}/sit", seat=2).status_code == 409


def test_leaving_and_sitting_again_never_shows_a_second_hand_of_one_deal(site):
    table = friends(site, "ann", "bo")
    seating.leave(site, table.id, "bo")
    seating.sit(site, table.id, "cy", NORTH)
    table = seating.leave(site, table.id, "cy")
    assert [seating.open_seats(table, player) for player in ("bo", "cy", "ann")] == [[WEST], [NORTH], []]
    with pytest.raises(Conflict, match="another hand"):
        seating.sit(site, table.id, "cy", EAST)
    table = seating.sit(site, end_deal(site, table).id, "cy", EAST)
    assert playing.shown_deal_number(table, EAST) == 2


def test_the_next_deal_s_hand_counts_as_seen_from_the_moment_it_is_dealt(site):
    table = end_deal(site, friends(site, "ann", "bo", "cy", "di"))
    seating.leave(site, table.id, "cy")
    assert seating.open_seats(seating.leave(site, table.id, "bo"), "bo") == [WEST]


def test_leaving_is_announced_and_no_bot_changes_its_name(site, ann, bo, cy):
    table = friends(site, ann.id, bo.id, cy.id)
    seating.leave(site, table.id, ann.id)
    assert "Ann left the table. Clover plays that seat now." in cy.page(path(table)).text
    assert seat_names(cy, table) == ["You", "Miso", "Clover", "Bo"]
    seating.leave(site, table.id, bo.id)
    assert seat_names(cy, table) == ["You", "Miso", "Clover", "Pepper"]


def test_a_leaver_s_moves_stay_theirs_in_the_review_the_sheet_and_the_download(site, ann, bo):
    table = at_trick(site, friends(site, ann.id, bo.id), WEST, 3)
    table = end_deal(site, seating.leave(site, table.id, bo.id))
    review = f"{path(table)}/deal/1"

    def told(trick):
        lines = re.findall(r"<li>.*?<b><bdi>(.*?)</bdi>(.*?)</li>", ann.get(f"{review}?trick={trick}").text, re.S)
        return {name: "<small>" in rest for name, rest in lines}

    assert told(3) == {"You": False, "Bo": False, "Olive": True, "Miso": True}
    assert told(4) == {"You": False, "Pepper": True, "Olive": True, "Miso": True}
    assert "Bo / Pepper" in ann.page(path(table)).text
    assert "You made 4 of this seat’s 14 moves." in bo.page(review).text
    (deal,) = export(site, bo.id)["tables"]["tables"][0]["deals"]
    assert (deal["bids_by"], deal["plays_by"].count("you")) == (["person", "you", "bot", "bot"], 3)


def test_a_stand_in_s_moves_are_not_charged_to_the_person(site, clock, ann, bo):
    table = at_trick(site, friends(site, ann.id, bo.id), WEST, 1)
    clock.advance(minutes=1)
    table = end_deal(site, playing.let_bot_play(site, table.id, ann.id, WEST))
    review = f"{path(table)}/deal/1"
    assert re.findall(r'scope="row"> <a href="[^"]*trick=(\d+)', bo.get(review).text) == ["0", "1"]
    step = bo.page(f"{review}?trick=5").text
    assert ("Your stand-in" in step, "it is not judged" in step, "Expected" in step) == (True, True, False)
    assert "Bo’s stand-in" in ann.page(f"{review}?trick=5").text


def test_a_latecomer_is_judged_on_no_earlier_deal_and_gets_no_win_that_others_played_for(site, ann, cy):
    table = end_deal(site, friends(site, ann.id, target=500))
    while True:
        # A match that goes on is left again, so that Cy is seated for its last trick only.
        seating.leave(site, table.id, cy.id)
        table = at_trick(site, open_match(site, table.id), SOUTH, 11)
        table = end_deal(site, seating.sit(site, table.id, cy.id, NORTH))
        if table.match.winner is not None:
            break
    assert "it is not judged" in cy.page(f"{path(table)}/deal/1").text
    assert "not in your wins and losses" in cy.page(path(table)).text
    assert [history.wins(site, person.id)["friends"].played for person in (ann, cy)] == [1, 0]


@pytest.mark.parametrize("left_before", [False, True])
def test_a_deleted_player_s_moves_stay_a_person_s_with_no_id_or_name(site, ann, bo, left_before):
    table = at_trick(site, friends(site, ann.id, bo.id), WEST, 2)
    if left_before:
        seating.leave(site, table.id, bo.id)
    forget(site, bo.id)
    assert bo.id.encode() not in site.redis.hget(f"table:{{{table.id}}}", "record")
    assert "A former player left the table." in ann.page(path(table)).text
    table = end_deal(site, open_match(site, table.id))
    assert table.movers(1).count((WEST, Mover(Role.PERSON))) == 3
    assert "A former player" in ann.page(f"{path(table)}/deal/1?trick=1").text


def test_going_on_from_the_sheet_gives_a_fresh_minute_but_only_once(site, clock, ann, bo):
    table = end_deal(site, friends(site, ann.id, bo.id))
    slow, quick = (ann, bo) if table.turn is SOUTH else (bo, ann)
    clock.advance(minutes=2)
    assert "waiting for you" not in slow.page(path(table)).text
    press(quick, path(table), "/next")
    assert "The table is waiting for you." in slow.page(path(table)).text
    assert "seems to be away" not in quick.page(path(table)).text
    clock.advance(minutes=2)
    stale_offer = quick.page(path(table)).form("/stand-in")
    press(slow, path(table), "/next")
    assert quick.submit(stale_offer).status_code == 409
    clock.advance(minutes=1)
    slow.post(f"{path(table)}/next", deal=1)
    assert quick.submit(stale_offer).status_code == 303


def test_a_rematch_shows_who_is_awaited_and_keeps_their_seat_past_the_start(site, ann, bo, cy):
    old = path(finish(site, friends(site, ann.id, bo.id, target=250)))
    new = press(ann, old, "/rematch").location
    assert "Boawaited" in ann.page(new).text
    assert cy.post(f"{new}/sit", seat=1).status_code == 409
    press(ann, new, "/start")
    assert "A seat is kept for Bo." in ann.page(f"{new}/scores").text
    assert cy.post(f"{new}/sit", seat=1).status_code == 409
    assert press(bo, old, "/rematch").location == new
    assert (bo.json(new)["seat"], len(bo.json(new)["hand"])) == (1, 13)


def test_a_rematch_that_is_over_is_followed_by_a_new_one_for_everyone(site, ann, bo):
    first = finish(site, friends(site, ann.id, bo.id, target=250))
    second = rematches.rematch(site, first.id, ann.id)
    rematches.rematch(site, first.id, bo.id)
    finish(site, seating.set_options(site, second.id, ann.id, seating.Options(target=250), start=True))
    assert "Join the rematch" not in ann.page(path(first)).text
    third = press(ann, path(first), "/rematch").location
    assert (third != path(second), ann.json(third)["started"]) == (True, False)
    assert press(bo, path(second), "/rematch").location == third


def test_deleting_someone_who_is_awaited_frees_their_seat(site):
    new = rematches.rematch(site, finish(site, friends(site, "ann", "bo", target=250)).id, "ann")
    forget(site, "bo")
    assert open_match(site, new.id).remembered == {"ann"}


@pytest.mark.parametrize(("start", "page"), [(False, ""), (True, "/scores")])
def test_only_the_host_frees_a_seat_and_a_repeat_frees_nobody_else(site, ann, bo, cy, start, page):
    table = friends(site, ann.id, bo.id, start=start)
    who = dict(ann.page(path(table) + page).form("who").buttons)["who"]
    assert bo.post(f"{path(table)}/free", who=who).status_code == 403
    ann.post(f"{path(table)}/free", who=who)
    assert "The host freed your seat." in bo.page(path(table)).text
    seating.sit(site, table.id, cy.id, WEST)
    ann.post(f"{path(table)}/free", who=who)
    assert open_match(site, table.id).players[WEST] == cy.id


@pytest.mark.parametrize("button", ["start", "name", "sit", "options", "free"])
def test_every_button_of_the_lobby_keeps_the_name_and_the_options(site, ann, button):
    table = friends(site, ann.id, start=False)
    form = ann.page(path(table)).form("/start")
    form.action = f"{path(table)}/{button}"
    assert ann.submit(form, name="İpek", target="250", seat="1").status_code == 303
    assert (ann.json(path(table))["target"], "İpek" in ann.get("/me").text) == (250, True)


def test_a_refused_name_stops_the_start_and_loses_nothing(site, ann):
    table = friends(site, ann.id, start=False)
    refused = press(ann, path(table), "/start", name="x" * 41, target="250")
    assert "at most 40 characters" in refused.text
    assert Page(refused.text).form("/start").fields.items() >= {"name": "x" * 41, "target": "250"}.items()
    assert not open_match(site, table.id).started


def test_a_saved_name_is_confirmed_and_an_untouched_one_is_left_alone(site, ann, bo):
    bo.rename("Ann")
    table = friends(site, ann.id, bo.id, start=False)
    assert "Saved. Your name is Ann." in bo.page(press(bo, path(table), "/name").location).text
    stale = ann.page(path(table)).form("/start")
    ann.rename("Anna")
    ann.submit(stale)
    saved = press(bo, f"{path(table)}/scores", "/name", name="Bob")
    assert re.search("Saved. Your name is Bob.*Anna", bo.page(saved.location).text)


def test_the_lobby_names_the_level_that_its_bots_will_play_at(site, ann, bo):
    for others, words in [((None, bo.id), "Bots Easy"), ((bo.id,), "Bots Hard")]:
        assert words in bo.page(path(friends(site, ann.id, *others, start=False, level=Level.EASY))).text


def test_reading_needs_no_write_when_redis_is_full(site, clock, ann, bo):
    lobby = friends(site, ann.id, bo.id, start=False)
    over = finish(site, friends(site, ann.id, target=250))
    away = until(site, friends(site, ann.id, bo.id), lambda table: table.turn is SOUTH)
    clock.advance(minutes=1)
    playing.let_bot_play(site, away.id, bo.id, SOUTH)
    with without_room(site.redis):
        for address in (path(lobby), path(over), path(away), f"{path(over)}/scores", "/play", "/me", "/me/data"):
            assert ann.get(address).status_code == 200, address
        with ann.get(f"{path(lobby)}/live") as stream:
            assert b"Your table" in next(iter(stream.response))


def test_one_move_is_read_once_for_all_who_follow_it(site, monkeypatch):
    table = friends(site, "ann", "bo")
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(follow(site, table.id, f"watcher {n}"))) for n in range(50)]
        assert all(next(stream) for stream in streams)
        moved, loads, load = move(site, table), [], MATCHES.load
        monkeypatch.setattr(MATCHES, "load", lambda *where: loads.append(where) or load(*where))
        assert all(next(filter(None, stream)).record == moved for stream in streams)
    assert len(loads) == 1


def test_watchers_share_one_drawing_in_each_language_but_keep_their_own_tokens(app, site, new_visitor):
    table = friends(site, "ann", "bo")
    watchers = [new_visitor(Accept_Language=code) for code in ("en", "en", "en", "tr")]
    tokens = [watcher.page("/settings").form("/zone").fields["token"] for watcher in watchers]
    drawn = []
    with ExitStack() as stack:
        # Each stream keeps its request's context, as each has a greenlet of its own when served.
        contexts = [copy_context() for _ in watchers]
        streams = []
        for watcher, context in zip(watchers, contexts, strict=True):
            response = context.run(watcher.get, f"{path(table)}/live")
            stack.callback(context.run, response.close)
            streams.append(event.decode() for event in response.response if b"event:turn" in event)
            context.run(next, streams[-1])
        move(site, table)
        with template_rendered.connected_to(lambda _app, template, **_: drawn.append(template), app):
            turns = [context.run(next, stream) for context, stream in zip(contexts, streams, strict=True)]
    assert len(drawn) == 2
    assert [set(re.findall(r'name="token" value="(.*?)"', turn)) for turn in turns] == [{token} for token in tokens]
    assert ["Take a bot’s seat" in turn for turn in turns] == [True, True, True, False]


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if isinstance(value, dict):
        return cards_in(list(value.values()))
    if isinstance(value, list | tuple | set | frozenset):
        return set().union(*map(cards_in, value))
    return cards_in([getattr(value, field.name) for field in fields(value)]) if is_dataclass(value) else set()


def test_no_template_is_handed_a_hidden_card(app, site, ann, cy):
    table = friends(site, ann.id, "bo")
    for visitor, own in [(ann, set(table.match.deals[0].hands[SOUTH])), (cy, set())]:
        handed = []
        with template_rendered.connected_to(lambda _app, context, to=handed, **_: to.append(context), app):
            for address in (path(table), f"{path(table)}/scores", "/play", "/me"):
                visitor.page(address)
        assert cards_in(handed) == own


def test_a_latecomer_is_shown_the_rules_and_may_give_a_name(site, ann, cy):
    table = ann.post("/table").location
    ann.post(f"{table}/start", preset="suicide")
    page = cy.page(table)
    assert "Rules: Suicide" in page.text
    assert "exactly one partner bids Nil" in cy.page(f"{table}/help").text
    refused = cy.submit(page.form("/sit"), seat="1", name="x" * 99)
    assert (refused.status_code, cy.json(table)["watching"]) == (400, True)
    cy.submit(page.form("/sit"), seat="1", name="Cyrus")
    assert "Cyrus took over" in ann.page(table).text
