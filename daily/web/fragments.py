"""Making templates quick to draw, since that is the largest part of a turn."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

from flask import Flask
from jinja2.runtime import Context
from markupsafe import Markup

from daily.web.languages import Language, language


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.context_class = _Context
    # Jinja gives each template a ChainMap of globals, and walks it for every import and render.
    jinja.make_globals = lambda own: {**jinja.globals, **own} if own else jinja.globals  # type: ignore[method-assign,assignment]
    app.add_template_filter(reuse)


def reuse(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """What an imported macro drew before for these arguments and this language. It must depend on nothing else."""
    return _drawn(macro, language(), *arguments)


@lru_cache(maxsize=8192)
def _drawn(macro: Callable[..., Markup], _language: Language, *arguments: Hashable) -> Markup:
    return macro(*arguments)


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """A short way for plain functions, which Jinja would search at length for a wish to be given the context."""
        if type(function) not in (FunctionType, MethodType) or hasattr(function, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)
