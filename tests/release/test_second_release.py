"""0.2.0/ is a store in which every feature of the second release was used, with what it answered and handed out.

Every later release must open all of it and play on. These tests read it only by pages, JSON and commands.
"""

from pathlib import Path

import pytest

from daily.features.leagues.service.summing import write_down_all
from daily.jobs import Lane
from tests.everything import KEPT
from tests.playing import close, everything
from tests.release.packing import check_that_packing_changes_no_answer
from tests.release.rows import rows
from tests.release.stores import cut_to, handed_out, play_deal_out, send_open_form, unzipped
from tests.working import do_jobs

FOLDER = Path(__file__).with_name("0.2.0")
LINKS, FORMS = handed_out(FOLDER)["links"], handed_out(FOLDER)["forms"]
TODAY = "/deal/2026-12-23"


def lasting(decision):
    """Its reason and goal are worked out afresh, and a blunder's price is checked again. These may improve."""
    afresh = ("why", "goal", "cost", "mark") if decision["mark"] == "blunder" else ("why", "goal")
    return {key: value for key, value in decision.items() if key not in afresh}


def test_every_answer_is_the_one_that_the_release_gave(people, redis):
    assert redis.get("site:format") == b"3"
    for answer in unzipped(FOLDER, "answers"):
        who, path, old = answer["who"], answer["path"], answer["json"]
        if path.endswith("/review"):
            old["decisions"] = list(map(lasting, old["decisions"]))
        new = people[who].json(path)
        if path == "/me/data":  # Outcomes come in the store's own order.
            for export in (old, new):
                export["tables"]["outcomes"].sort(key=lambda outcome: outcome["table"])
        assert cut_to(old, new) == old, (who, path)
    assert [name for name in KEPT if not people["ada"].json("/me/data")[name]] == []


def test_packing_changes_no_answer(site, people, monkeypatch):
    check_that_packing_changes_no_answer(site, people, FOLDER, monkeypatch)


def test_every_page_opens(people):
    pages = ["/me", "/me/devices", "/archive", "/friends", "/reminders", "/puzzles/mistakes", LINKS["friend"]]
    pages += [f"{LINKS['match']}/deal/1", f"{LINKS['last_event']}/1/review", f"{LINKS['weekly']}/members"]
    shown = {("ada", path) for path in pages} | {("gus", LINKS[name]) for name in ("share", "old_share", "invitation")}
    shown |= {(one["who"], one["path"]) for one in unzipped(FOLDER, "answers") if one["who"] in ("ada", "bob")}
    for who, path in sorted(shown):
        assert people[who].get(path, follow_redirects=True).status_code == 200, (who, path)


def test_the_leagues_keep_the_standings_that_they_showed(people, site):
    for _before_and_after_their_days_are_written in range(2):
        for path, shown in unzipped(FOLDER, "standings").items():
            # The reader's own row is now marked for screen readers.
            marked = [row.replace("Işık", "Işık (You)") for row in shown]
            assert rows(people["ada"].get(path).text) == marked, path
        write_down_all(site)


def test_the_league_keeps_its_titles_when_the_champion_s_rival_leaves(people, site, clock):
    people["cem"].post(f"{LINKS['weekly']}/leave")
    close(site, clock, "2026-12-23")
    records = people["ada"].page(f"{LINKS['weekly']}/records").text
    assert all(points in records for points in ("392.5", "358.3", "359.2", "254.2"))
    recap = people["ada"].page(f"{LINKS['weekly']}/2026-12-20/recap").text
    assert all(line in recap for line in ("Işık 359.2", "Eve 349.2", "Most accurate: Eve, 77", "season 1: 李雷"))


@pytest.mark.parametrize(
    ("name", "ranked", "assisted"),
    [("ranked", True, False), ("assisted", False, True), ("overdue", False, False), ("replay", False, False)],
)
def test_an_unfinished_game_is_played_to_its_end(people, name, ranked, assisted):
    player, page = send_open_form(people, FORMS[name])
    table = player.play(page)
    assert (table["ranked"], table["assisted"], table["result"]["rank"] is not None) == (ranked, assisted, ranked)


@pytest.mark.parametrize("name", ["event", "challenge"])
def test_an_entry_goes_on(people, name):
    bob, page = send_open_form(people, FORMS[name])
    first = bob.json(LINKS[name])["scores"]
    assert bob.play(page)["result"]
    assert bob.json(LINKS[name])["scores"][:-1] == first


def test_a_puzzle_goes_on(people):
    bob, page = send_open_form(people, FORMS["puzzle"])
    assert bob.play(page)["rating"] != 1500


@pytest.mark.parametrize(("name", "seated"), [("match", ["ada"]), ("friends", ["cem", "dee"])])
def test_a_match_with_house_rules_goes_on(people, name, seated):
    _, table = send_open_form(people, FORMS[name])
    play_deal_out(table, [people[who] for who in seated])


def test_browsers_stay_signed_in_joined_or_signed_out(people, visitor):
    tags = {who: people[who].json("/me/data")["tag"] for who in ("ada", "eve", "eve's phone")}
    assert tags["eve"] == tags["eve's phone"]
    assert people["signed out"].json("/me/data")["games"] == []
    visitor.submit(visitor.page(LINKS["recovery"]).form(LINKS["recovery"]))
    assert visitor.json("/me/data")["tag"] == tags["ada"]


def test_a_player_is_deleted_from_everything(people, site, redis):
    ada = people["ada"].id
    people["ada"].page("/me"), people["ada"].page(LINKS["weekly"])
    assert people["ada"].post("/me/delete").status_code == 303
    do_jobs(site, Lane.PROMPT)
    assert ada not in everything(redis)
