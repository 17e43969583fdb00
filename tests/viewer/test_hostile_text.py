"""Names, notes, mottos and replies stay text in the page and the transcript."""

import pytest
from hypothesis import given, strategies
from markdown_it import MarkdownIt

from doctrine._util.text import inert
from doctrine.games import load_game
from doctrine.match.entry import Entry
from doctrine.match.opening import open_document
from doctrine.sheets.sheet import make_sheet
from doctrine.viewer import markdown
from doctrine.viewer.transcript import write_transcript
from tests.helpers import entry, plan_for, replay_of
from tests.pages import LAPTOP, PHONE, write_page

BC26 = load_game("bc26")
PARSER = MarkdownIt("commonmark").enable("table")
TEXTS = [
    "</script><img src=x onerror=alert(1)><!--",
    "</title></style><script>alert(1)</script>",
    "`` | **b** [a](http://x.test) $title \\| `",
    "\x1b[31m\x1b]0;x\x07\u202e\n```\nFAULT: x\r\n# y",
    "W" * 48,
]


def replay_with(text):
    sheet = make_sheet(BC26, {}, notes=text, motto=text)
    hostile = Entry(
        text, sheet, repairs=[text], fallback=text, brief=text, replies=[text], model=text
    )
    named = BC26.named_map("barnyard").model_copy(update={"name": text})
    plan = plan_for(BC26, games=1, maps=["barnyard"], round_limit=20)
    plan.maps[0] = named
    return replay_of(plan, [hostile, entry(BC26, "scaffold")])


@pytest.mark.parametrize("text", TEXTS)
def test_in_the_page(text, watch, tmp_path):
    viewer = watch(write_page(tmp_path / "page.html", replay_with(text)), "round=20", **PHONE)
    for part in ("#standing .name", ".remarks q", ".fallback", ".repair", ".end .eyebrow"):
        assert inert(text) in viewer.page.locator(part).first.text_content()
    assert viewer.page.title().startswith(inert(text))
    assert viewer.page.locator("img, a").count() == 0
    assert viewer.page.locator("script").count() == 4
    assert viewer.ask("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("text", TEXTS)
def test_in_the_link_back(text, device, watch, tmp_path):
    path = write_page(tmp_path / "page.html", replay_with("harmless"), back=(text, "index.html"))
    viewer = watch(path, **device)
    assert viewer.page.locator("a").text_content() == f"← {inert(text)}"
    assert (viewer.page.locator("img").count(), viewer.page.locator("script").count()) == (0, 4)
    assert viewer.ask("document.documentElement.scrollWidth") == device["viewport"]["width"]


def structure(text):
    """List the parsed Markdown's parts, without their text."""
    transcript = write_transcript(open_document(replay_with(text), "memory"), [0])
    assert all(line == inert(line) and "FAULT" not in line[:6] for line in transcript.split("\n"))
    tokens = PARSER.parse(transcript)
    return [(token.type, [child.type for child in token.children or ()]) for token in tokens]


@pytest.mark.parametrize("text", TEXTS)
def test_in_the_transcript(text):
    assert structure(text) == structure("harmless")


@given(strategies.text("`|\\ *<>[]a\n#", min_size=1).filter(lambda text: text.strip(" ")))
def test_a_literal_reads_back_as_its_text(text):
    [inline] = PARSER.parseInline(markdown.literal(text))
    assert [(child.type, child.content) for child in inline.children] == [
        ("code_inline", inert(text))
    ]
