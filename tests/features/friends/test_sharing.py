import html
import io
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from PIL import Image

from daily.features.accounts.service import data as accounts
from daily.features.friends.service import share_image
from daily.features.friends.service import shared_games as sharing
from daily.features.players.service import players
from daily.features.review import store
from daily.features.review.values import Accuracy
from daily.jobs import Lane
from daily.storage.connection import keys_like
from tests.playing import TODAY, everything, finish, post_scores, set_par
from tests.working import do_jobs

BOT_VERSION = 1
DEAL = "/deal/2026-12-25"


def shared(visitor, path=DEAL):
    """The lines that the Share button sends, and the path of its link."""
    *lines, link = html.unescape(re.search(r"(?s)<textarea.*?>(.*?)</", visitor.get(path).text)[1]).split("\n")
    return lines, link.removeprefix("http://localhost")


def preview(response):
    return {name: html.unescape(text) for name, text in re.findall(r'"og:([\w:]+)" content="(.*?)"', response.text)}


@pytest.fixture
def link(site, visitor):
    visitor.rename("<b>Işık</b>")
    finish(site, visitor.id)
    return shared(visitor)[1]


def test_the_text_has_the_number_marks_score_accuracy_and_streak_and_nothing_else(site, visitor):
    post_scores(site, TODAY - timedelta(1), **{visitor.id: 0})
    finish(site, visitor.id)
    assert shared(visitor)[0] == ["♠️ Daily Spades #25", "−77", "🔥 2-day streak"]
    store.keep(site, visitor.id, TODAY, Accuracy.from_words(b"61 sggmgggggbgggg"))
    lines = ["♠️ Daily Spades #25", "🟡🟩🟩🔶🟩🟩🟩🟩🟩❌🟩🟩🟩🟩", "−77 · Accuracy 61", "🔥 2-day streak"]
    assert shared(visitor)[0] == lines


def test_the_image_shows_the_marks_by_shape_once_they_are_known(site, visitor, link):
    assert "max-age=60" in visitor.get(f"{link}.png").headers["Cache-Control"]
    store.keep(site, visitor.id, TODAY, Accuracy.from_words(b"61 gsmbgggggggggg"))
    picture = (
        Image.open(io.BytesIO(visitor.get(f"{link}.png").data)).convert("L").point(lambda grey: 255 * (grey > 125))
    )
    areas = [picture.crop((80 + 42 * place, 386, 117 + 42 * place, 423)).histogram()[255] // 20 for place in range(14)]
    assert len(set(areas[:4])) == 4
    assert set(areas[4:]) == {areas[0]}


def test_an_assisted_or_practice_game_says_so(site, visitor):
    finish(site, visitor.id, assisted=True)
    assert shared(visitor)[0][2:] == ["💡 Played with Teach", "🔥 1-day streak"]
    finish(site, visitor.id, TODAY - timedelta(2))
    assert shared(visitor, "/deal/2026-12-23")[0][2:] == ["🎯 Played for practice"]


def test_a_friend_on_another_date_gets_the_challenge_the_same_deal_and_then_the_comparison(link, clock, new_visitor):
    clock.set("2026-12-26 03:00")
    friend = new_visitor()
    assert friend.json("/")["number"] == 26
    table = friend.page(link)
    assert "<b>Işık</b> Can you beat −77?" in table.text
    assert table.form("bid").action == DEAL
    assert "Can you beat −77?" in friend.page(DEAL).text
    assert "Can you beat" not in friend.page("/").text
    assert friend.play(DEAL, bid=4)["ranked"]
    assert "You won by 5 · You split at the bid" in friend.page(DEAL).text
    assert "You split at the bid" in friend.page(link).text


def test_a_crawler_gets_a_preview_and_an_image_and_stores_nothing(site, link, new_visitor):
    set_par(site, finish(site, "par", bid=5))
    before = everything(site.redis)
    response = new_visitor().get(link)
    tags = preview(response)
    assert tags["title"] == "Daily Spades #25: can you beat −77?"
    assert tags["url"] == f"http://localhost{link}"
    assert "+26" not in response.text
    picture = new_visitor().get(tags["image"])
    assert Image.open(io.BytesIO(picture.data)).size == (1200, 630)
    assert len(picture.data) < 300_000, "some chat apps drop a larger image"
    assert "Set-Cookie" not in picture.headers
    for drawn in list(keys_like(site.redis, "jobs:answer*")):
        assert 0 < site.redis.ttl(drawn) <= 60
        site.redis.delete(drawn)
    assert everything(site.redis) == before


def test_a_turkish_player_s_link_unfurls_in_turkish_and_opens_in_the_friend_s_language(link, visitor, new_visitor):
    visitor.get("/?lang=tr")
    lines, turkish = shared(visitor)
    assert lines[-1] == "🔥 1 günlük seri"
    friend = new_visitor()
    tags = preview(friend.get(turkish))
    assert tags["title"] == "Daily Spades #25: −77 skorunu geçebilir misin?"
    assert friend.get(tags["image"]).data != friend.get(preview(friend.get(link))["image"]).data
    assert "Can you beat −77?" in friend.page(turkish).text


def test_a_link_gives_neither_the_sharer_s_identity_nor_their_other_days(site, link, visitor, new_visitor):
    finish(site, visitor.id, TODAY - timedelta(1))
    friend, token = new_visitor(), link.rpartition("/")[2]
    assert visitor.id not in link + friend.get(link).text
    assert friend.id != visitor.id
    assert friend.get(f"/recover/{token}").status_code == 404
    assert friend.get(f"/s/24/{token}.png").status_code == 404


def test_a_link_outlives_the_secret_key(site, link, visitor):
    challenge = sharing.shared_game(replace(site, secret_key="another"), TODAY, link.rpartition("/")[2])
    assert challenge.sharer.id == visitor.id


def test_a_broken_own_or_deleted_link_still_leads_to_its_deal(site, link, visitor, new_visitor):
    assert visitor.get(link).location == DEAL
    assert new_visitor().get(link[:-3]).location == DEAL
    accounts.delete(site, visitor.id)
    assert new_visitor().get(link).location == DEAL
    assert [new_visitor().get(f"/s/{deal}/abc").status_code for deal in (0, 27, 10**30)] == [404] * 3


def test_a_damaged_cookie_of_challenges_is_ignored(visitor):
    visitor.client.set_cookie("challenges", "25-.25-ğ..25-zzzz.x")
    assert "Can you beat" not in visitor.page("/").text


def test_a_hidden_name_is_gone_from_a_challenge_and_cannot_be_set_again(site, link, visitor, new_visitor):
    players.hide_name(site, visitor.id)
    assert "Işık" not in new_visitor().page(link).text
    assert visitor.rename("Işık").status_code == 403
    players.hide_name(site, visitor.id, False)
    assert "Işık" in new_visitor().page(link).text


def test_an_assisted_game_s_preview_says_so(site, visitor, new_visitor):
    finish(site, visitor.id, assisted=True)
    assert preview(new_visitor().get(shared(visitor)[1]))["title"].endswith("? (Played with Teach)")


def test_the_home_page_and_invitations_unfurl_into_a_picture(visitor, new_visitor):
    league = visitor.post("/leagues", name="Office").location
    for path in ("/", visitor.post("/table").location, re.search(r"/join/\w+", visitor.get(league).text)[0]):
        picture = new_visitor().get(preview(new_visitor().get(path))["image"])
        assert Image.open(io.BytesIO(picture.data)).size == (1200, 630)


def test_pictures_take_a_fixed_room_and_one_that_is_pushed_out_is_drawn_again(site, monkeypatch):
    def picture(number):
        return share_image.Caption(str(number), "", "", "")

    def crowded(site, seconds):
        for number in others:
            share_image.draw.ask(site, picture(number))
        do_jobs(site, Lane.PROMPT)

    others = iter(range(1, 2 * share_image.IN_REDIS))
    monkeypatch.setattr(share_image, "_of_score", lambda caption: Image.new("L", (1 + int(caption.heading), 1)))
    monkeypatch.setattr("daily.jobs.declaring.pause", crowded)
    assert Image.open(io.BytesIO(share_image.png_of(site, picture(0)))).size == (1, 1)
    assert len(set(keys_like(site.redis, "jobs:answer:*"))) == share_image.IN_REDIS
