"""How kernels are compiled and cached. Internal."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


def inner(function: Function) -> Function:
    """A function that only compiled code calls. It is compiled once, with no wrapper for Python."""
    register_jitable(**_OPTIONS)(function)
    return function


def inlined(function: Function) -> Function:
    """An `inner` function that is always merged into its callers: for the hottest loops only."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def shared(function: Function) -> Function:
    """A large `inner` function with callers of several kinds, for each of which Numba would compile that one again.

    This one is compiled again only for each constant that it is passed.
    """
    options: dict[str, Any] = {"no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, njit(**options)(function))


def spliced(function: Function) -> Function:
    """An `inner` function whose text is put into its few callers: each level of calls adds to the compile time."""
    return cast(Function, njit(inline="always", **_OPTIONS)(function))


def cached_kernel(*folders: Path) -> Callable[[Function], Function]:
    """A decorator for kernels that Python may call too, cached on disk until a source in those folders changes."""
    sources = [Path(__file__), *sorted(path for folder in folders for path in folder.rglob("*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]

    def decorate(function: Function) -> Function:
        # Numba watches only the function's own file, but names its cache after the function.
        function.__qualname__ += f"_{digest}"
        compiled = njit(nogil=True, **_OPTIONS)(function)
        # Numba tries the package's folder, then the user's cache. If both are read-only, each start compiles.
        with suppress(RuntimeError):
            compiled.enable_caching()
        return cast(Function, compiled)

    return decorate
