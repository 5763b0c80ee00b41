import string

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from daily import tokens
from daily.web.links import tidied

DIGITS = string.digits + string.ascii_letters
PLAYERS = st.text(DIGITS + "-_", min_size=12, max_size=12)
on_one_site = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@on_one_site
@given(player=PLAYERS)
@example(player="A" * 12)
@example(player="_" * 12)
def test_a_token_reveals_its_player_for_its_own_purpose_only(site, player):
    token = tokens.conceal(site, "this", player)
    assert (len(token), set(token) - set(DIGITS)) == (34, set())
    assert tidied(f"/s/25/{token}).") == f"/s/25/{token}"
    assert tokens.reveal(site, "this", token) == player
    assert tokens.reveal(site, "that", token) is None
    assert tokens.conceal(site, "this", player) == token != tokens.conceal(site, "that", player)


@on_one_site
@given(player=PLAYERS, place=st.integers(0, 33), digit=st.sampled_from(DIGITS))
def test_a_token_that_is_cut_padded_or_mistyped_reveals_nobody(site, player, place, digit):
    token = tokens.conceal(site, "this", player)
    spoilt = {token[:place], token[:25], token[1:], f"0{token}", token[:place] + digit + token[place + 1 :]}
    assert {tokens.reveal(site, "this", other) for other in spoilt - {token}} == {None}


@on_one_site
@given(noise=st.text("09azAZ-ğ٣", max_size=60) | st.text(DIGITS, min_size=25, max_size=34))
@example(noise="0" * 25)
@example(noise="Z" * 25)
@example(noise="0" * 34)
@example(noise="Z" * 34)
def test_noise_reveals_nobody(site, noise):
    assert tokens.reveal(site, "this", noise) is None


def test_a_token_is_the_same_in_every_release(site, redis):
    redis.set("site:secret:links", "a secret")
    assert tokens.conceal(site, "share 2026-12-25", "Ada-Lovelace") == "3QzQuXTH7tFh5QpsLMxP3H4DKIrs94vBiO"
