import pytest

from doctrine.games.reversi.maps import STARTS
from doctrine.games.reversi.rules.position import DISC_WORTH, Reversi
from doctrine.kit.sim.position import PASS
from doctrine.kit.sim.search import WIN, Evaluation, Search
from tests.games.boards import move_named, play_names
from tests.reference import read_lines, reference_files


@pytest.mark.parametrize("path", reference_files("reversi", "*.jsonl.xz"))
def test_recorded_games_replay_exactly(path):
    for game in read_lines(path):
        position = STARTS[1].position()
        for move, legal in zip(game["moves"], game["legal"], strict=True):
            assert not position.ending(), game["id"]
            found = map(position.name_of, sorted(position.legal_moves() or [PASS]))
            assert list(found) == legal, game["id"]
            play_names(position, [move])
        board = "".join("XO-"[position.owner_at(x, 7 - y)] for y in range(8) for x in range(8))
        assert position.ending(), game["id"]
        assert (board, ["black", "white", None][position.winner()]) == (
            game["final"],
            game["winner"],
        )
        assert [position.stats(side)["discs"] for side in (0, 1)] == [game["black"], game["white"]]


def endgames(path):
    for line in path.read_text().splitlines():
        if not line.startswith("#"):
            _, board, side, _, value, *moves = line.split()
            yield Reversi(board, "XO".index(side)), int(value), dict(m.split(":") for m in moves)


def solved(position):
    verdict = Search(Evaluation(), 10**6, 0).solve(position)
    return (verdict - WIN if verdict > 0 else verdict + WIN if verdict else 0) // DISC_WORTH


@pytest.mark.parametrize("path", reference_files("reversi", "endgames*.txt"))
def test_the_search_solves_each_endgame(path):
    for position, value, moves in endgames(path):
        assert set(map(position.name_of, position.legal_moves())) == moves.keys()
        assert solved(position) == value


@pytest.mark.study
@pytest.mark.parametrize("path", reference_files("reversi", "endgames*.txt"))
def test_the_search_gives_every_endgame_move_its_value(path):
    for position, _, moves in endgames(path):
        for name, value in moves.items():
            assert -solved(position.after(move_named(position, name))) == int(value)
