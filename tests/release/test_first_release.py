"""0.1.0/ is a store that the first release wrote, what it answered, and what it had handed out to six browsers.

Every later release must open all of it and play on. These tests read it only by pages, JSON and commands.
"""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from daily.cli import main
from daily.features.leagues.service.summing import write_down_all
from daily.jobs import Lane
from daily.site import Site
from tests.events import store_plain_events
from tests.everything import AUTH, KEPT, P256DH, PUSH_SERVICE
from tests.playing import close
from tests.release.packing import check_that_packing_changes_no_answer
from tests.release.stores import cut_to, handed_out, play_deal_out, send_open_form, unzipped
from tests.working import do_jobs

FOLDER = Path(__file__).with_name("0.1.0")
HANDED_OUT = handed_out(FOLDER)
LINKS, FORMS = HANDED_OUT["links"], HANDED_OUT["forms"]
CLOSED, TODAY = "/deal/2026-12-20", "/deal/2026-12-22"


def test_opening_it_changes_only_the_format_s_number(clock, redis, redis_url, settings):
    before = {key: redis.dump(key) for key in redis.scan_iter()}
    assert redis.get("site:format") == b"1"
    Site.open(redis_url, settings, clock)
    assert [key for key, held in before.items() if redis.dump(key) != held] == [b"site:format"]
    assert redis.get("site:format") == b"3"


def test_every_answer_is_the_one_that_the_release_gave(people):
    for answer in unzipped(FOLDER, "answers"):
        who, path, old = answer["who"], answer["path"], answer["json"]
        assert cut_to(old, people[who].json(path)) == old, (who, path)


def test_packing_changes_no_answer(site, people, monkeypatch):
    check_that_packing_changes_no_answer(site, people, FOLDER, monkeypatch)


def test_every_page_opens(people):
    pages = ["/me", "/leagues", "/play", "/archive", f"{CLOSED}/fairness", f"{CLOSED}/best", f"{CLOSED}/versus/par"]
    pages += [f"{TODAY}/review", LINKS["league"], f"{LINKS['league']}/members", f"{LINKS['match']}/deal/1"]
    shown = {("ada", path) for path in pages} | {("bob", f"{LINKS['finished_match']}/scores")}
    shown |= {
        (one["who"], one["path"]) for one in unzipped(FOLDER, "answers") if not one["path"].endswith(("data", ".json"))
    }
    for who, path in sorted(shown):
        assert people[who].get(path, follow_redirects=True).status_code == 200, (who, path)


@pytest.mark.parametrize(
    ("name", "ranked", "assisted"),
    [
        ("ranked", True, False),
        ("assisted", False, True),
        ("overdue", False, False),
        ("practice", False, False),
        ("replay", False, False),
    ],
)
def test_an_unfinished_game_is_played_to_its_end(people, name, ranked, assisted):
    player, page = send_open_form(people, FORMS[name])
    table = player.play(page)
    assert (table["ranked"], table["assisted"], table["result"]["rank"] is not None) == (ranked, assisted, ranked)
    assert player.json(f"{TODAY}/leaderboard")["players"] == 2 + ranked


def test_the_open_date_closes_into_the_stored_totals(people, site, clock):
    def totals(span):
        return {entry["tag"]: entry["score"] for entry in people["ada"].json(f"{TODAY}/leaderboard/{span}")["entries"]}

    before = {span: totals(span) for span in ("week", "month")}
    winner = people["ada"].json(f"{TODAY}/leaderboard")["entries"][0]["tag"]
    close(site, clock, "2026-12-22")
    for span, old in before.items():
        assert totals(span) == old | {winner: old[winner] + 100}


def test_a_match_against_bots_goes_on(people):
    ada, match = send_open_form(people, FORMS["match"])
    play_deal_out(match, [ada])


def test_a_friends_table_goes_on(people):
    _, table = send_open_form(people, FORMS["friends"])
    play_deal_out(table, [people[who] for who in ("ada", "bob", "cem")])


def test_the_lobby_takes_a_friend_and_starts(people):
    lobby, seated = LINKS["lobby"], [people[who] for who in ("cem", "eve", "dee")]
    assert people["dee"].post(f"{lobby}/sit", seat=1).status_code == 303
    assert people["cem"].post(f"{lobby}/start", level="easy", target="250").status_code == 303
    assert [player.json(lobby)["seat"] for player in seated] == [0, 2, 1]
    play_deal_out(lobby, seated)


def test_a_finished_match_has_a_rematch(people):
    bob, over = people["bob"], LINKS["finished_match"]
    again = bob.post(f"{over}/rematch").location
    assert again != over
    assert (bob.json(again)["target"], bob.json(again)["deals"]) == (250, [])


def test_the_league_keeps_its_winner_its_invitation_and_its_removed_member_out(people, visitor, site):
    pages = [f"{LINKS['league']}{page}" for page in ("", "/2026-12-20?by=week", "/records", "/recap")]
    before = [people["bob"].page(page).text for page in pages]
    write_down_all(site)
    assert [people["bob"].page(page).text for page in pages] == before
    league = people["bob"].page(f"{LINKS['league']}/records").text
    assert "Office ♠" in league
    assert all(fact in league.partition("Winners of the week")[2] for fact in ("Işık", "225.0"))
    assert people["eve"].post(LINKS["invitation"]).status_code == 403
    assert visitor.post(LINKS["invitation"], name="Newcomer").status_code == 303
    assert "Newcomer" in people["ada"].page(f"{LINKS['league']}/members").text


def test_a_hidden_name_stays_hidden(people):
    assert "Rude Name" not in people["ada"].page(f"{TODAY}/leaderboard").text
    assert people["dee"].rename("Ruder").status_code == 403


@pytest.mark.parametrize(("link", "sharer"), [("share", "Işık"), ("old_share", "李雷"), ("assisted_share", "Cem")])
def test_a_share_link_leads_to_its_challenge(visitor, link, sharer):
    assert sharer in visitor.page(LINKS[link]).text
    assert visitor.get(f"{LINKS[link]}.png").mimetype == "image/png"


def test_a_mistyped_share_link_leads_to_no_challenge(visitor):
    start, _, token = LINKS["share"].rpartition("/")
    mistyped = [
        token[:place] + ("1" if digit == "0" else "0") + token[place + 1 :] for place, digit in enumerate(token)
    ]
    assert {visitor.get(f"{start}/{other}").location for other in mistyped} == {TODAY}


def test_a_friend_who_shares_the_same_game_again_shows_once(people, visitor):
    again = re.search(r"/s/22/\w+", people["ada"].get(TODAY).text)[0]
    assert again != LINKS["share"]
    once = visitor.page(LINKS["share"]).text.count("Işık")
    assert visitor.page(again).text.count("Işık") == once > 0
    visitor.play(TODAY)
    assert sum(link.rpartition("/")[2] in visitor.get(TODAY).text for link in (again, LINKS["share"])) == 1


def test_the_other_cookies_keep_their_meaning(people, clock):
    people["bob"].play(TODAY)
    assert LINKS["share"].rpartition("/")[2] in people["bob"].get(TODAY).text
    assert 'lang="tr"' in people["fay"].get("/rules").text
    clock.set("2026-12-21 22:00")
    assert [people[who].json("/")["date"] for who in ("ada", "fay")] == ["2026-12-21", "2026-12-22"]


def test_the_recovery_link_brings_the_record_to_a_new_browser(people, visitor):
    assert visitor.submit(visitor.page(LINKS["recovery"]).form(LINKS["recovery"])).status_code == 303
    people["ada"].get("/me")
    assert visitor.json("/me/data") == people["ada"].json("/me/data")


def test_a_player_is_deleted_from_everything(people, redis):
    ada = people["ada"].id
    assert people["ada"].post("/me/delete").status_code == 303
    assert not [key for key in redis.scan_iter() if ada.encode() in key + redis.dump(key)]
    assert people["bob"].get(LINKS["recovery"]).status_code == 404


def test_the_half_done_proof_goes_on_and_a_stored_game_verifies(people, redis, redis_url, tmp_path):
    def daily(*arguments):
        result = CliRunner().invoke(main, arguments, env={"REDIS_URL": redis_url}, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    before, work = people["ada"].json(TODAY)["result"], int(redis.hget("solution:{2026-12-22}", "work"))
    after = json.loads(daily("prepare", "--date", "2026-12-22", "--json", "--seconds", "0.001"))
    assert int(redis.hget("solution:{2026-12-22}", "work")) > work
    assert after["par"] == before["par"] <= before["best"] <= after["best"]
    released = next(one["json"] for one in unzipped(FOLDER, "answers") if one["path"].endswith("game.json"))
    (tmp_path / "game.json").write_text(json.dumps(released))
    daily("verify", str(tmp_path / "game.json"))


def test_every_later_feature_works_for_the_release_s_players(people, site):
    ada, bob, league = people["ada"], people["bob"], LINKS["league"]
    ada.page(f"{CLOSED}/review")
    puzzle = ada.get("/puzzles").location
    assert ada.play(puzzle)["rating"] != 1500
    ada.page("/me")
    do_jobs(site, Lane.AHEAD, Lane.LATER)
    store_plain_events(site.redis, site.now(), deals=1)
    for table in (ada.json("/events")["events"][0]["table"], f"{ada.post('/challenges', deals=3).location}/1"):
        assert ada.play(table)["result"]
    assert ada.post(f"{league}/seasons", season="2", scoring="members").status_code == 303
    assert ada.post(f"{league}/rules", preset="jokers").status_code == 303
    assert bob.json(bob.post(f"{league}/table").location)["started"] is False
    assert "Işık" in bob.page(f"{league}/recap").text
    browser = {"endpoint": f"https://{PUSH_SERVICE}/x", "p256dh": P256DH, "auth": AUTH}
    assert ada.post("/reminders", **browser, hour=9, **{"for": "deal"}).status_code == 303
    exported = ada.json("/me/data")
    assert [name for name in KEPT if not exported[name]] == ["passkeys"]

    ada.post("/me/code")
    code = re.search(r"\b\w{4}-\w{4}\b", ada.page("/me/keep").text)[0]
    bob.submit(bob.page(bob.post("/recover", link=code).location).form("join"), join="1")
    assert bob.json("/me/data")["tag"] == exported["tag"]
    assert {game["date"] for game in bob.json("/me/data")["games"]} >= {game["date"] for game in exported["games"]}
    bob.post("/me/devices", device="others")
    assert ada.json("/me/data")["games"] == []
