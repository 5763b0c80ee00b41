import pytest

from daily.app import create_app
from daily.settings import Settings
from daily.site import Site
from tests.conftest import SEED


@pytest.fixture
def restart(visitor, redis_url, clock, compiled_templates):
    """Starts the site again with those settings, and points the visitor's browser at it."""

    def restart(**environment):
        app = create_app(Site.open(redis_url, Settings.from_environment({"DAILY_SEED": SEED, **environment}), clock))
        app.jinja_env.bytecode_cache = compiled_templates
        visitor.client.application = app

    return restart


@pytest.mark.parametrize("old", ["old", "an old key, with a comma"])
def test_a_player_and_their_open_page_survive_a_rotation_and_then_need_only_the_new_key(visitor, restart, clock, old):
    restart(SECRET_KEY=old)
    form, player = visitor.page().form("bid"), visitor.id
    restart(SECRET_KEY="new", SECRET_KEY_FALLBACKS=old)
    assert visitor.submit(form, bid="3").status_code == 303
    score = visitor.play()["result"]["score"]

    clock.advance(days=1)
    restart(SECRET_KEY="newer", SECRET_KEY_FALLBACKS=f"new, {old}" if old == "old" else old)
    visitor.page()
    restart(SECRET_KEY="newer")
    assert visitor.json("/deal/2026-12-25")["result"]["score"] == score
    assert visitor.id == player


def test_setting_a_key_on_a_site_that_generated_its_own_signs_nobody_out(visitor, restart):
    score = visitor.play()["result"]["score"]
    restart(SECRET_KEY="chosen at last")
    assert visitor.json()["result"]["score"] == score


def test_a_key_that_is_dropped_no_longer_signs_anyone_in(visitor, restart):
    restart(SECRET_KEY="leaked")
    player = visitor.id
    restart(SECRET_KEY="new")
    visitor.page()
    assert visitor.id != player
