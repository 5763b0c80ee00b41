"""Matches for two and for three, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.player import BIDS, CROWDING, OPEN, play_quickly, table_of, tap, violations

SMALL = {"width": 320, "height": 568}
DRAWS = f"main:not(.busy) button[name=draw]{OPEN}"


def make_table(host, guest, seating):
    """For one deal, with the guest in a seat that will go."""
    host.goto("/play")
    host.get_by_role("button", name="Make a table").click()
    host.wait_for_url("**/table/*")
    guest.goto(host.url)
    guest.click("button[name=seat][value='3']")
    expect(host.locator(".lobby-seats .person")).to_have_count(2)
    host.check("[name=preset][value=suicide]")
    host.check(f"[name=seating][value={seating}]")
    expect(host.locator("[name=preset][value=classic]")).to_be_checked()
    for page in (host, guest):
        expect(page.locator(".lobby-seats .face")).to_have_count({"two": 2, "three": 3}[seating])
    host.check("[name=level][value=easy]")
    host.select_option("[name=target]", "1d")
    host.get_by_role("button", name="Start the match").first.click()
    for page in (host, guest):
        expect(page.locator(".felt")).to_be_visible()


def test_two_people_draw_and_play_a_match(new_page):
    pages = [new_page(viewport=SMALL) for _ in range(2)]
    make_table(*pages, "two")
    first, second = pages if table_of(pages[0])["drawing"] else pages[::-1]
    offered = table_of(first)["drawing"]
    assert violations(first) == []
    for turn in range(2):
        expect(first.locator(DRAWS)).to_have_count(2)
        tap(first, f"{DRAWS}[value=keep]")
        # The keyboard comes back to the draw by itself, at Keep.
        expect(second.locator(f"{DRAWS}[value=keep]")).to_be_focused()
        second.keyboard.press("ArrowLeft")
        second.keyboard.press("Enter")
        expect(second.locator(".discards .chip")).to_have_count(turn + 1)
    assert offered in table_of(first)["hand"]
    play_quickly(pages, "[action$=rematch]", bid=6)
    ended = table_of(first)
    assert (ended["over"], len(ended["deals"][0]["plays"])) == (True, 26)
    expect(second.locator(".match-standing p")).to_have_count(2)


def test_two_people_and_a_bot_play_a_match_for_three(new_page):
    pages = [new_page(viewport=SMALL) for _ in range(2)]
    make_table(*pages, "three")
    expect(pages[0].locator(".hand button")).to_have_count(17)
    assert pages[0].evaluate(CROWDING) == []
    for page in sorted(pages, key=lambda page: not table_of(page)["legal"]):
        expect(page.locator(BIDS)).to_have_count(18)
        tap(page, f"{BIDS}[value='5']")
    # The script must sweep a trick away after its third card.
    pages[1].evaluate("""new MutationObserver(() => {
        window.most = Math.max(window.most ?? 0, document.querySelectorAll(".middle .played").length);
    }).observe(document.body, { childList: true, subtree: true })""")
    play_quickly(pages, "[action$=rematch]")
    assert (len(table_of(pages[0])["deals"][0]["plays"]), pages[1].evaluate("window.most")) == (51, 3)
    assert pages[0].evaluate(CROWDING) == []
