import gzip
import re
from dataclasses import replace

import pytest

from daily.app import create_app
from daily.features.days import mode as daily_game
from daily.web.framework import MAX_BODY_BYTES
from tests.visitor import Page


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_a_post_from_another_site_is_refused_even_with_the_token(visitor, headers):
    assert visitor.submit(visitor.page().form("bid"), headers, bid="3").status_code == 403
    assert visitor.json()["bids"][0] is None


def test_a_post_needs_this_visitor_s_own_token(visitor, new_visitor):
    form = visitor.page().form("bid")
    for token in ("", "é", new_visitor().page().form("bid").fields["token"]):
        assert visitor.submit(form, bid="3", token=token).status_code == 403
    assert visitor.submit(form, {"Origin": "http://localhost"}, bid="3").status_code == 303


def test_a_form_left_open_for_hours_still_works(visitor, clock):
    form = visitor.page().form("bid")
    clock.advance(hours=20)
    visitor.get("/")
    assert visitor.submit(form, bid="3").status_code == 303


def test_a_browser_that_refuses_cookies_is_told_so(app):
    client = app.test_client(use_cookies=False)
    form = Page(client.get("/").text).form("bid")
    response = client.post(form.action, data=form.fields | {"bid": "3"})
    assert response.status_code == 400
    assert "needs cookies" in response.text


def test_a_forged_cookie_is_a_stranger(visitor, new_visitor):
    visitor.move(3)
    forger = new_visitor()
    forger.get("/")
    _, rest = forger.client.get_cookie("player").value.split(".", 1)
    forger.client.set_cookie("player", f"{visitor.id}.{rest}")
    assert forger.json()["bids"][0] is None


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_http_only_lax_and_secure_under_https(visitor, scheme):
    cookies = visitor.get("/?lang=tr", base_url=f"{scheme}://localhost").headers.getlist("Set-Cookie")
    assert len(cookies) == 2
    for cookie in cookies:
        assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (True, True, scheme == "https")


def test_the_identity_is_renewed_each_day(visitor, clock):
    player = visitor.id
    assert "Set-Cookie" not in visitor.get("/").headers
    clock.advance(days=8)
    assert f"player={player}." in visitor.get("/").headers["Set-Cookie"]


@pytest.mark.parametrize("path", ["/", "/nowhere", "/healthz"])
def test_the_content_policy_allows_nothing_inline_or_foreign(visitor, path):
    policy = visitor.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ('[\w-]+'|\w+:|\*)", policy)) == {"'none'", "'self'", "data:"}


def test_a_huge_body_is_refused(visitor):
    response = visitor.submit(visitor.page().form("bid"), bid="3", padding="x" * MAX_BODY_BYTES)
    assert (response.status_code, "more than the site accepts" in response.text) == (413, True)


def test_missing_pages_and_faults_get_a_friendly_page(app, visitor, monkeypatch):
    app.testing = False
    monkeypatch.setattr(daily_game, "open_game", lambda *_, **__: 1 / 0)
    for path, status, words in [("/nowhere", 404, "no page at this address"), ("/", 500, "Your game is safe")]:
        response = visitor.get(path)
        assert (response.status_code, words in response.text, "Traceback" in response.text) == (status, True, False)
        assert words in visitor.json(path)["error"]


@pytest.mark.parametrize("back", ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere", "/a\r\nb: c"])
def test_the_way_back_stays_on_the_site(visitor, back):
    assert visitor.post("/settings", back=back).location == "/"


def test_static_files_are_fingerprinted_compressed_and_kept(visitor):
    path = re.search(r'href="(/static/\w{10}/site.css)"', visitor.get("/").text)[1]
    response = visitor.get(path, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert "Set-Cookie" not in response.headers
    assert gzip.decompress(response.data) == visitor.get(path).data
    assert visitor.get("/static/another/site.css").headers["Cache-Control"] == "no-store"
    assert visitor.get("/static/another/../app.py").status_code == 404


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("gzip;q=0", None),
        ("br, gzip; q=0.000, *", None),
        ("notgzip", None),
        ("br;q=1, GZIP;q=0.1", "gzip"),
        ("*", "gzip"),
    ],
)
def test_only_a_browser_that_accepts_gzip_gets_it(visitor, header, encoding):
    for path in ("/rules", "/static/any/site.css"):
        assert visitor.get(path, headers={"Accept-Encoding": header}).content_encoding == encoding


@pytest.mark.parametrize(
    ("hops", "headers", "moved"),
    [
        (0, {}, False),
        (None, {"X-Forwarded-Proto": "http"}, True),
        (1, {"X-Forwarded-Proto": "http", "X-Forwarded-For": "192.0.2.1"}, True),
        (1, {"X-Forwarded-Proto": "https"}, False),
        (0, {"X-Forwarded-Proto": "https"}, False),
        (0, {"X-Forwarded-For": "192.0.2.1"}, False),
        (1, {"X-Forwarded-Proto": "http", "Sec-Fetch-Site": "none"}, False),
        (0, {"Host": "127.0.0.1:8000"}, False),
    ],
)
def test_plain_http_is_sent_to_the_public_address_but_never_in_circles(site, hops, headers, moved):
    settings = replace(site.settings, public_url="https://spades.example.org", proxy_hops=hops)
    client, headers = create_app(replace(site, settings=settings)).test_client(), {"Host": "example.org"} | headers
    answer = client.get("/rules?lang=tr&q=%C3%A7+a", headers=headers)
    if moved:
        assert (answer.status_code, answer.location) == (308, "https://spades.example.org/rules?lang=tr&q=%C3%A7+a")
        assert "player=" not in str(answer.headers)
    else:
        assert answer.status_code == 200
    assert client.get("/healthz", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/me?lang=tr", {"Sec-Fetch-Site": "cross-site"}),
        ("POST", "/me", {}),
        ("POST", "/nowhere", {"Origin": "https://elsewhere.example"}),
        ("POST", "/rules", {}),
        ("GET", "/nowhere", {}),
        ("GET", "/deal/2026-12-25/review", {}),
        ("HEAD", "/", {}),
        ("GET", "/", {"Sec-Fetch-Dest": "iframe"}),
        ("GET", "/", {"Sec-Fetch-Dest": "image"}),
        ("GET", "/", {"X-Swap": "1"}),
        ("GET", "/me/data", {}),
    ],
)
def test_only_a_page_view_makes_a_player_since_any_other_request_may_have_had_its_cookie_withheld(
    app, method, path, headers
):
    assert "Set-Cookie" not in app.test_client().open(path, method=method, headers=headers).headers
