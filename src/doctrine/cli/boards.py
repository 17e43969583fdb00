"""Commands for the placement games: playing one by hand, and training a network."""

import secrets
import shlex
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from doctrine.cli.options import (
    Against,
    AsJson,
    Force,
    GameName,
    MoreRivals,
    Options,
    Seed,
    Workers,
    output_file,
    print_json,
    rivals_named,
)
from doctrine.errors import UsageError

_GENERATION_LIMIT = 10_000


def play(
    game_name: GameName,
    more: MoreRivals = None,
    against: Against = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Yours; by default, the one that starts.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="By default, a new one.")] = None,
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="NAME|FILE", help="By default, the usual board.")
    ] = None,
    options: Options = None,
    output: Annotated[
        Path | None,
        output_file("REPLAY", "match.json", "By default GAME-1.json, and so on."),
    ] = None,
) -> None:
    """Play a placement game yourself, in the terminal.

    Example: doctrine play reversi --against standard@level=2
    """
    from doctrine._util.files import refuse_to_overwrite
    from doctrine._util.text import find_name, quoted
    from doctrine.cli.terminal import remark, say
    from doctrine.cli.tui.app import PlayApp
    from doctrine.cli.tui.hand_play import HandPlay
    from doctrine.games import game_names, load_game, load_map
    from doctrine.kit.boards.game import BoardGame
    from doctrine.match.plan import make_plan
    from doctrine.match.replay import REPLAY_OPENING, write_replay
    from doctrine.seats.seating import Asking, ask_seats, read_seats
    from doctrine.sheets.reading import read_options

    game, typed_rivals = load_game(game_name), rivals_named(against, more)
    if not isinstance(game, BoardGame):
        playable = [name for name in game_names() if isinstance(load_game(name), BoardGame)]
        raise UsageError(f"{game.name} cannot be played by hand; {', '.join(playable)} can.")
    maps = [] if map_name is None else [load_map(game, map_name)]
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    plan = make_plan(game, 1 + len(typed_rivals), seed, maps, 1, read_options(game, options or ()))
    sides = game.sides[: plan.seats]
    if (own_side := find_name(side or sides[0], sides)) is None:
        raise UsageError(f"--side must be one of {', '.join(sides)}, not {quoted(side)}.")
    seats = read_seats(game, typed_rivals)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("`play` needs a terminal. `doctrine match` plays without one.")
    free_paths = (path for n in count(1) if not (path := Path(f"{game.name}-{n}.json")).exists())
    refuse_to_overwrite(
        output or Path(f"{game.name}-{seed}.tmp"), REPLAY_OPENING, "replay", "game.json"
    )
    others = [seat for seat, its_side in enumerate(plan.sides(0)) if sides[its_side] != own_side]
    rivals = ask_seats(plan, dict(zip(others, seats, strict=True)), Asking(), remark)
    hand_play = HandPlay(plan, rivals, sides.index(own_side), "you")
    kept: list[Path] = []

    def keep() -> None:
        """After every move, so that closing the terminal loses nothing."""
        kept[:] = kept or [output or next(free_paths)]
        write_replay(kept[0], hand_play.replay())

    PlayApp(hand_play, keep).run()
    if not kept:
        say("No move was made, so there is no replay.")
        return
    [path] = kept
    say(f"{game.title}, seed {seed}: {hand_play.verdict()}.", "bold")
    say(f"The replay is in {path}. Watch it: doctrine view {shlex.quote(str(path))}")


def train(
    game_name: GameName,
    generations: Annotated[
        int, typer.Option(metavar="N", help="Rounds of self-play and learning.")
    ] = 60,
    games: Annotated[int, typer.Option(metavar="N", help="The games against standard.")] = 400,
    seed: Seed = 1,
    output: Annotated[Path, output_file("WEIGHTS", "network.json", "Where the weights go.")] = Path(
        "network.json"
    ),
    force: Force = False,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Learn an evaluation from self-play alone, and then measure it against standard.

    Example: doctrine train baghchal -o network.json
    """
    from doctrine._util.files import check_new, write_atomically
    from doctrine.batch.pool import open_pool
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark, say
    from doctrine.games import game_names, load_game
    from doctrine.lab.evidence import fixed_rate
    from doctrine.lab.trials import Trials, counting, pairs_in, read_rivals, read_setting
    from doctrine.match.pairs import BareEntry
    from doctrine.match.plan import check_seed
    from doctrine.seats.weights import network_entry, weights_text

    setting, pairs = read_setting(game_name, (), ()), pairs_in(games, "--games")
    game = setting.game
    if game.learner is None:
        able = ", ".join(name for name in game_names() if load_game(name).learner)
        raise UsageError(f"{game.name} has nothing to train; {able} has.")
    if not 1 <= generations <= _GENERATION_LIMIT:
        raise UsageError(f"--generations must be from 1 to {_GENERATION_LIMIT:,}.")
    check_seed(seed)
    check_new(output, overwrite=force)
    with open_pool(workers) as pool:
        with stage("generations", generations) as advance:
            for done, weights in enumerate(game.learner.train(generations, seed), start=1):
                origin = {"generations": done, "seed": seed}
                write_atomically(output, weights_text(game, weights, origin))  # in case of Ctrl-C
                advance(1)
        network = BareEntry.of(network_entry(game, output.stem, weights))
        standard = read_rivals(setting, ["standard"], remark).bare_entries
        with stage("games", 2 * pairs) as advance:
            measured = Trials(setting, seed, counting(pool.play, advance))
            rate = fixed_rate(measured.scores(network, standard, "train test", pairs))
    write_atomically(output, weights_text(game, weights, origin | rate.model_dump()))
    if as_json:
        print_json(rate.model_dump() | origin | {"file": str(output)})
    else:
        say(f"Against standard, which it never trained on, it wins {rate.told()}.", "bold")
        say(f"Seat it: doctrine match {game.name} {shlex.quote(str(output))} standard")
