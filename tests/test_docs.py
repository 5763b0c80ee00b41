import doctest
import re
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def test_the_library_s_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (failed, attempted > 10) == (0, True)


def test_every_link_between_the_docs_leads_somewhere():
    links = [page.parent / to for page in PAGES for to in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())]
    assert [link for link in links if not link.exists()] == []
    assert set(ROOT.glob("docs/*.md")) <= set(links)


def test_every_page_opens_with_its_title():
    assert [page.name for page in PAGES if not page.read_text().startswith("# ")] == []


def test_every_file_and_module_that_the_docs_name_exists():
    text = "".join(page.read_text() for page in PAGES)
    # Capitals stand for a name of the reader's, as in locales/CODE.
    paths = re.findall(r"`(?:python |pytest -s )?((?:daily|templates|tests|benchmarks|scripts)/[a-z_./]*)[` ]", text)
    modules = re.findall(r"python -m ((?:benchmarks|scripts|training|tests)[\w.]+)", text)
    assert len(paths) > 10
    assert [path for path in paths if not (ROOT / path).exists() and path != "daily/templates"] == []
    assert [module for module in modules if find_spec(module) is None] == []
