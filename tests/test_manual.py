"""The manual is true: its commands print what it shows, and its links lead somewhere."""

import re

import pytest

from tests.helpers import ROOT
from tests.manual import fits, follow

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def read(page):
    return page.read_text(encoding="utf-8")


def test_output_that_differs_is_noticed():
    assert fits("won 3-0\n...\nDone", "won  3-0\nmuch else\nDone\n")
    assert not fits("won 3-0\n...", "won 2-1\nmuch else")
    assert not fits("won 3-0", "won 3-0\nmore")
    assert fits("in 1.5 s", "in 12.25 s", figures_vary=True)


@each_page
def test_a_page_opens_with_a_task_and_its_output(page):
    opening = re.split(r"^\| ", read(page), flags=re.M)[0]
    assert re.search(r"^```(console\n\$|pycon\n>>>) ", opening, re.M)


@each_page
def test_a_pages_commands_print_what_it_shows(page, tmp_path):
    for command, shown, printed, is_true in follow(read(page), tmp_path):
        assert is_true, f"$ {command}\n--- the page shows\n{shown}--- it printed\n{printed}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@each_page
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
