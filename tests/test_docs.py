import doctest
import re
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
