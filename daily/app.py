"""Putting the features together as one Flask app."""

from pathlib import Path

from flask import Flask
from jinja2 import StrictUndefined

from daily import features
from daily.ops.views import health, metrics
from daily.site import Site
from daily.table.views import card_table, pieces, score_sheet, stale_moves, tips
from daily.web import (
    assets,
    bars,
    errors,
    formats,
    fragments,
    headers,
    house_rules,
    identity,
    languages,
    limits,
    links,
    match_options,
    preferences,
    proxies,
    responses,
    site_files,
)
from daily.web.framework import App
from daily.web.routing import DateConverter
from daily.web.white_space import SingleSpaces


def create_app(site: Site) -> Flask:
    app = App("daily", static_folder=None, template_folder=templates_folder())
    app.extensions["site"] = site
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.add_extension(SingleSpaces)
    app.url_map.converters["date"] = DateConverter
    app.wsgi_app = proxies.behind(app.wsgi_app, site.settings.proxy_hops)  # type: ignore[method-assign,assignment]
    for part in (headers, languages, links, identity, limits, errors):  # In the order that they see a request.
        part.install(app)
    for part in (preferences, tips, stale_moves, fragments, formats, responses, card_table, pieces, bars, house_rules):
        part.install(app)
    for part in (match_options, score_sheet):
        part.install(app)
    assets.install(app, features.static_folders())
    # Importing a feature's views puts their routes on its one blueprint, so all are imported first.
    views = [*features.parts("views"), site_files, health, metrics]
    for blueprint in dict.fromkeys(part.blueprint for part in views if hasattr(part, "blueprint")):
        app.register_blueprint(blueprint)
    return app


def templates_folder() -> Path:
    """A wheel carries the templates inside the package; a checkout keeps them beside it."""
    package = Path(__file__).parent
    return package / "templates" if (package / "templates").is_dir() else package.parent / "templates"
