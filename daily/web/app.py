"""The app factory."""

import importlib
import pkgutil
from pathlib import Path

from flask import Flask
from jinja2 import StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix

from daily.services.site import Site
from daily.web import (
    assets,
    drawing,
    errors,
    formats,
    headers,
    identity,
    languages,
    links,
    pages,
    preferences,
    responses,
    table,
)
from daily.web.routing import DateConverter

MAX_BODY_BYTES = 128 * 1024


def create_app(site: Site) -> Flask:
    app = Flask("daily", static_folder=None, template_folder=templates_folder())
    app.extensions["site"] = site
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_PARTS=50)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.url_map.converters["date"] = DateConverter
    if hops := site.settings.proxy_hops:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]
    for part in (headers, assets, languages, links, identity, preferences, drawing, formats, responses, table, errors):
        part.install(app)
    for module in pkgutil.iter_modules(pages.__path__):
        app.register_blueprint(importlib.import_module(f"{pages.__name__}.{module.name}").blueprint)
    return app


def templates_folder() -> Path:
    """A wheel carries the templates inside the package; a checkout keeps them beside it."""
    package = Path(__file__).parent.parent
    return package / "templates" if (package / "templates").is_dir() else package.parent / "templates"
