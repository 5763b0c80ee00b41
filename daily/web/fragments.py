"""Drawing a recurring piece of a page only once, since templates are the largest part of a turn."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from flask import Flask
from markupsafe import Markup

from daily.web.languages import Language, language


def install(app: Flask) -> None:
    app.add_template_filter(reuse)


def reuse(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """What an imported macro drew before for these arguments and this language. It must depend on nothing else."""
    return _drawn(macro, language(), *arguments)


# Typed, since a promoted deuce equals the plain one.
@lru_cache(maxsize=8192, typed=True)
def _drawn(macro: Callable[..., Markup], _language: Language, *arguments: Hashable) -> Markup:
    return macro(*arguments)
