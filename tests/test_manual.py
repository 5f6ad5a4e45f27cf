import doctest
import re
import runpy
from pathlib import Path

import pytest

MANUAL = runpy.run_path(Path(__file__).parent.parent / "docs" / "update.py")
every_page = pytest.mark.parametrize("page", MANUAL["PAGES"], ids=lambda page: page.name)


def with_its_needs(page):
    compiles = "\n$ cc " in page.read_text("utf-8")
    return pytest.param(page, id=page.name, marks=[pytest.mark.needs("cc")] * compiles)


@pytest.mark.parametrize("page", list(map(with_its_needs, MANUAL["PAGES"])))
def test_tables_and_examples_are_current(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    assert MANUAL["updated"](page, tmp_path) == text, "run python docs/update.py, and read what changed"
    monkeypatch.chdir(tmp_path)
    sessions = "\n".join(block["body"] for block in MANUAL["BLOCK"].finditer(text) if block["kind"] == "pycon")
    examples = doctest.DocTestParser().get_doctest(sessions, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@every_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
