"""Passkeys with Chromium's virtual authenticator, asking for notifications, and the service worker."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from daily.settings import Settings
from tests.browser.player import BIDS, PHONE, tap, violations
from tests.conftest import SEED
from tests.everything import AUTH, P256DH, PUSH_SERVICE
from tests.operations.servers import eventually
from tests.playing import TODAY, finish


@pytest.fixture
def settings():
    return Settings(seed=SEED, rate_limits=False, push_services=(PUSH_SERVICE,))


class Device:
    def __init__(self, page, *passkeys):
        self.page, self._send = page, page.context.new_cdp_session(page).send
        self._send("WebAuthn.enable")
        able = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
        options = {"protocol": "ctap2", "transport": "internal", **able}
        self._authenticator = self._send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for passkey in passkeys:
            self._send("WebAuthn.addCredential", self._authenticator | {"credential": passkey})
        page.goto("/recover")

    @property
    def passkeys(self):
        return self._send("WebAuthn.getCredentials", self._authenticator)["credentials"]

    @property
    def player(self):
        return next(each["value"] for each in self.page.context.cookies() if each["name"] == "player").split(".")[0]

    def wait_for_no_passkey(self):
        eventually(lambda: not self.passkeys)

    def press(self, name):
        self.page.get_by_role("button", name=name).click()


def test_a_streak_is_kept_in_one_tap_and_joined_from_another_browser(new_page, clocked_site, site, clock):
    phone = Device(new_page(base_url=clocked_site))
    for back in (2, 1, 0):
        clock.set(f"{TODAY - timedelta(back)} 12:00")
        finish(site, phone.player, TODAY - timedelta(back))
        phone.page.goto("/")
        expect(phone.page.locator(".keep-offer")).to_have_count(int(back == 0))
    more = phone.page.locator(".more").bounding_box()
    assert more["y"] + more["height"] <= PHONE["height"]
    phone.press("Keep my streak")
    expect(phone.page.locator("h1")).to_have_text("Your streak is safe")
    assert violations(phone.page) == []
    (passkey,) = phone.passkeys
    assert (passkey["isResidentCredential"], passkey["rpId"]) == (True, "localhost")

    laptop = Device(new_page(base_url=clocked_site), passkey)
    finish(site, laptop.player, TODAY + timedelta(1))
    with laptop.page.expect_request("**/sign-in/passkey") as answer:
        laptop.press("Sign in with my passkey")
    expect(laptop.page.locator(".one-record")).to_have_count(2)
    token = laptop.page.input_value("main [name=token]")
    laptop.page.request.post("/sign-in/passkey/options", form={"token": token})
    assert laptop.page.request.post("/sign-in/passkey", form=answer.value.post_data_json).status == 400
    laptop.press("Join them")
    expect(laptop.page.locator("main")).to_contain_text("Longest streak 4")
    assert laptop.player == phone.player

    phone.page.goto("/me/devices")
    phone.page.get_by_text("Remove", exact=True).click()
    phone.press("Yes, remove it")
    phone.wait_for_no_passkey()
    stranger = Device(new_page(base_url=clocked_site), *laptop.passkeys)
    stranger.press("Sign in with my passkey")
    expect(stranger.page.get_by_role("alert")).to_contain_text("no longer knows that passkey")
    stranger.wait_for_no_passkey()


def test_a_passkey_that_the_site_refuses_or_whose_record_is_deleted_leaves_the_device(new_page, clocked_site):
    phone = Device(page := new_page(base_url=clocked_site))
    page.goto("/me/keep")
    page.route("**/me/passkeys", lambda route: route.fulfill(status=400, json={"error": "Refused."}), times=1)
    phone.press("Make a passkey")
    expect(page.get_by_role("alert")).to_have_text("Refused.")
    phone.wait_for_no_passkey()
    phone.press("Make a passkey")
    expect(page.locator("h1")).to_have_text("Your streak is safe")
    assert len(phone.passkeys) == 1
    page.goto("/me/delete")
    page.locator("main form[method=post] button").click()
    phone.wait_for_no_passkey()


def test_at_a_bare_address_the_code_is_offered_in_place_of_a_passkey(page):
    page.goto("/me/keep", wait_until="networkidle")
    expect(page.get_by_text("cannot make a passkey here")).to_be_visible()
    expect(page.locator("[data-passkey]")).to_be_hidden()


def test_the_service_worker_shows_a_push_and_offline_a_friendly_page_and_no_table(new_page, clocked_site):
    page = new_page(base_url=clocked_site, service_workers="allow")
    # Subscribing for real would reach out to the browser's own push service.
    subscription = {"endpoint": f"https://{PUSH_SERVICE}/x", "keys": {"p256dh": P256DH, "auth": AUTH}}
    page.add_init_script(f"""
        Notification.requestPermission = async () => (sessionStorage.asked = "granted");
        Object.defineProperty(Notification, "permission", {{ get: () => sessionStorage.asked ?? "default" }});
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({json.dumps(subscription)}) }});""")
    page.context.grant_permissions(["notifications"])
    for path in ("/", "/reminders"):
        page.goto(path)
    assert page.evaluate("sessionStorage.asked") is None
    # The page checks the subscription as it loads, and says so if that fails.
    with page.expect_response("**/reminders/renew"):
        page.get_by_role("button", name="Remind me").click()
    assert violations(page) == []
    expect(page.locator("main")).to_contain_text("Notifications are on for this device")

    (worker,) = page.context.service_workers
    message = {"title": "Daily Spades", "body": "Waiting", "path": "/", "tag": "deal", "stop": "Stop"}
    shown = """(message) => new Promise((done) => {
        registration.showNotification = async (title, options) => done([title, options.body, options.data]);
        dispatchEvent(new PushEvent("push", { data: JSON.stringify(message) }));
    })"""
    assert worker.evaluate(shown, message) == ["Daily Spades", "Waiting", "/"]
    worker.evaluate("stopReminders()")
    page.reload()
    expect(page.get_by_role("button", name="Remind me")).to_be_visible()

    page.context.clear_cookies()
    assert page.goto("/").from_service_worker
    tap(page, BIDS)
    expect(page.locator(".hand.choosing")).to_be_visible()

    page.context.set_offline(True)
    page.goto("/")
    expect(page.locator("h1")).to_contain_text("You are offline")
    expect(page.locator(".hand")).to_have_count(0)
