import csv
import json
import shutil
import time
from contextlib import nullcontext

import psutil
import pytest

from doctrine import LeagueError, league_games, league_table
from doctrine.batch.pool import open_pool
from doctrine.league.games import replay_game
from doctrine.league.league import load_league
from doctrine.league.reading import read_league
from doctrine.league.running import workload
from doctrine.league.store import store_to_read, store_to_write
from tests.league.leagues import (
    count,
    query,
    rows,
    run_league,
    running,
    stored_games,
    wait_until,
    write_league,
)


def test_a_league_from_dry_run_to_replay(doctrine, tmp_path):
    path = write_league(tmp_path, ["loyalist", "scaffold"], pairs=3, rounds=200)
    assert "18 games to play" in doctrine("league", "run", path, "--dry-run").stdout
    assert "has not been run" in doctrine("league", "table", path, expect=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["league.toml"]
    assert "anchor" in doctrine("league", "run", path).stdout
    table = json.loads(doctrine("league", "table", path, "--json").stdout)
    assert table["complete"]
    assert [row["name"] for row in table["rows"]][-1] == "scaffold"
    assert all(r["low"] <= r["rating"] <= r["high"] and r["games"] == 12 for r in table["rows"])
    assert league_table(path.with_suffix(".sqlite")) == table["rows"]

    listing = doctrine("league", "games", path, "--entrant", "loyalist", "--csv").stdout
    there, back, *_ = csv.DictReader(listing.splitlines())
    assert (there["map"], there["seed"], there["first"]) == (
        back["map"],
        back["seed"],
        back["second"],
    )
    doctrine("league", "replay", path, back["id"], "-o", "g.json")
    doctrine("verify", "g.json")
    same = f"--seed {back['seed']} --map {back['map']} --games 1 --option round_limit=200 --json"
    match = doctrine("match", "bc26", back["first"], back["second"], *same.split())
    assert json.loads(match.stdout) == json.loads((tmp_path / "g.json").read_text())["results"]
    assert "no game 99" in doctrine("league", "replay", path, 99, expect=2).stderr


def test_a_pair_swaps_the_sides(tmp_path, pool):
    path = write_league(tmp_path, ["loyalist"], pairs=4)
    run_league(path, pool)
    with store_to_read(path.with_suffix(".sqlite")) as store:
        results = [replay_game(store, n).results for n in range(1, 9)]
    sides = [r.games[0].sides[[s.name for s in r.seats].index("loyalist")] for r in results]
    assert all({*sides[n : n + 2]} == {"A", "B"} for n in range(0, 8, 2))


def test_only_what_is_new_is_played_and_only_what_is_named_is_rated(tmp_path, pool):
    (tmp_path / "mine.json").write_text('{"spawn_curve": "lean"}')
    path = write_league(tmp_path, ["loyalist"])
    run_league(path, pool)
    first = stored_games(path)
    write_league(tmp_path, ["mine.json", "loyalist"])
    assert "is not as in the store" in read_league(path)[0].notes[0]
    with store_to_read(path.with_suffix(".sqlite")) as store:
        work = workload(load_league(path), store)
    assert (work.games, work.stored_games) == (8, 4)
    run_league(path, pool)
    assert stored_games(path)[:4] == first
    (tmp_path / "mine.json").write_text('{"spawn_curve": "lean", "notes": "Only words."}')
    run_league(path, pool)
    assert count(path, "games") == 12
    (tmp_path / "mine.json").write_text('{"spawn_curve": "swarm"}')
    assert {row.games for row in run_league(path, pool)[0].rows} == {8}
    assert (count(path, "games"), len(league_games(path))) == (20, 12)
    write_league(tmp_path, ["mine.json", "loyalist"], pairs=1)
    assert {row.games for row in run_league(path, pool)[0].rows} == {4}


def test_another_chassis_versions_games_still_open_and_are_never_mixed_in(
    tmp_path, pool, monkeypatch
):
    path = write_league(tmp_path, ["loyalist"])
    before, _ = run_league(path, pool)
    game = load_league(path).settings[0].game
    monkeypatch.setattr(game, "chassis_version", lambda: "a later one")
    monkeypatch.setattr(game, "editions", lambda: ["a later one"])
    later = read_league(path)[0]
    assert later.rows == before.rows
    assert "another version" in " ".join(later.notes)
    with store_to_read(path.with_suffix(".sqlite")) as store:
        assert workload(load_league(path), store).stored_games == 0
    query(path, "UPDATE games SET hash = '0' WHERE id = 1")
    with (
        store_to_read(path.with_suffix(".sqlite")) as store,
        pytest.raises(LeagueError, match="plays it differently"),
    ):
        replay_game(store, 1)


def test_names_order_and_workers_change_no_rating(tmp_path, pool):
    one = write_league(tmp_path, ["loyalist", "opportunist"], pairs=6, name="one")
    other = tmp_path / "other.toml"
    renamed = '[{name = "z", seat = "opportunist"}, {name = "a", seat = "loyalist"}]'
    other.write_text(one.read_text().replace('["loyalist", "opportunist"]', renamed))
    with open_pool(1) as alone:
        tables = run_league(one, pool)[0], run_league(other, alone)[0]
    figures = [sorted((row.rating, row.low, row.high) for row in table.rows) for table in tables]
    assert figures[0] == figures[1]


def test_a_killed_run_resumes_and_a_second_run_is_refused(doctrine, tmp_path, pool):
    entrants = ["loyalist", "scaffold"]
    killed = write_league(tmp_path, entrants, pairs=100_000, name="b")  # it must outlast the test
    for _ in range(2):
        before = count(killed, "games")
        with running(killed) as run:
            wait_until(lambda before=before: count(killed, "games") > before)
            with pytest.raises(LeagueError, match="in use"), store_to_write(tmp_path / "b.sqlite"):
                pass
            workers = psutil.Process(run.pid).children()
        assert workers
        wait_until(lambda workers=workers: all(map(has_ended, workers)))
    assert "still lacks" in read_league(killed)[0].notes[0]
    pairs = count(killed, "games") // 6 + 5
    whole, killed = (write_league(tmp_path, entrants, pairs=pairs, name=name) for name in "ab")
    run_league(whole, pool)
    doctrine("league", "run", killed)
    assert stored_games(killed) == stored_games(whole)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_run_rests_between_commits_so_that_readers_get_in(tmp_path, pool):
    path = write_league(tmp_path, ["loyalist", "scaffold"], pairs=100)
    commits = []
    run_league(path, pool, stage=lambda *_: nullcontext(lambda _: commits.append(time.monotonic())))
    assert count(path, "games") == 600
    assert len(commits) - 2 <= (commits[-1] - commits[0]) / 0.5


def test_overall_is_the_mean_of_the_games(tmp_path, pool):
    path = write_league(tmp_path, ["scaffold", "loyalist"], games=["bc26", "bc21"], rounds=100)
    table, _ = run_league(path, pool)
    each = [rows(game)["scaffold"].rating for game in table.by_game.values()]
    assert rows(table).keys() == {"standard", "scaffold"}
    assert rows(table)["scaffold"].rating == pytest.approx(sum(each) / 2, abs=0.1)


def test_exploitability_owes_nothing_to_the_other_entrants_and_survives_a_stop(tmp_path, pool):
    small = write_league(tmp_path, ["scaffold"], "exploit = 100", rounds=100, name="small")
    large = write_league(tmp_path, ["scaffold", "loyalist"], rounds=100, name="large")

    def stop_in_a_search(_):
        if count(large, "search_pairs") > 5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run_league(large, pool, 100, lambda *_: nullcontext(stop_in_a_search))
    one, other = rows(run_league(small, pool)[0]), rows(run_league(large, pool, 100)[0])
    assert one["scaffold"].exploitability > 0.8
    assert all(one[name].exploitability == other[name].exploitability for name in one)
    assert (count(large, "responses"), count(large, "search_pairs")) == (3, 0)


def test_a_file_that_is_no_store_of_ours_is_left_alone(tmp_path, pool):
    path = write_league(tmp_path, ["scaffold"])
    store = path.with_suffix(".sqlite")
    run_league(path, pool)
    shutil.copy(store, tmp_path / "good")
    for harm, complaint in {
        "PRAGMA user_version = 3": "Upgrade",
        "PRAGMA application_id = 7": "another program",
        "UPDATE roster SET document = '{}'": "damaged",
    }.items():
        shutil.copy(tmp_path / "good", store)
        query(path, harm)
        with pytest.raises(LeagueError, match=complaint):
            read_league(path)
    store.write_text("my diary " * 100)
    with pytest.raises(LeagueError, match="no league's store"):
        run_league(path, pool)
    assert store.read_text() == "my diary " * 100
