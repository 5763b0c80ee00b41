from playwright.sync_api import expect

from tests import matches
from tests.browser.player import CARDS, table_of, tap, violations


def test_a_card_is_taken_back_by_keyboard_and_the_rest_played_in_one_tap(new_page, clocked_site, site):
    page = new_page(base_url=clocked_site)
    page.goto("/settings")
    player = next(each["value"] for each in page.context.cookies() if each["name"] == "player").split(".")[0]
    page.goto(matches.path(matches.with_the_rest_to_win(site, player, length=1)))
    tap(page, CARDS)
    warning = page.get_by_text("The whole match, finished deals too")
    page.get_by_label("Take back").press("Enter")
    expect(warning).to_be_visible()
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(warning).to_be_hidden()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(CARDS)).to_have_count(13)
    page.get_by_role("button", name="Play the rest").click()
    expect(page.get_by_text("You took a move back")).to_be_visible()
    assert table_of(page)["over"]
