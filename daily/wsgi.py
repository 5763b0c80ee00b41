"""What gunicorn loads, once, before it forks its workers."""

import os
from contextlib import nullcontext

from daily import bots
from daily.app import create_app
from daily.errors import SetupError
from daily.features.days.service.days import bot_versions_in_use
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import shared_among
from daily.web import bodies
from daily.web.starting import asking_for_patience

_settings = Settings.from_environment()
if _settings.redis_url is None:
    raise SetupError("REDIS_URL is not set; `daily serve` runs without it.")

site = Site.open(shared_among(_settings.redis_url, _settings.workers), _settings)
app = create_app(site)
bodies.install(app)
# Internal: the socket that `daily serve` has already opened.
_listener = os.environ.pop("DAILY_LISTENER", None)
with asking_for_patience(app, int(_listener)) if _listener else nullcontext():
    for _version in bot_versions_in_use(site):
        bots.warm_up(_version)
for _name in app.jinja_env.list_templates():
    app.jinja_env.get_template(_name)
