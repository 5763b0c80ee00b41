import pytest
from click.testing import CliRunner

from daily.cli import main
from tests.operations.servers import RedisServer


@pytest.fixture
def store(tmp_path):
    """A Redis of the test's own."""
    with RedisServer(tmp_path / "store") as server:
        yield server


@pytest.fixture
def daily():
    """Runs a command in this process. A traceback fails the test."""

    def run(*arguments, **environment):
        environment = {"REDIS_URL": None, **environment}
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)

    return run
