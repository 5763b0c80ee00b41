"""Matches for two, three, and four without partners."""

import re

import pytest

from daily.deals.match_options import Options
from daily.features.leagues.service import leagues, tables
from daily.features.matches.service import seating
from daily.features.matches.service.history import wins
from daily.features.matches.service.records import open_match
from daily.features.players.service.players import players_of
from daily.jobs import Lane
from daily.spades import PRESETS, SEATINGS, Rules, Seat, codes
from tests import matches
from tests.matches import friends, path
from tests.working import do_jobs

PARTNERSHIP = re.compile(r".{,40}\b(?:partner|[Ss]ides?|Us|Them)\b.{,20}")


def opened(site, address):
    return open_match(site, address.rpartition("/")[2])


@pytest.mark.parametrize("preset", ["three", "two", "koz-maca"])
def test_a_match_against_bots_is_whole_and_never_speaks_of_partners(site, visitor, preset):
    address = visitor.post("/play", preset=preset, deals=1, level="easy").location
    table, seats, seen = opened(site, address), SEATINGS[PRESETS[preset].seating], []
    first = visitor.json(f"{address}/teach")
    assert first["advice"]["move"] in first["legal"]
    assert [len(first[each]) for each in ("bids", "scores", "bags")] == [seats.size] * 3
    coached = [visitor.page(f"{address}/teach")]
    while not table.match.over:
        seen.append(visitor.page(address))
        table = matches.move(site, table)
    seen += [visitor.page(address + page) for page in ("", "/scores", "/help", "/tricks")]
    coached += [visitor.page(f"{address}/deal/1{step}") for step in ("", "?trick=0", f"?trick={seats.tricks}")]
    assert [found for page in seen for found in PARTNERSHIP.findall(page.text)] == []
    assert [page.text for page in coached if "partner" in page.text] == []
    assert visitor.get(f"{address}/deal/1?trick={seats.tricks + 1}").status_code == 404
    assert len(visitor.json(f"{address}/deal/1")["decisions"]) == seats.tricks + 1

    ended, points = visitor.json(address), list(table.match.scores)
    (deal,) = ended["deals"]
    assert (deal["points"], [len(hand) for hand in deal["hands"]]) == (points, [seats.tricks] * seats.size)
    assert ended["winner"] == (points.index(max(points)) if points.count(max(points)) == 1 else None)
    assert wins(site, visitor.id)["easy"].won == (ended["winner"] == 0)
    (exported,) = visitor.json("/me/data")["tables"]["tables"][0]["deals"]
    assert exported["bids_by"] == ["you", *["bot"] * (seats.size - 1)]
    assert (exported["plays_by"].count("you"), len(exported["plays_by"])) == (seats.tricks, seats.plays)
    do_jobs(site, Lane.LATER)
    for page in ("/me", "/puzzles/themes", f"{address}?lang=tr"):
        visitor.page(page)
    assert opened(site, visitor.post(f"{address}/rematch").location).options == table.options


@pytest.mark.parametrize(
    ("before", "chosen", "rules"),
    [
        ({}, {"seating": "three"}, PRESETS["three"]),
        ({}, {"preset": "koz-maca"}, PRESETS["koz-maca"]),
        ({}, {"seating": "two", "preset": "jokers"}, Rules(seating="two", deck="jokers")),
        ({}, {"must_beat": "on"}, Rules(must_beat=True)),
        ({"seating": "two"}, {"preset": "whiz"}, Rules(seating="two", bidding="whiz")),
        ({"seating": "two"}, {"seating": "partners"}, Rules()),
        ({"preset": "koz-maca"}, {"preset": "classic", "seating": "partners"}, Rules()),
    ],
)
def test_the_players_and_the_rules_are_chosen_apart_without_the_script(site, visitor, before, chosen, rules):
    visitor.post("/play", level="easy", **before)
    assert opened(site, visitor.submit(visitor.page("/play").form("preset"), **chosen).location).match.rules == rules


def test_two_people_draw_in_turn_and_see_only_their_own_cards(site, ann, bo, visitor):
    table = friends(site, ann.id, bo.id, rules=PRESETS["two"])
    address, piles = path(table), [codes(pile) for pile in table.match.deals[0].hands]
    for turn in range(26):
        seat = opened(site, address).turn
        mover, other = (ann, bo) if seat is Seat.SOUTH else (bo, ann)
        form, choice = mover.page(address).form("draw"), "keep" if turn % 3 else "discard"
        offered, under = piles[seat][turn // 2 * 2 :][:2]
        assert (mover.json(address)["drawing"], other.json(address)["drawing"]) == (offered, None)
        if turn in (0, 13):
            assert (
                other.page(address).form("draw").buttons,
                other.submit(other.page(address).form("draw"), draw="keep").status_code,
            ) == ([], 409)
            assert mover.submit(form, bid="3").status_code == mover.submit(form, draw="both").status_code == 400
            for outsider in (other, visitor):
                shown = outsider.get(address).text + str(outsider.json(address)).replace("'", '"')
                names = [
                    f'aria-label="{spoken}"'
                    for spoken in re.findall('class="lone-card[^>]*label="(.*?)"', mover.get(address).text)
                ]
                assert names
                assert [each for each in (*names, *(f'"{code}"' for code in piles[seat])) if each in shown] == []
        for _tap in range(2):
            assert mover.submit(form, draw=choice).status_code == 303
        seen = mover.json(address)
        kept, discarded = (offered, under) if choice == "keep" else (under, offered)
        assert (kept in seen["hand"], seen["discarded"][-1], len(seen["hand"])) == (True, discarded, turn // 2 + 1)
    assert other.page(address).form("bid").buttons == [("bid", str(bid)) for bid in range(14)]


def test_a_lobby_has_as_many_seats_as_players_and_loses_nobody_when_that_changes(site, ann, bo, cy):
    table = friends(site, ann.id, None, cy.id, bo.id, start=False)
    address, choose = path(table), lambda seats: matches.press(ann, path(table), "seating", seating=seats)
    refused = choose("two")
    assert (refused.status_code, "Free a seat" in refused.text, opened(site, address).started) == (409, True, False)
    ann.post(f"{address}/options", seating="three")
    assert opened(site, address).players == (ann.id, bo.id, cy.id, None)
    assert "Everyone is here" in ann.page(address).text
    cy.post(f"{address}/leave")
    assert cy.page(address).form("seat").buttons == [("seat", "2")]
    assert cy.post(f"{address}/sit", seat=3).status_code == 409
    choose("three")
    assert len(ann.json(address)["hand"]) == 17
    assert cy.page(address).form("seat").buttons == [("seat", "2")]


def test_either_of_two_may_deal_first(site):
    made = (seating.make_match(site, "ann", Options(), with_friends=True) for _ in range(60))
    dealers = [
        seating.set_options(site, table.id, "ann", Options(rules=PRESETS["two"])).match.first_dealer for table in made
    ]
    assert 20 <= dealers.count(Seat.SOUTH) <= 40


def test_a_shared_lead_is_a_draw_only_for_those_who_share_it(site, ann, bo, cy):
    league = leagues.create(site, ann.id, "Three")
    for member in (bo, cy):
        leagues.join(site, member.id, leagues.invitation_code(league))
    options = Options(rules=PRESETS["three"], length=1)
    # Ann holds every spade, so all three fail: she her Nil, and the others a bid of 5.
    deck = options.rules.cards
    table = seating.make_match(
        site, ann.id, options, with_friends=True, league=league.id, cards=[(deck[34:], deck[:17], deck[17:34])]
    )
    for seat, player in ((Seat.WEST, bo), (Seat.NORTH, cy)):
        seating.sit(site, table.id, player.id, seat)
    table = seating.set_options(site, table.id, ann.id, options, start=True)
    while table.match.deals[0].bidding:
        table = matches.move(site, table, 0 if table.turn is Seat.SOUTH else 5)
    table = matches.until(site, table, lambda table: table.match.over)
    assert table.match.scores[0] < table.match.scores[1] == table.match.scores[2]
    assert ["It is a draw" in each.page(path(table)).text for each in (ann, bo, cy)] == [False, True, True]
    assert [each.json("/me/data")["tables"]["outcomes"][0]["drawn"] for each in (ann, bo, cy)] == [False, True, True]
    rows, _ = tables.records(site, league, players_of(site, [ann.id, bo.id, cy.id]))
    assert {row.players[0].id: row[1:] for row in rows} == {ann.id: (0, 0, 1), bo.id: (0, 1, 0), cy.id: (0, 1, 0)}
    assert len(rows) == 3
