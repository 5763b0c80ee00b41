import pytest

from daily.bots.registry import VERSIONS
from tests.puzzle.boards import Whimsical


@pytest.fixture
def whimsical(monkeypatch):
    """The number of a second bot version, registered for this test."""
    monkeypatch.setitem(VERSIONS, Whimsical.number, Whimsical)
    return Whimsical.number
