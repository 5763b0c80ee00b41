import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.web.links import tidied

ENDINGS = [".", ")", ",", "!", "/", " ", ").", "…", "’s", ">", "*", "\u200e", "\u00a0", ".Come", " see you", "🙂", "/."]


@pytest.fixture
def links(visitor):
    visitor.play()
    visitor.post("/me/recovery")
    league = visitor.post("/leagues", name="Office").location
    pages = "".join(visitor.get(path).text for path in (league, "/", "/me/recovery"))
    with_tokens = [re.search(rf"/{kind}/\w+", pages)[0] for kind in ("join", "s/25", "recover")]
    return [*with_tokens, visitor.post("/table").location, visitor.get("/puzzles").location]


def test_a_link_works_with_whatever_a_sentence_left_on_it(links, new_visitor):
    friend = new_visitor()
    for link in links:
        assert friend.get(link).status_code == 200
        assert {friend.get(quote(link + ending)).location for ending in ENDINGS} == {link}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/TABLE/BSMPYHGBT2ET", "/table/bsmpyhgbt2et"),
        ("/Join/AbC.", "/join/AbC"),
        ("/s/25/AbC!?preview=tr", "/s/25/AbC?preview=tr"),
        ("/s/25/AbC.png)", "/s/25/AbC.png"),
        ("/leagues/AbC/2026-12-25,", "/leagues/AbC/2026-12-25"),
        ("/deal/2026-12-25/leaderboard/", "/deal/2026-12-25/leaderboard"),
        ("/rules.", "/rules"),
        ("/).", "/"),
        ("/elsewhere.example/", None),
        ("/%2Felsewhere.example.", None),
    ],
)
def test_other_slips_are_mended_only_towards_a_page_of_this_site(visitor, typed, meant):
    assert visitor.get(typed).location == meant


@given(st.sampled_from(["", "table/", "s/1/", "join/a"]), st.text("aZ9/.-) ğ\u200b", max_size=12))
def test_a_tidied_link_stays_as_it_is(start, rest):
    once = tidied(f"/{start}{rest}")
    assert tidied(once) == once
