"""What a match will be, settled before any sheet is written."""

from collections.abc import Sequence
from dataclasses import dataclass

from doctrine.errors import UsageError
from doctrine.kit.game import AnyGame, GameMap
from doctrine.kit.knobs import Knobs
from doctrine.kit.sim.random import Random, derive_seed

BEST_OF = 3
GAME_LIMIT = 500
SEED_LIMIT = 2**53 - 1  # the largest integer that every JSON reader keeps exact


@dataclass(frozen=True)
class Plan:
    """A match's game, maps, seed and length, from which its sides and streams derive."""

    game: AnyGame
    seed: int
    seats: int
    maps: Sequence[GameMap]  # played in turn, and again from the first if there are more games
    games: int
    stop_when_decided: bool
    options: Knobs
    edition: str  # of the chassis, for the seats that name no other
    fixed_sides: bool = False  # as in a live duel

    def map_of(self, number: int) -> GameMap:
        return self.maps[number % len(self.maps)]

    def card_of(self, number: int) -> str:
        return self.game.map_card(self.map_of(number), self.options)

    def sides(self, number: int) -> list[int]:
        """Give each seat's side in a game. The seed picks who starts where; then they rotate."""
        if self.fixed_sides:
            return list(range(self.seats))
        first = derive_seed(self.seed, "sides")
        return [(seat + first + number) % self.seats for seat in range(self.seats)]

    def world_seed(self, number: int) -> int:
        return derive_seed(self.seed, "world", number)

    def seat_seed(self, number: int, seat: int) -> int:
        return derive_seed(self.seed, "seat", number, seat)

    def is_over(self, winners: Sequence[int | None]) -> bool:
        """Tell from the winning seat of each game so far whether the series has ended."""
        left = self.games - len(winners)
        runner_up, leader = sorted(winners.count(seat) for seat in range(self.seats))[-2:]
        return left <= 0 or (self.stop_when_decided and leader > runner_up + left)


def make_plan(
    game: AnyGame,
    seats: int,
    seed: int,
    maps: Sequence[GameMap] = (),
    games: int | None = None,
    options: Knobs | None = None,
    edition: str | None = None,
) -> Plan:
    """Plan exactly `games` games, or by default a best of three (of more, given more maps)."""
    most = len(game.sides)
    if not game.fewest_seats <= seats <= most:
        wanted = f"{most}" if most == game.fewest_seats else f"{game.fewest_seats} to {most}"
        raise UsageError(f"{game.name} takes {wanted} seats, not {seats}.")
    check_seed(seed)
    count = max(BEST_OF, len(maps)) if games is None else games
    if not 1 <= count <= GAME_LIMIT:
        raise UsageError(f"A match has 1 to {GAME_LIMIT} games, not {count}.")
    if len(maps) > count:
        raise UsageError(f"{len(maps)} maps need at least {len(maps)} games, not {count}.")
    return Plan(
        game=game,
        seed=seed,
        seats=seats,
        maps=list(maps) or _pick_maps(game, seed, count),
        games=count,
        stop_when_decided=games is None,
        options=game.options() if options is None else options,
        edition=edition or game.chassis_version(),
    )


def check_seed(seed: int) -> None:
    if not 0 <= seed <= SEED_LIMIT:
        raise UsageError(f"The seed must be from 0 to {SEED_LIMIT}, not {seed}.")


def _pick_maps(game: AnyGame, seed: int, count: int) -> list[GameMap]:
    random = Random(derive_seed(seed, "maps"))
    names = list(game.map_names())
    picked = [names.pop(random.below(len(names))) for _ in range(min(count, len(names)))]
    return [game_map for name in picked if (game_map := game.named_map(name)) is not None]
