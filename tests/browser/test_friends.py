import re

from playwright.sync_api import expect

from tests.browser.player import finish_deal, violations


def assert_sound(page):
    """No accessibility fault and no sideways scrolling on the narrowest phone, with everything unfolded."""
    page.evaluate("document.querySelectorAll('main :not(.bids) > details').forEach(details => details.open = true)")
    assert violations(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url


def copied_link(page, button, said="Copied!"):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(said)).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()").split()[-1]


def narrow_phone(new_page):
    return new_page(viewport={"width": 320, "height": 640}, permissions=["clipboard-read", "clipboard-write"])


def test_two_players_go_from_a_shared_link_through_a_league_to_their_comparison(new_page):
    ada, bo = narrow_phone(new_page), narrow_phone(new_page)
    ada.goto("/me")
    ada.get_by_label("Your name on the leaderboard").fill("W" * 40)
    ada.get_by_role("button", name="Save").click()
    ada.goto("/")
    finish_deal(ada, bid=3)
    score = ada.locator(".big-score").inner_text()

    bo.goto(copied_link(ada, "Share"))
    expect(bo.get_by_text(f"Can you beat {score}?")).to_be_visible()
    assert_sound(bo)
    finish_deal(bo, bid=4)
    expect(bo.locator(".duel")).to_contain_text(score)
    assert_sound(bo)

    ada.press(".more summary", "Enter")
    ada.get_by_role("link", name="Start a league").click()
    assert_sound(ada)
    ada.get_by_label("League name").fill("Çay & cards")
    ada.get_by_role("button", name="Create").click()
    bo.goto(copied_link(ada, "Invite friends"))
    assert_sound(bo)
    bo.get_by_label("Your name").fill("Işık")
    bo.get_by_role("button", name="Join").click()
    expect(bo.get_by_role("heading", name="Play together")).to_be_visible()
    assert_sound(bo)

    bo.get_by_role("link", name="W" * 40).click()
    expect(bo.get_by_role("heading", name="You split at the bid")).to_be_visible()
    expect(bo.locator(".two-games tbody tr")).to_have_count(14)
    assert_sound(bo)
    ada.reload()
    expect(ada.get_by_role("link", name="Işık")).to_be_visible()
    ada.get_by_role("link", name="Members and settings").click()
    assert_sound(ada)
    day = re.search(r"\d{4}-\d\d-\d\d", bo.url)[0]
    for path in ("/me", f"/deal/{day}/leaderboard", f"/deal/{day}/leaderboard/week"):
        ada.goto(path)
        assert_sound(ada)


def test_a_recovery_link_carries_a_player_to_another_device_where_they_can_delete_themselves(new_page):
    old, new = narrow_phone(new_page), narrow_phone(new_page)
    old.goto("/me")
    name = old.get_by_role("heading", level=1).locator("bdi").inner_text()
    for step in ("Keep my streak", "Recovery link"):
        old.get_by_role("link", name=step).click()
    old.get_by_role("button", name="Make my recovery link").click()
    expect(old.get_by_role("img", name="QR code")).to_be_visible()
    assert_sound(old)
    new.goto(link := copied_link(old, "Save the link", said="show it to nobody"))
    assert_sound(new)
    new.get_by_role("button", name="Yes, this is me").click()
    expect(new.get_by_role("heading", level=1)).to_contain_text(name)
    new.get_by_role("link", name="Delete your data").click()
    assert_sound(new)
    new.get_by_role("button", name="Yes, delete everything").click()
    expect(new.locator("main")).to_contain_text(re.compile("Your data is (being )?deleted"), timeout=30_000)
    assert old.goto(link).status == 404


def test_without_a_clipboard_the_text_is_shown_selected_and_nothing_claims_a_copy(page):
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.goto("/me/recovery")
    page.get_by_role("button", name="Make my recovery link").click()
    page.get_by_role("button", name="Save the link").click()
    box = page.get_by_role("textbox")
    expect(box).to_be_focused()
    assert "/recover/" in box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    expect(page.get_by_text("Copied!")).to_have_count(0)
