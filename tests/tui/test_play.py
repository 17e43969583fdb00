import asyncio
import os
import pty
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from doctrine.cli.tui.app import PlayApp
from doctrine.cli.tui.hand_play import HandPlay
from doctrine.games import load_game
from doctrine.match.opening import open_document, open_replay
from doctrine.match.verify import verify
from doctrine.seats.local import local_entry
from tests.helpers import HANG_SECONDS, plan_for


def sit(name, side, rivals=("standard",), **settings):
    game = load_game(name)
    plan = plan_for(game, games=1, seats=1 + len(rivals), **settings)
    return HandPlay(plan, [local_entry(game, rival) for rival in rivals], side, "you")


async def until(condition):
    """The pilot guesses from the CPU's use that the app is idle, which a busy machine upsets."""
    while not condition():
        await asyncio.sleep(0.01)


def drive(hand_play, script):
    async def run():
        app = PlayApp(hand_play, hand_play.replay, pause=0.01)
        async with app.run_test(size=(90, 24)) as pilot:
            await until(lambda: hand_play.choices() and app.query_one("#board").size)
            await script(pilot, lambda part: str(app.query_one(part).render()))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(run(), HANG_SECONDS)).result()


def test_keys_play_legal_moves_and_take_them_back():
    hand_play = sit("reversi", 0, maps=["othello"])

    async def script(pilot, text):
        assert text("#board").count("+") == 4
        await pilot.press("enter")
        await until(lambda: "no legal move" in text("#panel"))
        await pilot.press("tab", "enter")
        await until(lambda: "standard: depth " in text("#panel"))
        assert hand_play.play.round == 2
        await pilot.press("u")
        await until(lambda: hand_play.play.round == 0)
        await pilot.press("u")
        await until(lambda: "nothing to take back" in text("#panel"))

    drive(hand_play, script)


def test_a_large_board_scrolls_to_the_cursor():
    async def script(pilot, text):
        await pilot.press(*["down"] * 12)
        await until(lambda: pilot.app.query_one("ScrollableContainer").scroll_y > 0)

    drive(sit("blossom", 0, maps=["park"]), script)


def test_clicks_pick_a_tiger_and_then_its_goal():
    hand_play = sit("baghchal", 1, rivals=["scaffold"])

    async def script(pilot, text):
        await pilot.click("#board", offset=(4, 1))
        await until(lambda: "Where to?" in text("#panel"))
        await pilot.click("#board", offset=(10, 3))
        await until(lambda: "you played a5b4" in text("#panel") and hand_play.choices())

    drive(hand_play, script)


@pytest.mark.parametrize(
    ("name", "side", "rivals"),
    [("reversi", 1, ["mason"]), ("baghchal", 0, ["bold"]), ("blossom", 2, ["cuts", "circles"])],
)
def test_a_whole_game_with_take_backs_is_an_ordinary_replay(name, side, rivals):
    hand_play, decisions = sit(name, side, rivals, opening_plies=3), 0
    while not hand_play.logged.is_over():
        if not hand_play.go_on():
            decisions += 1
            hand_play.take_back() if decisions % 5 == 0 else hand_play.choose(
                hand_play.choices()[0]
            )
    replay = hand_play.replay()
    assert verify(open_document(replay, "memory")).mismatch is None
    [result], seat = replay.results.games, hand_play.names.index("you")
    assert (result.faults, result.sides[seat]) == (0, hand_play.game.sides[side])


def test_quitting_in_a_real_terminal_keeps_the_game(doctrine, tmp_path):
    assert "needs a terminal" in doctrine("play", "reversi", expect=2).stderr
    assert "blossom, reversi can" in doctrine("play", "bc26", expect=2).stderr
    ours, its = pty.openpty()
    command = [sys.executable, "-m", "doctrine", "play", "reversi", "--side", "white"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=its, stdout=its, stderr=its) as process:
        for awaited, keys in ((b"Your move", b"q"), (b"Watch it", b"")):
            shown = b""
            while awaited not in shown:
                if not select.select([ours], [], [], HANG_SECONDS)[0]:
                    process.kill()
                    pytest.fail(f"it never showed {awaited}")
                shown += os.read(ours, 65536)
            os.write(ours, keys)
    os.close(ours)
    os.close(its)
    assert (
        open_replay(tmp_path / "reversi-1.json").replay.results.games[0].end_reason == "unfinished"
    )
