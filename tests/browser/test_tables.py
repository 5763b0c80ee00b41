import time
from dataclasses import replace
from datetime import timedelta

import psutil
import pytest
from playwright.sync_api import expect

from daily.features.matches.store.matches import MATCHES
from daily.site import Site
from daily.storage.connection import connect
from tests.browser.player import BIDS, CARDS, play_quickly, tap, violations
from tests.operations.commands import web_workers

# What the page offers, once the script has shown everything so far.
OFFER = f"""() => {{
  const main = document.querySelector("main:not(.busy)");
  const offers = {{ bid: "{BIDS}", card: "{CARDS}", next: "[action$=next]", end: "[action$=rematch]" }};
  return Object.keys(offers).find((offer) => main?.querySelector(offers[offer])) ?? null;
}}"""
# Aiming a real pointer at each of hundreds of cards would take most of these tests' time.
QUICK_TAP = """(card) => new Promise((done) => {
  document.addEventListener("swapped", () => done(), { once: true });
  card.click();
})"""


def button(page, name):
    return page.get_by_role("button", name=name)


def act(page, offer, bid):
    if offer == "card":
        page.eval_on_selector(CARDS, QUICK_TAP)
    else:
        page.evaluate("document.querySelector('.bids details')?.setAttribute('open', '')")
        tap(page, f"{BIDS}[value='{bid}']" if offer == "bid" else "[action$=next] button")


def next_to_act(pages):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        offers = [(page, page.evaluate(OFFER)) for page in pages]
        if all(offer == "end" for _, offer in offers):
            return None
        if found := [(page, offer) for page, offer in offers if offer not in (None, "end")]:
            return found[0]
        time.sleep(0.03)
    raise AssertionError("nobody can move")


def play(pages, turns, bid=13):
    for _ in range(turns):
        if not (found := next_to_act(pages)):
            break
        act(*found, bid)


def table_json(page):
    return page.request.get(page.url, headers={"Accept": "application/json"}).json()


def gather(new_page, seats, **options):
    """The host and a guest for each seat, at a table that has not started."""
    host = new_page(**options)
    host.goto("/play")
    button(host, "Make a table").click()
    host.wait_for_url("**/table/*")
    pages = [host]
    for seat in seats:
        pages.append(guest := new_page(**options))
        guest.goto(host.url)
        guest.click(f"button[name=seat][value='{seat}']")
        expect(guest.locator("h1")).to_have_text("You’re in")
    return pages


def start(pages):
    expect(pages[0].locator(".lobby-seats .person")).to_have_count(len(pages))
    button(pages[0], "Start the match").first.click()
    for page in pages:
        expect(page.locator("[name=card]")).to_have_count(13)


def make_a_minute_pass(server, page):
    site = Site.bare(connect(server.redis_url))
    table = MATCHES.load(site, page.url.rpartition("/")[2])
    # Not quite a minute, so that it is the stream's own timer that brings the offer.
    assert MATCHES.save(site, replace(table, waiting_since=table.waiting_since - timedelta(seconds=58)))


def test_a_match_against_bots_is_played_to_its_end_and_counted(page):
    page.goto("/play")
    assert violations(page) == []
    page.get_by_label("Easy").check()
    page.get_by_label("Play to").select_option("2d")
    button(page, "Play against bots").click()
    page.wait_for_url("**/table/*")
    play_quickly([page], ".score-sheet", bid=13)
    page.reload()
    expect(page.get_by_role("heading", name="How it scored")).to_be_visible()
    assert violations(page) == []
    tap(page, "[action$=next] button")
    play_quickly([page], "[action$=rematch]", bid=13)
    expect(page.locator("h1")).to_contain_text("They won this time")
    button(page, "Rematch").click()
    page.get_by_role("link", name="Match of 2 deals").click()
    expect(page.get_by_role("link", name="Back to the table")).to_be_visible()
    assert violations(page) == []
    page.goto("/me")
    expect(page.locator(".match-terms")).to_contain_text("Easy 0 of 1")
    assert sorted(page.locator(".match-list .button").all_inner_texts()) == ["Resume", "Review"]


def test_two_people_play_a_match_as_opponents(new_page):
    pages = gather(new_page, [1])
    pages[0].get_by_label("Play to").select_option("1d")
    start(pages)
    play_quickly(pages, "[action$=rematch]", bid=13)
    host, guest = map(table_json, pages)
    assert (host["seat"], guest["seat"], host["deals"]) == (0, 1, guest["deals"])
    assert [("You won!" in page.inner_text("h1")) for page in pages] == [host["winner"] == side for side in (0, 1)]


def test_partners_play_joker_joker_deuce_deuce_with_a_nil_pass(new_page):
    host, guest = pages = gather(new_page, [2])
    host.get_by_label("Joker-Joker-Deuce-Deuce").check()
    host.get_by_text("Customise").click()
    host.locator("[name=bidding]").select_option("whiz")
    expect(host.locator("#refused-options")).to_contain_text("cannot have a minimum bid")
    host.locator("[name=bidding]").select_option("free")
    host.get_by_label("Cards passed on Nil").select_option("2")
    host.get_by_label("Play to").select_option("1d")
    expect(guest.locator("main")).to_contain_text("gives their partner two cards")
    start(pages)
    for _bid in pages:
        bidder, _ = next_to_act(pages)
        act(bidder, "bid", 0 if bidder is host else 5)
    for giver in pages:
        choices = giver.locator("main:not(.busy) [name=pass]")
        expect(choices).to_have_count(13 if giver is host else 15)
        assert giver is host or violations(giver) == []
        for place in (0, -1):
            choices.nth(place).press("Space")
        tap(giver, ".pass-on")
    seen = [table_json(page) for page in pages]
    assert [len(table["gave"]) for table in seen] == [2, 2]
    assert [table["gave"] for table in seen] == [table["received"] for table in reversed(seen)]
    play_quickly(pages, "[action$=rematch]")
    assert {"BJ", "LJ", "2D"} <= set(table_json(host)["plays"])


def test_four_people_miss_nothing_over_a_lost_connection_a_reload_and_new_workers(new_page, server):
    pages = gather(new_page, [1, 2, 3])
    start(pages)
    play(pages, turns=6)
    mover, offer = next_to_act(pages)
    expect(mover).to_have_title("● Your turn · Daily Spades")
    sleeper = pages[pages.index(mover) - 3]
    sleeper.context.set_offline(True)
    for worker in web_workers(psutil.Process(server.process.pid)):
        worker.kill()
    act(mover, offer, 13)
    assert sleeper.evaluate(OFFER) is None
    sleeper.context.set_offline(False)
    expect(sleeper.locator(CARDS).first).to_be_visible(timeout=15_000)
    play(pages, turns=4)
    pages[2].reload()
    play_quickly(pages, ".score-sheet")
    for page in pages:
        expect(button(page, "Next deal")).to_be_visible()
    assert [len(table_json(page)["deals"]) for page in pages] == [1] * 4


def test_an_arrival_keeps_what_the_host_is_typing_and_sees_the_options(new_page):
    (host,) = gather(new_page, [])
    host.get_by_label("Play to").select_option("250")
    host.get_by_label("Your name").fill("İp")
    guest = new_page()
    guest.goto(host.url)
    expect(guest.locator(".match-terms")).to_contain_text("250")
    assert violations(guest) == []
    guest.click("button[name=seat][value='2']")
    expect(host.locator(".lobby-seats .person")).to_have_count(2)
    host.keyboard.type("ek\n")
    expect(guest.locator("#prompt")).to_have_text("Waiting for İpek to start…")
    expect(host.get_by_label("Play to")).to_have_value("250")
    assert violations(host) == []


def test_a_bot_plays_for_someone_who_is_away_while_a_latecomer_watches(new_page, server):
    pages = gather(new_page, [2])
    start(pages)
    watcher = new_page()
    watcher.goto(pages[0].url)
    absent, _ = next_to_act(pages)
    (present,) = set(pages) - {absent}
    make_a_minute_pass(server, present)
    expect(button(present, "Let a bot play for them")).to_be_visible()
    assert violations(present) == []
    button(present, "Let a bot play for them").click()
    play([present], turns=3, bid=3)
    expect(watcher.locator(".last-trick .played")).to_have_count(4)
    expect(watcher.locator("[name=card]")).to_have_count(0)
    assert violations(watcher) == []
    button(absent, "I’m back").click()
    expect(present.locator(".seats")).not_to_contain_text("away")


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
def test_options_and_a_name_are_kept_from_the_first_page_to_the_start(new_page, script):
    host = new_page(java_script_enabled=script)
    host.goto("/play")
    host.get_by_label("Play to").select_option("250")
    button(host, "Make a table").click()
    expect(host.get_by_label("Play to")).to_have_value("250")
    host.get_by_label("Your name").fill("x" * 41)
    button(host, "Start the match").last.click()
    expect(host.get_by_role("alert")).to_be_in_viewport()
    host.get_by_label("Your name").fill("İpek")
    button(host, "Start the match").first.click()
    host.get_by_role("link", name="Match to 250").click()
    expect(host.get_by_label("Your name")).to_have_value("İpek")


def test_a_latecomer_sits_and_the_host_frees_the_seat(new_page):
    (host,) = gather(new_page, [])
    start([host])
    late = new_page()
    late.goto(host.url)
    button(late, "Olive").click()
    expect(late.locator("[name=card]")).to_have_count(13)
    expect(host.locator(".match-news")).to_contain_text("took over from Olive")
    play([late], turns=0 if table_json(host)["legal"] else 1, bid=3)
    expect(host.locator(".bids")).to_be_visible()
    news, bids = (host.locator(part).bounding_box() for part in (".match-news", ".bids"))
    assert news["y"] + news["height"] < bids["y"]
    host.get_by_role("link", name="Match to 500").click()
    host.get_by_text("Free a seat").click()
    assert violations(host) == []
    host.click("[name=who]")
    expect(late.locator(".match-news")).to_contain_text("The host freed your seat.")


def test_without_javascript_the_waiting_page_refreshes_itself(new_page):
    pages = gather(new_page, [1], java_script_enabled=False)
    button(pages[0], "Start the match").first.click()
    pages[1].reload()
    mover, waiter = sorted(pages, key=lambda page: not table_json(page)["legal"])
    mover.click(f"{BIDS}[value='3']")
    expect(waiter.locator(BIDS).first).to_be_visible(timeout=10_000)


def two_at_a_table(new_page):
    """The one whose bid it is, and the other."""
    start(pages := gather(new_page, [2]))
    mover, _ = next_to_act(pages)
    return mover, next(page for page in pages if page is not mover)


def say(page, phrase):
    page.click(".match-talk summary")
    button(page, phrase).click()


def test_talk_leaves_teach_s_advice_on_the_table(new_page):
    mover, friend = two_at_a_table(new_page)
    tap(mover, ".teach")
    advice = mover.inner_text(".advice")
    for speaker, phrase in ((friend, "Good luck!"), (mover, "Thanks!")):
        say(speaker, phrase)
        expect(mover.locator(".match-remark", has_text=phrase)).to_be_visible()
        assert mover.inner_text(".advice") == advice
    tap(mover, ".advised")
    expect(mover.locator(".advice")).to_have_count(0)


@pytest.mark.parametrize("refused", ["say", "teach"])
def test_no_move_waits_behind_a_request_that_met_a_limit(new_page, refused):
    mover, _ = two_at_a_table(new_page)
    mover.route(f"**/{refused}", lambda route: route.fulfill(status=429, headers={"Retry-After": "60"}))
    say(mover, "Hello!") if refused == "say" else mover.click(".teach")
    expect(mover.locator("#connection")).not_to_be_empty()
    tap(mover, f"{BIDS}[value='3']")
    assert table_json(mover)["bids"][table_json(mover)["seat"]] == 3
    expect(mover.locator("#connection")).to_be_empty()
