"""Long names stay apart wherever the page must cut them."""

from dataclasses import replace

import pytest

from doctrine.games import load_game
from tests.helpers import entry, plan_for, replay_of
from tests.pages import LAPTOP, PHONE, write_page

BLOSSOM = load_game("blossom")
# By name, the part of it that a reader needs.
NAMES = {
    "claude-sonnet-4-5-20250929-think": "think",
    "claude-sonnet-4-5-20250929-plain": "plain",
    "some-other-long-model-name-20250101": "101",
    "some-other-long-model-name-20250102": "102",
}
# Each name's letters, less those that lie outside a box that clips them.
LEGIBLE = """[...document.querySelectorAll(%r)].map((name) => {
    const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
    let seen = "";
    for (let text; (text = texts.nextNode()); ) {
        const edge = Math.min(...[text.parentNode, name, name.parentNode].map(
            (box) => box.getBoundingClientRect().right));
        const range = new Range();
        for (let index = 0; index < text.length; index++) {
            range.setStart(text, index);
            range.setEnd(text, index + 1);
            if (range.getBoundingClientRect().right <= edge + 1) seen += text.data[index];
        }
    }
    return [name.title, seen];
})"""


@pytest.fixture(scope="module")
def replay():
    entries = [replace(entry(BLOSSOM, "scaffold"), name=name) for name in NAMES]
    return replay_of(plan_for(BLOSSOM, games=1, seats=len(NAMES)), entries)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_what_tells_names_apart_is_never_cut(replay, watch, tmp_path, device):
    viewer = watch(write_page(tmp_path / "match.html", replay), "round=1", **device)
    first = list(NAMES)[viewer.ask("show.teamOf(0).seat")]
    assert viewer.text(".status").startswith(f"{first[:6]}…{NAMES[first]}:")
    viewer.page.keyboard.press("End")
    names = viewer.ask(LEGIBLE % ".name")
    assert len(names) == 3 * len(NAMES) + 1  # the scoreboard, sheets, end card and its headline
    for name, seen in names:
        assert len(seen) < len(name)
        assert seen.endswith(NAMES[name])
    winner = list(NAMES)[replay.results.winner]
    assert f"…{NAMES[winner]} wins the match" in viewer.text("#masthead .verdict")
