import re
from contextvars import Context

import pytest

from daily.features.accounts.service import data, merging
from daily.features.leagues.service import leagues
from daily.features.matches.service import playing, seating
from daily.features.matches.service.records import open_match
from daily.features.matches.store.matches import MATCHES
from daily.features.nights import mode
from daily.features.nights.service import records, room, scoring
from daily.features.nights.values import MOST_PLAYERS
from daily.features.players.service.players import Player
from daily.jobs import Lane
from daily.refusals import Conflict
from daily.site import Site
from daily.spades import PRESETS, STANDARD
from daily.storage.connection import RedisError
from daily.tokens import nameless_id
from daily.web.formats import signed
from tests import nights
from tests.nights import gathered, play_round, play_table, start
from tests.playing import everything
from tests.working import do_jobs

NAMES = ("Ada", "Bo", "Cem", "Di", "Ece", "Fay", "Gus", "Hal")


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch, request):
    if "podium" not in request.node.name:
        nights.use_quick_bots(monkeypatch)


@pytest.fixture
def people(new_visitor):
    def named(count):
        found = [new_visitor() for _ in range(count)]
        for visitor, name in zip(found, NAMES, strict=False):
            visitor.rename(name)
        return found

    return named


def ids(visitors):
    return [visitor.id for visitor in visitors]


def address(night):
    return f"/nights/{night.id}"


def press(visitor, night, action, **fields):
    return visitor.submit(visitor.page(f"{address(night)}?waiting=1").form(action), **fields)


def test_a_night_from_its_link_to_its_podium_by_forms_alone(site, new_visitor):
    ada, bo, stranger = new_visitor(), new_visitor(), new_visitor()
    made = [ada.post("/nights", name="Ada") for _ in range(2)]
    link = made[0].location
    assert (made[0].status_code, made[1].location) == (303, link)
    assert "at least two people" in ada.submit(ada.page(link).form("/start")).text
    assert bo.submit(bo.page(link).form("name"), name="\u202e").status_code == 400
    bo.submit(bo.page(f"{link.upper()}).").form("name"), name="<b>Bo</b>")
    assert "Waiting for Ada to start" in bo.page(link).text
    assert bo.post(f"{link}/start").status_code == 403
    form = ada.page(link).form("/start")
    assert [ada.submit(form, **wrong).status_code for wrong in ({"rounds": 7}, {"deals": 1}, {"deals": 5})] == [400] * 3
    table = ada.submit(form, rounds=1, deals=2).location
    assert ada.submit(form, rounds=6).location == table
    shown = bo.json(link)
    assert [player["name"] for player in shown["players"]] == ["Ada", "<b>Bo</b>"]
    assert (shown["round"], shown["rounds"], shown["table"], shown["tables"][0]["url"]) == (1, 1, table, table)
    assert stranger.json(link)["table"] is None
    assert ada.get(f"{table}/teach").status_code == 403

    played = play_table(site, table.rpartition("/")[2])
    assert "The bots are finishing" in ada.page(link).text
    do_jobs(site, Lane.PROMPT)
    bots = [deal[-1]["score"] for deal in ada.json(f"{link}/rounds/1")["deals"]]
    expected = nights.sums([(played.players, [deal.margin() for deal in played.match.deals])], bots)[ada.id]
    assert [(row["rank"], row["score"]) for row in bo.json(link)["standings"]] == [(1, expected)] * 2
    for page in (ada.page(link), stranger.page(link), stranger.page(f"{link}/screen")):
        assert all(words in page.text for words in ("Final standings", "<b>Bo</b>", "differed most", "bots’ table"))
    assert f"♠️ Game night, 25 December 🥇 Ada {expected:.1f} 🥇 <b>Bo</b>" in ada.page(link).text
    assert f"other tables scored {signed(bots[1] * (-1) ** played.seat_of(ada.id))}." in ada.page(table).text
    assert "Back to the game night" in ada.page(table).text
    assert [stranger.post(f"{link}/join").status_code, ada.post(f"{table}/rematch").status_code] == [409, 403]
    assert ada.json("/me/data")["tables"]["outcomes"] == []


def test_nothing_of_a_round_is_shown_to_anyone_who_could_still_play_it(site, people, new_visitor):
    everyone, late, stranger = people(8), new_visitor(), new_visitor()
    night = start(site, gathered(site, *ids(everyone)))
    room.join(site, night.id, late.id)
    quick, slow = night.rounds[0].tables
    early, behind, leaver = (next(v for v in everyone if v.id == one) for one in (quick.drawn[0], *slow.drawn[:2]))
    assert open_match(site, quick.id).match.deals[0].hands == open_match(site, slow.id).match.deals[0].hands

    def statuses(visitor, table):
        ends = ("", "/scores", "/tricks", "/help", "/teach", "/deal/1")
        found = [visitor.get(f"/table/{table.id}{end}", headers={} if end else {"X-Swap": "1"}) for end in ends]
        assert visitor.get(f"/table/{table.id}").location == address(night)
        found += [visitor.get(f"{address(night)}/rounds/1"), visitor.get(f"/table/{table.id}/live", buffered=False)]
        found[-1].close()
        posts = {"": {"turn": 0, "bid": 3}, "/sit": {"seat": 1}, "/say": {"phrase": "hello"}, "/queue": {}, "/next": {}}
        found += [visitor.post(f"/table/{table.id}{end}", **fields) for end, fields in posts.items()]
        assert not any("data-plays" in each.text or "score-sheet" in each.text for each in found[:7] + found[8:])
        assert "error" in visitor.json(f"/table/{table.id}")
        return {response.status_code for response in found}

    play_table(site, quick.id, lambda table: table.match.finished_deals)
    assert statuses(early, slow) == {403}
    play_table(site, quick.id)
    seating.leave(site, slow.id, leaver.id)
    for visitor in (behind, leaver, late, stranger):
        assert statuses(visitor, quick) == {403}
        assert "chip" not in visitor.page(address(night)).html + visitor.page(f"{address(night)}/screen").html
    assert "differed most" not in early.page(f"{address(night)}/screen").text

    waiting = early.page(address(night))
    assert f'href="/table/{slow.id}">Watch' in waiting.html
    assert re.search(r"Waiting for \w+, \w+, \w+ to finish", waiting.text)
    assert (early.json(f"/table/{slow.id}")["hand"], early.get(f"/table/{quick.id}/deal/1").status_code) == ([], 200)
    early.post(f"/table/{slow.id}/say", phrase="luck")
    press(early, night, "phrase", phrase="fun")
    assert "watching: Good luck!" in behind.page(f"/table/{slow.id}").text
    assert ": This is fun!" in late.page(address(night)).text
    # The seat that came free is for someone who has not seen these cards.
    assert [early.post(path, seat=1).status_code for path in (f"{address(night)}/sit", f"/table/{slow.id}/sit")] == [
        409,
        403,
    ]
    assert press(late, night, "/sit").location == f"/table/{slow.id}"

    tables = [play_table(site, table.id) for table in (quick, slow)]
    night = records.open_night(site, night.id)
    margins = [(table.players, [deal.margin() for deal in table.match.deals]) for table in tables]
    expected = nights.sums(margins, [result.margin for result in night.rounds[0].bots]) | {leaver.id: 0}
    assert {player: points for player, (points, _) in scoring.totals(night).items()} == expected
    gaps = [abs(one - other) for one, other in zip(margins[0][1], margins[1][1], strict=True)]
    assert f"Round 1, deal {gaps.index(max(gaps)) + 1}" in stranger.page(f"{address(night)}/rounds/1").text


def test_the_host_goes_on_without_the_slow_and_the_room_goes_on_without_its_host(site, clock, people):
    ada, bo, cem, di = everyone = people(4)
    night = gathered(site, *ids(everyone))
    assert bo.post(f"{address(night)}/host").status_code == 409
    clock.advance(seconds=50)
    ada.page(address(night))
    clock.advance(seconds=50)
    assert "Take over" not in bo.page(address(night)).text
    clock.advance(seconds=11)
    press(bo, night, "/host")
    assert [(one["host"], one["away"]) for one in bo.json(address(night))["players"][:2]] == [
        (False, True),
        (True, False),
    ]
    ada.page(address(night))
    press(ada, night, "/partner", who=Player(cem.id).handle)
    assert "Ada would like to be your partner" in cem.page(address(night)).text
    press(cem, night, "/partner")
    (first,) = start(site, night, rounds=3).rounds[0].tables
    assert {ada.id, cem.id} in ({*first.drawn[::2]}, {*first.drawn[1::2]})

    stuck = play_table(site, first.id, lambda table: table.move_number > 8 and table.players[table.turn] == di.id)
    clock.advance(minutes=1)
    press(bo, night, "/start")
    do_jobs(site, Lane.PROMPT)
    night = records.open_night(site, night.id)
    assert open_match(site, first.id).match.deals[0].moves[: stuck.move_number] == stuck.match.deals[0].moves
    assert (night.rounds[0].done, {deals for _, deals in scoring.totals(night).values()}) == (True, {2})
    assert set(night.rounds[1].tables[0].drawn) == {ada.id, bo.id, cem.id, None}
    assert "The next round has begun" in ada.page(f"/table/{first.id}").text
    assert "You seem to be away" in di.page(f"{address(night)}?waiting=1").text
    press(di, night, "/sit")
    assert not any(one["away"] for one in di.json(address(night))["players"])

    # The host is at a table, where a deal takes a while.
    clock.advance(minutes=9)
    assert "seems to be away" not in di.page(address(night)).text
    clock.advance(minutes=1)
    bo.page(address(night))
    assert "Bo seems to be away" in di.page(address(night)).text

    for leaver in (bo, ada, cem):
        press(leaver, night, "/leave")
    night = records.open_night(site, night.id)
    assert (night.host, night.rounds[1].done) == (di.id, False)
    di.post(f"/table/{night.rounds[1].tables[0].id}/leave")
    assert records.open_night(site, night.id).rounds[1].done
    press(bo, night, "/join")
    press(di, night, "/end")
    assert "The next round has begun" not in ada.page(f"/table/{first.id}").text
    assert (di.json(address(night))["over"], len(di.json(address(night))["standings"])) == (True, 4)


def test_someone_for_whom_a_bot_stood_in_keeps_the_deals_but_gets_no_new_seat(site, clock):
    night = start(site, gathered(site, "ada", "bo", "cem", "di"))
    table = play_table(site, night.rounds[0].tables[0].id, lambda table: table.players[table.turn] == "di")
    clock.advance(minutes=1)
    playing.let_bot_play(site, table.id, "ada", table.seat_of("di"))
    assert scoring.totals(play_round(site, night))["di"][1] == 2
    assert "di" not in start(site, night).rounds[1].tables[0].drawn


def test_a_score_sheet_promises_a_latecomer_only_the_deals_that_are_theirs(site, visitor):
    night = start(site, gathered(site, "ada", "bo", "cem"))
    table = play_table(site, night.rounds[0].tables[0].id, lambda table: table.move_number > 40)
    room.join(site, night.id, visitor.id)
    mode.take_seat(site, night.id, visitor.id)
    play_table(site, table.id, lambda table: table.match.finished_deals)
    sheet = visitor.page(f"/table/{table.id}").text
    assert ("After deal 1" in sheet, "earns you" in sheet) == (True, False)
    points, deals = scoring.totals(play_round(site, night))[visitor.id]
    assert (deals, f"earns you {points:.1f} of 100" in visitor.page(f"/table/{table.id}").text) == (1, True)


def test_a_latecomer_does_not_get_the_same_partner_in_the_next_rounds(site):
    night = start(site, gathered(site, "ada", "bo", "cem"), rounds=3)
    room.join(site, night.id, "di")
    mode.take_seat(site, night.id, "di")
    for _ in range(2):
        night = start(site, night)
    seats = [played.tables[0].players for played in night.rounds]
    assert {each[each.index("di") ^ 2] for each in seats} == {"ada", "bo", "cem"}


def test_a_record_that_is_deleted_in_mid_round_leaves_its_deals_on_a_nameless_row(site, visitor):
    night = start(site, gathered(site, "ada", "bo", gone := visitor.id), rounds=1)
    play_table(site, night.rounds[0].tables[0].id, lambda table: table.match.finished_deals)
    before = scoring.totals(records.open_night(site, night.id))[gone]
    visitor.post("/me/delete")
    totals = scoring.totals(play_round(site, night))
    assert (totals[nameless_id(site, gone)], before[1], totals["ada"][1]) == (before, 1, 2)
    assert gone not in everything(site.redis)


def test_what_a_crash_leaves_undone_is_found_from_what_is_stored(site, monkeypatch):
    def fail(*_):
        raise RedisError

    league = leagues.create(site, "ada", "Family")
    for member in ("bo", "cem"):
        leagues.join(site, member, leagues.invitation_code(league))
    night = gathered(site, "ada", "bo", "cem", "guest", league=league.id)
    night = room.start_round(site, night.id, "ada", 1, 1, 2, ())
    assert MATCHES.load(site, night.rounds[0].tables[0].id) is None
    mode.mend_all(site)
    with monkeypatch.context() as patch:
        patch.setattr("daily.features.nights.store.NIGHTS.save", fail)
        assert play_round(site, night).rounds[0].tables[0].report.results == ()
    with monkeypatch.context() as patch:
        patch.setattr("daily.features.leagues.store.endings.add_night", fail)
        mode.mend_all(site)
        do_jobs(site, Lane.PROMPT)
    assert (records.open_night(site, night.id).over, data.export(site, "bo")["leagues"][0]["nights"]) == (True, [])
    for _ in range(2):
        mode.mend_all(site)
    points = scoring.totals(records.open_night(site, night.id))["bo"][0]
    assert data.export(site, "bo")["leagues"][0]["nights"] == [{"ended": "2026-12-25", "points": points}]


def test_a_round_goes_on_from_a_backup(site, clock, daily, redis_url, store, tmp_path):
    night = start(site, gathered(site, "ada", "bo", "cem"), rounds=1)
    play_table(site, night.rounds[0].tables[0].id, lambda table: table.move_number > 60)
    assert daily("backup", tmp_path / "backup.gz", REDIS_URL=redis_url).exit_code == 0
    assert daily("restore", tmp_path / "backup.gz", REDIS_URL=store.url).exit_code == 0
    restored = play_round(Site.open(store.url, site.settings, clock), night)
    assert (restored.over, scoring.totals(restored)) == (True, scoring.totals(play_round(site, night)))


def test_a_league_s_night_has_its_rules_and_its_places_outlast_a_join_and_a_deletion(site, people, new_visitor):
    ada, bo, cem, di = everyone = people(4)
    league = leagues.create(site, ada.id, "Family")
    for member in (bo, cem, di):
        leagues.join(site, member.id, leagues.invitation_code(league))
    leagues.set_options(site, ada.id, league, seating.Options(rules=PRESETS["jokers"]))
    assert new_visitor().post("/nights", league=league.id).status_code == 404
    night = start(site, gathered(site, *ids(everyone), league=league.id), rounds=1)
    assert night.rules == open_match(site, night.rounds[0].tables[0].id).match.rules == PRESETS["jokers"]

    # Bo goes on in another browser in the middle of the round.
    merging.merge(site, (phone := new_visitor()).id, bo.id)
    assert phone.json(address(night))["table"] == f"/table/{night.rounds[0].tables[0].id}"
    play_round(site, night)
    before = ada.json(address(night))["standings"]
    assert [row["deals"] for row in before] == [2] * 4
    assert len(phone.json("/me/data")["nights"][0]["deals"]) == 2
    won = next(row["rank"] for row in before if row["name"] == "Ada") == 1
    assert re.search(f"Game nights .*Ada {int(won)} ?1 ?1", ada.page(f"/leagues/{league.id}/records").text)

    gone = di.id
    di.post("/me/delete")
    merging.merge(site, ada.id, cem.id)
    assert [row["score"] for row in ada.json(address(night))["standings"]] == [row["score"] for row in before]
    assert gone not in everything(site.redis)
    assert "Di" not in ada.page(f"{address(night)}/rounds/1").text.split()


def test_rooms_and_their_number_are_limited(site, clock, visitor):
    night = gathered(site, *(f"p{number}" for number in range(MOST_PLAYERS)))
    assert "It holds 32 people" in visitor.post(f"{address(night)}/join").text
    room.leave(site, night.id, "p0")
    assert visitor.post(f"{address(night)}/join").status_code == 303
    night = room.start_round(site, night.id, "p1", 1, 6, 4, ())
    assert [table.drawn.count(None) for table in night.rounds[0].tables] == [0] * 8
    for _ in range(room.MOST_NIGHTS - 1):
        clock.advance(minutes=1)
        room.make_night(site, "p1", STANDARD, 1, 2)
    with pytest.raises(Conflict, match="at most 20 game nights"):
        room.make_night(site, "p1", STANDARD, 2, 2)
    assert [visitor.get(path).status_code for path in ("/nights/none", f"{address(night)}/rounds/2")] == [404, 404]
    assert visitor.post("/nights", seating="three").status_code == 400


def test_a_room_s_stream_brings_arrivals_and_then_the_way_to_the_table(site, visitor):
    night = gathered(site, "ada", visitor.id)
    with visitor.get(f"{address(night)}/live") as response:
        turns = (event.decode() for event in response.response if b"event:turn" in event)
        assert "2 / 32" in next(turns)
        room.join(site, night.id, "cem")
        assert "3 / 32" in next(turns)
        # In a context of its own, since the stream's request is still open.
        Context().run(press, visitor, night, "name", name="Bo")
        assert "<bdi>Bo</bdi>" in next(turns)
        table = start(site, night).rounds[0].tables[0]
        assert f'data-go="/table/{table.id}"' in next(turns)
