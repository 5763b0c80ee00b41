import pytest

from tests.browser.player import PHONE, violations

ANSWERED = "/scoring?bid=0&tricks=1&partner_bid=4&partner_tricks=5&bags=8"
REFUSED = "/scoring?bid=x&tricks=1&partner_bid=4&partner_tricks=5"


@pytest.mark.parametrize("path", ["/rules", ANSWERED, REFUSED, "/tactics"])
def test_a_guide_is_accessible(page, path):
    page.goto(path)
    page.evaluate("document.querySelectorAll('main details').forEach(question => question.open = true)")
    assert violations(page) == []


@pytest.mark.parametrize("locale", ["en", "tr"])
def test_the_guides_fit_the_narrowest_phone(new_page, locale):
    page = new_page(locale=locale, viewport={"width": 320, "height": 568})
    spilling = """[...document.querySelectorAll('main > *, .picture, .panel')]
        .filter(box => box.scrollWidth > box.clientWidth).map(box => box.className)"""
    for path in ("/rules", ANSWERED, "/tactics"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate(spilling) == []


@pytest.mark.parametrize("locale", ["en", "tr"])
def test_the_first_screen_holds_a_trick_the_whole_game_and_the_way_in(new_page, locale):
    page = new_page(locale=locale)
    page.goto("/rules")
    assert page.locator(".in-brief .card").count() == 4
    assert page.locator(".in-brief .steps li").count() == 4
    button = page.locator(".in-brief .button.primary").bounding_box()
    assert button["y"] + button["height"] <= PHONE["height"]


def test_the_calculator_works_without_javascript_and_answers_on_the_screen(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/scoring")
    page.get_by_label("Your bid").select_option(label="Nil")
    page.get_by_label("Your tricks").select_option("8")
    page.get_by_role("button", name="Work it out").click()
    assert "only 13 tricks" in page.get_by_role("alert").inner_text()

    page.get_by_label("Your tricks").select_option("0")
    page.get_by_role("button", name="Work it out").click()
    total = page.locator(".answer tfoot td")
    assert total.inner_text() == "+133"
    assert 0 < total.bounding_box()["y"] < PHONE["height"] - 30
