"""The visitor's language, and translating into it. A language is a folder of .po files under ``locales``."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po
from flask import Flask, Response, request
from markupsafe import Markup, escape
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from daily.web import current

LOCALES = Path(__file__).parent / "locales"
COOKIE = "language"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    locale: Locale
    messages: dict[str, tuple[str, ...]]
    """The English, or its singular, and the translation's forms."""
    plural_form: Callable[[int], int]

    @property
    def tag(self) -> str:
        """As HTML writes it: pt-BR for pt_BR."""
        return self.code.replace("_", "-")

    @property
    def name(self) -> str:
        return (self.locale.display_name or self.code).capitalize()


ENGLISH = Language("en", Locale("en"), {}, lambda count: int(count != 1))

# Read for every string of every page, and much quicker than Flask's proxies.
_chosen = ContextVar("language", default=ENGLISH)


def install(app: Flask) -> None:
    available()
    app.url_value_preprocessor(_choose)
    app.after_request(_remember)
    app.jinja_env.globals.update(_=_html, ngettext=_html_plural, language=language, languages=available)


@cache
def available() -> dict[str, Language]:
    return {"en": ENGLISH} | {folder.name: _read(folder) for folder in sorted(LOCALES.glob("*/"))}


def language() -> Language:
    return _chosen.get()


def _(message: str, /, **facts: object) -> str:
    """The message in the visitor's language, as plain text, with its ``{placeholders}`` filled."""
    return _template(message).format_map(facts)


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """`_` for a message that depends on a number, which fills ``{count}`` unless a fact does."""
    return _plural_template(singular, plural, count).format_map({"count": count, **facts})


def on_page(message: str, /, **facts: object) -> Markup:
    """`_` as markup, for facts that may be markup themselves."""
    return _filled(_template(message), facts)


def _html(message: str, /, **facts: object) -> str:
    """`_` for templates. Facts are escaped unless they are markup."""
    return _filled(_template(message), facts) if facts else _template(message)


def _html_plural(singular: str, plural: str, count: int, /, **facts: object) -> str:
    return _filled(_plural_template(singular, plural, count), {"count": count, **facts})


def _filled(template: str, facts: dict[str, object]) -> Markup:
    # What Markup.format does, at a third of the cost.
    return Markup(str.format_map(escape(template), {name: escape(fact) for name, fact in facts.items()}))


def _template(message: str) -> str:
    forms = _chosen.get().messages.get(message)
    return forms[0] if forms else message


def _plural_template(singular: str, plural: str, count: int) -> str:
    chosen = language()
    if forms := chosen.messages.get(singular):
        return forms[min(chosen.plural_form(count), len(forms) - 1)]
    return singular if count == 1 else plural


def _read(folder: Path) -> Language:
    messages, rule = {}, "n != 1"
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, locale=folder.name, abort_invalid=True)
        rule = catalogue.plural_expr
        for message in catalogue:
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if message.id and (forms := tuple(filter(None, forms))):
                messages[message.id if isinstance(message.id, str) else message.id[0]] = forms
    return Language(folder.name, Locale.parse(folder.name), messages, c2py(rule))


def _choose(*_: object) -> None:
    known = available()
    picked = known.get(request.args.get("lang", "")) or known.get(request.cookies.get(COOKIE, ""))
    _chosen.set(picked or _preferred(request.headers.get("Accept-Language", "")[:200]))


@lru_cache(maxsize=512)
def _preferred(header: str) -> Language:
    known = available()
    accepted = parse_accept_header(header, LanguageAccept)
    refused = {code.lower() for code, quality in accepted if not quality}
    offered = [code for code, language in known.items() if language.tag.lower() not in refused]
    # One at a time: given them all, Werkzeug prefers a language named exactly to a better one named with its region.
    ranked = sorted((choice for choice in accepted if choice[1]), key=lambda choice: -choice[1])
    matches = (LanguageAccept([choice]).best_match(offered) for choice in ranked)
    return next((known[code] for code in matches if code), ENGLISH)


def _remember(response: Response) -> Response:
    if response.mimetype == "text/html" and request.args.get("lang") in available():
        current.set_cookie(response, COOKIE, request.args["lang"])
    return response
