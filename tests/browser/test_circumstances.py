"""An old Safari, the home-screen app, no JavaScript, a tab left overnight and a site that is busy."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import BIDS, finish_deal, play_deal, tap, touch

SAFARI_15 = """
    delete window.reportError;
    delete AbortSignal.timeout;
    delete HTMLFormElement.prototype.requestSubmit;
    delete SubmitEvent.prototype.submitter;
    delete HTMLDialogElement.prototype.showModal;
    delete HTMLDialogElement.prototype.close;
    delete Array.prototype.at;
"""


def test_safari_15_plays_and_shares(page):
    def misspell(route):
        styles = route.fetch().text()
        route.fulfill(content_type="text/css", body=re.sub(r"dvh|scripting|:has|:focus-visible", r"\g<0>x", styles))

    page.add_init_script(SAFARI_15)
    page.route("**/site.css", misspell)
    page.goto("/")
    assert page.locator(".hand .card").first.bounding_box()["width"] >= 56
    hand = page.locator(".hand").bounding_box()
    assert hand["y"] + hand["height"] == pytest.approx(page.viewport_size["height"], abs=1)
    tap(page, ".dismiss")
    expect(page.locator(".tip")).to_have_count(0)
    for step in (".teach", "[data-cancel]"):
        tap(page, step)
    finish_deal(page)
    expect(page.locator("[data-share]")).to_be_visible()


def test_the_home_screen_app_hands_a_download_to_the_share_sheet(page):
    page.add_init_script("""
        navigator.standalone = true;
        let tries = 0;
        navigator.share = async ({ files: [file] }) => {
            if (!tries++) throw new DOMException("", "NotAllowedError");
            window.saved = [file.name, typeof JSON.parse(await file.text())];
        };
    """)
    page.goto("/me")
    link = page.get_by_role("link", name="Download your data")
    link.click()
    expect(page.locator("#connection")).to_have_text("Tap the link again to save the file.")
    link.click()
    assert page.wait_for_function("() => window.saved").json_value() == ["daily-spades.json", "object"]
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_settings_say_which_need_javascript_where_it_is_off(new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto("/settings")
    expect(page.locator("noscript .error")).to_be_visible(visible=not scripts)


def look_again(page, today):
    page.route("**/zone", lambda route: route.fulfill(json={"today": today}))
    with page.expect_response("**/zone"):
        page.evaluate("window.stale = true; document.dispatchEvent(new Event('visibilitychange'))")


def test_a_tab_left_unplayed_overnight_turns_to_the_new_deal(page):
    page.goto("/")
    tap(page, ".dismiss")
    look_again(page, page.get_attribute("main", "data-today"))
    assert page.evaluate("window.stale")
    with page.expect_navigation():
        look_again(page, "2099-01-01")


def test_a_result_left_overnight_turns_to_the_new_deal_but_a_game_under_way_stays(page):
    page.goto("/")
    play_deal(page, cards=0)
    assert page.get_attribute("main", "data-today") is None
    for _ in range(13):
        tap(page, ".hand button:not(.faded)")
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 25 * 3600 * 1000 }")
    with page.expect_navigation():
        look_again(page, "2099-01-01")


def test_a_busy_site_is_described_in_its_own_words(page):
    page.goto("/")
    body = '<main class="sheet problem"><h1>Busy</h1><p>The site is busy.</p></main>'
    page.route("**/deal/*", lambda route: route.fulfill(status=503, content_type="text/html", body=body))
    touch(page, BIDS)
    expect(page.locator("#connection")).to_have_text("The site is busy.")
    page.unroute_all(behavior="wait")
    expect(page.locator(".hand.choosing")).to_be_visible(timeout=15_000)
