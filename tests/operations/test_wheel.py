import re
import subprocess
import sys
import tomllib
import zipfile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.operations.commands import ROOT
from tests.server import clean_environment

# The bots are left uncompiled, which in a new folder would take most of a minute; so no move is made.
VISIT = """
import os, re, daily
from daily.services.site import Site
from daily.settings import Settings
from daily.web.app import create_app

assert daily.__file__.startswith(os.getcwd()), daily.__file__
client = create_app(Site.open(os.environ["REDIS_URL"], Settings())).test_client()
page = client.get("/settings?lang=tr").text
assert "Ayarlar" in page
files = re.findall(r'"(/static/[^"]+)"', page)
assert files and all(client.get(file).status_code == 200 for file in files)
"""


def test_the_wheel_holds_every_file_and_serves_pages_away_from_the_checkout(tmp_path, store):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("[!.]*.*") if "__pycache__" not in path.parts}

    assert files(ROOT / "daily") <= files(tmp_path / "installed/daily")
    assert files(ROOT / "templates") == files(tmp_path / "installed/daily/templates")
    environment = clean_environment(REDIS_URL=store.url)
    subprocess.run([sys.executable, "-c", VISIT], cwd=tmp_path / "installed", env=environment, check=True)


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for file, wanted in (
        ("requirements.txt", project["dependencies"]),
        ("requirements-dev.txt", project["dependencies"] + project["optional-dependencies"]["dev"]),
    ):
        pins = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / file).read_text(), re.MULTILINE))
        for requirement in map(Requirement, wanted):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier, "run `make pins`"
