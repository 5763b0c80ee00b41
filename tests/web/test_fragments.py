import re
from itertools import product, starmap

import pytest

from daily.spades import DECK, Deal
from daily.table.views import shared_turns
from daily.table.views.card_table import Sitter, Table
from daily.web import fragments
from tests.playing import TODAY

TABLE = f"/deal/{TODAY}"


def game_of(visitor):
    """Every page of one line of play, as the script is sent it."""
    pages = [visitor.get(TABLE).text]
    for _ in range(13):
        visitor.play(bid=3, turns=1)
        pages.append(visitor.get(TABLE, headers={"X-Swap": "1"}).text)
    return pages


def test_nothing_drawn_for_one_player_reaches_another_who_makes_the_same_moves(new_visitor):
    def players():
        english, turkish, particular = new_visitor(), new_visitor(Accept_Language="tr"), new_visitor()
        particular.get("/")
        particular.post("/settings", order="falling", tips="off")
        return english, turkish, particular

    def without_own_token(visitor):
        pages, own = game_of(visitor), visitor.page("/settings").form("/zone").fields["token"]
        assert {token for page in pages for token in re.findall(r'name="token" value="(.+?)"', page)} == {own}
        return [page.replace(own, "") for page in pages]

    alone = []
    for visitor in players():
        fragments._drawn.cache_clear()
        shared_turns._drawn.cache_clear()
        alone.append(without_own_token(visitor))
    assert all(len(set(pages)) == 3 for pages in list(zip(*alone, strict=True))[:2])
    assert [without_own_token(visitor) for visitor in players()] == alone
    assert shared_turns._drawn.cache_info().hits >= 13


def test_a_shared_table_is_the_one_that_the_visitor_s_own_page_holds(visitor):
    visitor.play(turns=2)
    seen = set()
    for change in (
        lambda: None,
        lambda: visitor.post("/settings", order="falling"),
        lambda: visitor.post("/settings", tips="off"),
        lambda: visitor.post(f"{TABLE}/teach"),
        lambda: visitor.post("/zone", zone="Pacific/Kiritimati"),
    ):
        change()
        shared = visitor.get(TABLE, headers={"X-Swap": "1"}).text
        assert shared.strip() in visitor.get(TABLE).text
        seen.add(shared)
    assert len(seen) == 5


@pytest.mark.parametrize("personal", ["token_field()", "preferences()", "is_newcomer()", "zone()", "here()"])
def test_a_reused_piece_cannot_reach_the_visitor(app, personal):
    macro = "{% macro piece() %}{{ " + personal + " }}{% endmacro %}"
    with app.test_request_context("/"):
        assert app.jinja_env.from_string(macro + "{{ piece() }}").render()
        with pytest.raises(RuntimeError, match="Working outside of"):
            app.jinja_env.from_string(macro + "{{ piece|reuse }}").render()


def test_a_seat_is_drawn_with_its_own_name(app):
    template = "{% import 'web/cards.html' as cards %}{{ cards.who_took|reuse(name) }}"
    with app.test_request_context("/"):
        ada, bob = (app.jinja_env.from_string(template).render(name=name) for name in ("Ada", "<Bob>"))
    assert ("Ada" in ada, "Ada" in bob, "&lt;Bob&gt;" in bob) == (True, False, True)


def test_a_score_sheet_is_drawn_with_its_own_names_and_language(app):
    deal = Deal.start([DECK[seat::4] for seat in range(4)], dealer=3)
    while not deal.over:
        deal = deal.after(deal.legal[-1])
    template = app.jinja_env.from_string("{% import 'web/score_sheet.html' as own %}{{ own.score_sheet(table) }}")

    def sheet(name, code, watching):
        table = Table(view=deal.view(0), sitters=[Sitter(name)] * 4, action="/", move_number=0, watching=watching)
        with app.test_request_context(f"/?lang={code}"):
            app.preprocess_request()
            return template.render(table=table)

    readers = list(product(("Ada", "Bob"), ("tr", "en"), (False, True)))
    sheets = list(starmap(sheet, readers))
    assert len(set(sheets)) == len(readers)
    assert [("Ada" in each, "Contract" in each) for each in sheets] == [(r[0] == "Ada", r[1] == "en") for r in readers]
