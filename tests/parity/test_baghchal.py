import pytest

from doctrine.games.baghchal.maps import LAIRS
from tests.games.boards import play_names
from tests.reference import read_lines, reference_files


@pytest.mark.parametrize("path", reference_files("baghchal", "*.jsonl.xz"))
def test_recorded_games_replay_exactly(path):
    for game in read_lines(path):
        position = LAIRS[0].position()
        for move, legal in zip(game["moves"], game["legal"], strict=True):
            assert not position.ending(), game["id"]
            assert sorted(map(position.name_of, position.legal_moves())) == legal, game["id"]
            play_names(position, [move])
        board = "".join("ST."[position.owner_at(x, 4 - y)] for y in range(5) for x in range(5))
        assert (board, position.in_hand, position.killed) == (
            game["final"],
            game["in_hand"],
            game["killed"],
        )
        # The recording program drew those games too early, by ignoring whose move it was.
        assert position.ending() == ("" if game["end"] == "layout_repetition" else game["end"])
        assert ["sheep", "tigers", None][position.winner()] == game["winner"]
