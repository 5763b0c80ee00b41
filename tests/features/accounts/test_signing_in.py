import re

import pytest

from daily.features.accounts.service import codes
from tests.playing import finish


def code_of(visitor):
    visitor.post("/me/code")
    return re.search(r"\b[0-9A-Z]{4}-[0-9A-Z]{4}\b", visitor.page("/me/keep").text)[0]


def question(visitor, code):
    return visitor.page(visitor.post("/recover", link=code).location).form("/sign-in")


def sign_in(visitor, code, **choice):
    visitor.submit(question(visitor, code), **choice)
    return visitor


def copy_of(visitor, new_visitor):
    (copy := new_visitor()).client.set_cookie("player", visitor.client.get_cookie("player").value)
    return copy


def devices(visitor):
    forms = visitor.page("/me/devices").forms
    return [form.fields["device"] for form in forms if form.fields.get("device") not in (None, "others")]


@pytest.mark.parametrize("typed", [str, str.lower, " {}\n".format, lambda code: code.replace("-", "\u00a0– ")])
def test_a_code_works_once_however_it_is_typed(visitor, new_visitor, typed):
    code = code_of(visitor)
    assert code_of(visitor) == code
    assert sign_in(new_visitor(), typed(code)).id == visitor.id
    assert "works once" in new_visitor().post("/recover", link=code).text


def test_a_code_lasts_ten_minutes(clock, visitor, new_visitor):
    code = code_of(visitor)
    clock.advance(minutes=10)
    assert new_visitor().post("/recover", link=code).status_code == 404
    assert code_of(visitor) != code


def test_guesses_are_limited_for_an_address_and_for_the_site(clock, visitor, new_visitor, monkeypatch):
    def guess(address, code="2222-2222"):
        (guesser := new_visitor()).client.environ_base["REMOTE_ADDR"] = address
        return guesser.post("/recover", link=code).status_code

    monkeypatch.setattr(codes, "GUESSES_FOR_AN_ADDRESS", 2)
    monkeypatch.setattr(codes, "GUESSES_FOR_THE_SITE", 3)
    assert [guess("192.0.2.1") for _ in range(4)] == [404, 404, 429, 429]
    assert [guess("192.0.2.2"), guess("192.0.2.3", code_of(visitor))] == [404, 429]
    clock.advance(minutes=10)
    assert guess("192.0.2.1", code_of(visitor)) == 303


def test_signing_a_device_out_really_ends_its_cookie(site, visitor, new_visitor):
    finish(site, player := visitor.id)
    phone = sign_in(new_visitor(), code_of(visitor))
    kept, form = copy_of(phone, new_visitor), phone.page("/me").form("name")
    own, other = devices(visitor)
    assert devices(phone) == [other, own]
    visitor.post("/me/devices", device=other)
    assert "signed out" in kept.submit(form, name="Thief").text
    assert (kept.json("/")["result"], kept.json("/me/data")["name"]) == (None, None)
    phone.page("/me")
    assert (phone.id != player, visitor.id, devices(visitor)) == (True, player, [own])


def test_the_only_device_of_a_record_with_no_results_stays_signed_in(visitor):
    visitor.play(turns=2)
    player, (own,) = visitor.id, devices(visitor)
    assert visitor.post("/me/devices", device=own).location == "/me/keep?leaving=1"
    assert visitor.id == player


def test_signing_out_a_device_ends_its_game_too(visitor, new_visitor):
    phone = sign_in(new_visitor(), code_of(visitor))
    phone.play(turns=2)
    form, before = phone.page().form("card"), visitor.json()
    visitor.post("/me/devices", device="others")
    assert phone.submit(form, card=form.buttons[0][1]).status_code == 403
    assert visitor.json() == before


@pytest.mark.parametrize("credential", ["", "{", "[]", '{"id":"AA","rawId":"AA","type":"public-key","response":{}}'])
@pytest.mark.parametrize("ceremony", ["/me/passkeys", "/sign-in/passkey"])
def test_an_answer_that_is_no_passkey_is_refused(visitor, ceremony, credential):
    assert len(visitor.post(f"{ceremony}/options").json["challenge"]) >= 22
    assert "could not be checked" in visitor.post(ceremony, credential=credential).text


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_signed_out_cookie_stays_so_through_later_joins(new_visitor, everywhere):
    chat, lost, safari, app = (new_visitor() for _ in range(4))
    for browser in (chat, safari, app):
        browser.rename("Ada")
    device = devices(sign_in(lost, code_of(chat)))[0]
    sign_in(chat, code_of(safari), join="1")
    safari.post("/me/devices", device="others" if everywhere else device)
    sign_in(safari, code_of(app), join="1")
    assert [browser.json("/me/data")["name"] for browser in (lost, safari)] == [None, "Ada"]


def test_a_confirmation_joins_only_the_records_that_it_showed(visitor, new_visitor):
    visitor.rename("Bob")
    stale, code = question(visitor, code_of(new_visitor())), code_of(new_visitor())
    assert [visitor.post("/recover", link=typed).status_code for typed in ("2222-2222", code, code)] == [404, 303, 303]
    assert visitor.submit(stale, join="1").status_code == 409
    assert visitor.submit(stale, cancel="1").location == "/"
    assert visitor.json("/me/data")["name"] == "Bob"


def test_a_double_tap_signs_one_device_in_and_its_code_goes_when_it_is_signed_out(visitor, new_visitor):
    form = question(phone := new_visitor(), code_of(visitor))
    for browser in (copy_of(phone, new_visitor), phone):
        browser.submit(form)
    _own, other = devices(visitor)
    dead = code_of(phone)
    visitor.post("/me/devices", device=other)
    assert dead not in visitor.page("/me/keep").text
    assert sign_in(new_visitor(), code_of(visitor)).id == visitor.id


def go_back(visitor, **choice):
    form = visitor.page("/me").form("record")
    asked = visitor.page(visitor.submit(form, record=form.buttons[0][1]).location)
    visitor.submit(asked.form("/sign-in"), **choice)


def test_a_code_made_on_the_empty_device_offers_only_to_join(site, visitor, new_visitor):
    finish(site, visitor.id)
    asked = visitor.page(visitor.post("/recover", link=code_of(new_visitor())).location)
    assert ("Join them" in asked.text, "Switch" in asked.text) == (True, False)


@pytest.mark.parametrize("then", ["nothing", "sign out", "delete"])
def test_a_browser_that_switches_keeps_the_way_back(site, visitor, new_visitor, then):
    finish(site, own := visitor.id)
    (guest := new_visitor()).rename("Guest")
    assert sign_in(visitor, code_of(guest)).id == guest.id
    if then == "sign out":
        visitor.post("/me/devices", device=devices(visitor)[0])
    elif then == "delete":
        visitor.post("/me/delete")
    go_back(visitor)
    assert (visitor.id, visitor.json()["result"]["rank"]) == (own, 1)
    assert ("Guest" in visitor.page("/me").text) == (then == "nothing")


def test_the_way_back_ends_when_that_device_is_signed_out(visitor, new_visitor):
    visitor.rename("Ada")
    sign_in(shared := new_visitor(), code_of(visitor))
    sign_in(shared, code_of(new_visitor()))
    form = shared.page("/recover").form("record")
    visitor.post("/me/devices", device="others")
    assert shared.submit(form, record=form.buttons[0][1]).status_code == 404


def test_the_only_way_to_a_record_cannot_be_signed_out(site, visitor):
    finish(site, player := visitor.id)
    (own,) = devices(visitor)
    assert "before you sign out" in visitor.page(visitor.post("/me/devices", device=own).location).text
    assert visitor.id == player
    visitor.post("/me/recovery")
    visitor.post("/me/devices", device=own)
    assert visitor.id != player


def test_signing_out_leaves_no_way_in_through_a_record_that_was_gone_back_to_and_joined(visitor, new_visitor):
    for browser in (visitor, other := new_visitor()):
        browser.rename("Ada")
    sign_in(visitor, code_of(other))
    go_back(visitor, join="1")
    visitor.post("/me/devices", device=devices(visitor)[0])
    assert "Ada" not in visitor.page("/me").text
