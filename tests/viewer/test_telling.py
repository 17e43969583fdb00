"""What the page says of links, fates, turns and results, on the example replays."""

import re
from functools import cache

import pytest

from doctrine.kit.sim.position import PASS
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_replay
from doctrine.viewer.filming import film_game
from tests.helpers import ROOT
from tests.pages import write_page

# What the page says of each unit that goes.
FATES = """(async () => {
    const { fateOf } = await import("viewer/fate.js");
    const fates = [];
    show.film.seek(0);
    for (let round = 1; round <= show.film.lastRound; round++) {
        const before = [...show.film.units.keys()];
        show.film.seek(round);
        for (const key of before.filter((key) => !show.film.units.has(key)))
            fates.push(fateOf(key, round, show, board.painter).text);
    }
    return fates;
})()"""


@cache
def example(name):
    return open_replay(ROOT / "replays" / f"{name}.json")


@pytest.fixture(scope="module")
def page_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    return cache(lambda name: write_page(folder / f"{name}.html", example(name).replay))


def result_of(name):
    return example(name).replay.results.games[0]


def test_a_link_may_group_its_digits_and_end_a_sentence(page_of, watch):
    viewer = watch(page_of("bc20"), "round=1,200")
    assert viewer.ask("show.round") == 1200
    for address, round_ in {
        "game=1&round=340,": 340,
        "game=1&round=1,201).": 1201,
        "round=341&game=1]": 341,
        "game=1&amp;round=342%29": 342,
        "Round=1%20202": 1202,
    }.items():
        viewer.follow(address)
        assert (viewer.ask("show.round"), viewer.text(".note")) == (round_, "")


@pytest.mark.parametrize(
    ("name", "counted"),
    [
        ("bc20", {"Shot down": "drones_shot", "Buried": "buildings_buried"}),
        (
            "bc21",
            {
                "Spent itself": "speeches",
                "Won over": "politicians_converted",
                "Exposed": "exposes",
            },
        ),
        ("baghchal", {"Killed by a tiger": "kills"}),
    ],
)
def test_the_fates_add_up_to_the_engines_counts(page_of, watch, name, counted):
    fates = watch(page_of(name)).ask(FATES)
    assert not {"Left the board", "Destroyed"} & set(fates)
    for words, statistic in counted.items():
        total = sum(stats[statistic] for stats in result_of(name).stats)
        assert sum(text.startswith(words) for text in fates) == total > 0


def test_a_dead_cat_is_given_the_cause_and_the_place_of_its_event(page_of, watch):
    death = example("bc26").replay.games[0].events[0]
    viewer = watch(page_of("bc26"), f"round={death.round - 1}")
    cause, x, y = re.fullmatch(r"a cat died of (.+) at \((\d+), (\d+)\)", death.text).groups()
    cats = [unit for unit in viewer.frame()["units"] if unit["kind"] == 2]
    cat = min(cats, key=lambda unit: unit["health"])
    told = viewer.fate_of(cat["key"], death.round + 30)
    assert told == f"Killed by {cause} in round {death.round}."
    assert viewer.text("#inspector h3") == f"Cat {cat['id']}"
    viewer.page.get_by_role("button", name="See it").click()
    assert viewer.ask("[show.round, ...show.spot]") == [death.round, int(x), int(y)]
    assert not {"Left the board", "Died"} & set(viewer.ask(FATES))


def test_a_captured_center_names_its_captor_and_can_be_followed_on(page_of, watch):
    opened = example("bc21")
    capture = next(e for e in opened.replay.games[0].events if e.kind == "center_taken")
    viewer = watch(page_of("bc21"), f"round={capture.round - 1}")
    [center] = [u for u in viewer.frame()["units"] if f"({u['x']}, {u['y']})" in capture.text]
    captor = opened.entries[capture.seat].name
    told = viewer.fate_of(center["key"], capture.round)
    assert told == f"Captured by {captor} with a speech in round {capture.round}."
    viewer.page.get_by_role("button", name="Follow it on its new side").click()
    assert viewer.text("#inspector .name") == captor
    assert viewer.ask("[show.unit.x, show.unit.y]") == [center["x"], center["y"]]
    viewer.page.get_by_role("button", name="Help").click()
    assert re.search(r"Votes: .*auction(.|\n)*Speeches: .*changes sides", viewer.text(".primer"))


@pytest.mark.parametrize(
    ("name", "words", "count"),
    [("blossom", "has no further move", "stones"), ("reversi", "passed", "discs")],
)
def test_a_pass_fits_its_event_and_the_end_card_has_the_count(page_of, watch, name, words, count):
    logged = LoggedPlay(example(name).plan, 0)
    list(example(name).rerun(logged))
    viewer = watch(page_of(name), f"round={logged.play.moves.index(PASS) + 1}")
    assert words in viewer.text(".status")
    assert ("passed" in viewer.text("#feed li:first-child")) == (words == "passed")
    viewer.page.keyboard.press("End")
    totals = [str(stats[count]) for stats in result_of(name).stats]
    assert viewer.texts(".end .lead > *") == [count, *totals]


def test_no_side_is_named_after_a_colour_that_its_seat_lacks(page_of, watch):
    assert result_of("relic").sides == ["red", "blue"]
    assert watch(page_of("relic")).texts(".side") == ["side B", "side A"]


@pytest.mark.parametrize(
    ("name", "pattern", "place"),
    [
        ("bc21", r"\((\d+), (\d+)\)", lambda x, y: (int(x), int(y))),
        ("blossom", r"([a-z])(\d+)\b", lambda x, y: (ord(x) - ord("a"), int(y) - 1)),
        ("reversi", r"([a-h])(\d)\b", lambda x, y: (ord(x) - ord("a"), 8 - int(y))),
        ("relic", r"([A-I])(\d)\b", lambda x, y: (ord(x) - ord("A"), 9 - int(y))),
    ],
)
def test_an_events_place_is_the_last_that_its_text_names(name, pattern, place):
    filmed = film_game(example(name), 0)
    pairs = zip(filmed.played_back.events, filmed.places, strict=True)
    named = [(found[-1], at) for event, at in pairs if (found := re.findall(pattern, event.text))]
    assert len(named) > 3
    assert [at for _, at in named] == [place(*square) for square, _ in named]
