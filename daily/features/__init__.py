"""A folder for each feature. docs/architecture.md says what goes in one."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from daily.jobs import AnyJob, Job

FEATURES = (
    "players",
    "reminders",
    "days",
    "review",
    "standings",
    "puzzles",
    "friends",
    "leagues",
    "nights",
    "matches",
    "contests",
    "accounts",
    "learning",
    "analysis",
)
"""A feature's services import only those of the features before it."""


def parts(name: str) -> Iterator[ModuleType]:
    """That part of every feature that has it, such as ``views``. A part that is a folder gives each of its modules."""
    for feature in FEATURES:
        if find_spec(path := f"{__name__}.{feature}.{name}"):
            folder = getattr(importlib.import_module(path), "__path__", [])
            for module_path in [f"{path}.{module.name}" for module in pkgutil.iter_modules(folder)] or [path]:
                yield importlib.import_module(module_path)


def personal_data(
    step: Literal["export", "before_change", "merge", "forget", "unpacked", "pack"],
) -> list[Callable[..., Any]]:
    """That function of each feature that has it. Features merge in their order, and forget in the reverse."""
    return [getattr(part, step) for part in parts("personal_data") if hasattr(part, step)]


def jobs() -> list[AnyJob]:
    modules = (*parts("service"), *parts("mode"), *parts("jobs"))
    return list(dict.fromkeys(found for module in modules for found in vars(module).values() if isinstance(found, Job)))


def static_folders() -> list[Path]:
    return [Path(__file__).parent / feature / "static" for feature in FEATURES]
