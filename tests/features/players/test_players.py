import re

import pytest

from daily.features.players.service.players import Player, rename
from tests.playing import TODAY, post_scores
from tests.visitor import Page

BOARD = "/deal/2026-12-25/leaderboard"


@pytest.mark.parametrize(
    "name", ["Işık", "İpek", "José", "Jose\u0301", "李雷", "O'Brien", "<b>x</b>", "{0}", "👩‍👩‍👧" * 40]
)
def test_a_name_is_shown_as_typed_as_text(site, visitor, name):
    post_scores(site, TODAY, **{visitor.id: 1})
    visitor.rename(name)
    assert visitor.json(BOARD)["entries"][0]["name"] == name
    assert name in visitor.page(BOARD).text
    assert visitor.page("/me").form("name").fields["name"] == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("   ", "one visible character"),
        ("\u200b", "one visible character"),
        ("\u3164", "one visible character"),
        ("a\x00b", "control or text-direction"),
        ("a\u202eb", "control or text-direction"),
        pytest.param("x" * 10_000, "at most 40 characters", id="10,000 letters"),
        pytest.param("x" + "\u0301" * 30, "too many marks", id="30 accents"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason_and_the_old_one_stays(visitor, name, reason):
    visitor.rename("Ada")
    response = visitor.rename(name)
    assert (response.status_code, reason in response.text) == (400, True)
    assert visitor.page("/me").form("name").fields["name"] == "Ada"


def test_two_players_with_one_name_can_be_told_apart(site, visitor, new_visitor):
    for namesake in (visitor, other := new_visitor()):
        namesake.rename("Ada")
        post_scores(site, TODAY, **{namesake.id: 1})
    shown = set(re.findall(r"Ada #(\w+)", visitor.page(BOARD).text))
    assert shown == {Player(visitor.id).tag, Player(other.id).tag}
    assert len(shown) == 2


def test_a_name_is_confirmed_where_it_was_typed_or_refused_at_the_top_of_a_page(visitor):
    visitor.play()
    form = visitor.page("/").form("name")
    saved = visitor.submit(form, name="Ada\t").location
    assert saved == "/deal/2026-12-25?saved=1#saved"
    assert "The name is saved." in visitor.page(saved).text
    refused = Page(visitor.submit(form, name=" ").text)
    assert "Your name was not saved" in refused.text
    assert visitor.submit(refused.form("name"), name="Bo").location == saved


def test_a_tag_is_shown_only_where_two_names_read_alike(site, visitor):
    names = {"one": "Ada", "two": "\u0410DA", "three": "Bo"}
    for player, name in names.items():
        rename(site, player, name)
    post_scores(site, TODAY, **dict.fromkeys(names, 0))
    text = visitor.page(f"/deal/{TODAY}/leaderboard").text
    assert [f"#{Player(player).tag}" in text for player in names] == [True, True, False]
