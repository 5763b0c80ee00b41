"""What gunicorn loads, once, before it forks its workers."""

from daily import bots
from daily.errors import SetupError
from daily.puzzle import review
from daily.services.site import Site
from daily.settings import Settings
from daily.web.app import create_app

_settings = Settings.from_environment()
if _settings.redis_url is None:
    raise SetupError("REDIS_URL is not set; `daily serve` runs without it.")

site = Site.open(_settings.redis_url, _settings)
app = create_app(site)
bots.warm_up()
review.warm_up()
for _name in app.jinja_env.list_templates():
    app.jinja_env.get_template(_name)
