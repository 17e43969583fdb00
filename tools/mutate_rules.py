"""Changes each number of the rules, in memory, and lists the changes that no call log notices.

`make mutants` runs it. `make mutants ONLY='bc20.*REACH'` takes the mutants that a pattern finds.
"""

import importlib
import math
import os
import re
import resource
import sys
from collections import Counter
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from itertools import zip_longest
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType

from doctrine._util import native
from doctrine.games import game_names, load_game
from tools.call_logs.log import FOLDER
from tools.call_logs.mutants import Mutant, mutants_of
from tools.call_logs.set_apart import SET_APART

_SURVIVED, _DIFFERS, _FAILS = "survived", "caught by a hash", "caught by an error"
_VERDICTS = (_SURVIVED, _DIFFERS, _FAILS)  # by a child's exit code
_HANGS, _SET_APART = "caught by a hang", "set apart"
_PATIENCE = 5  # a mutant hangs if it takes so many times as long as the true rules


class _MutantImporter(SourceFileLoader):
    def __init__(self, mutant: Mutant) -> None:
        super().__init__(mutant.module, str(mutant.path))
        self._code = mutant.code()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return spec_from_file_location(name, self.path, loader=self) if name == self.name else None

    def get_code(self, fullname: str) -> CodeType:
        return self._code


def _logs_agree(game: str) -> bool:
    """Import the game afresh and replay its logs side by side, since most mutants show early."""
    for name in list(sys.modules):
        if name.startswith((f"doctrine.games.{game}", "tools.call_logs")):
            del sys.modules[name]
    read = importlib.import_module("tools.call_logs.log").CallLog.read
    replays = [read(path).agreement() for path in sorted(FOLDER.glob(f"{game}-*.json"))]
    return all(map(all, zip_longest(*replays, fillvalue=True)))


def judge(game: str, mutant: Mutant | None, cpu_seconds: int) -> str:
    """Replay in a child process, which takes the mutant with it when it ends."""
    importers = [] if mutant is None else [_MutantImporter(mutant)]
    if (child := os.fork()) == 0:
        verdict = _FAILS
        try:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            sys.meta_path[:0] = importers
            verdict = _SURVIVED if _logs_agree(game) else _DIFFERS
        finally:
            os._exit(_VERDICTS.index(verdict))
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return _VERDICTS[code] if code >= 0 else _HANGS


def _is_set_apart(mutant: Mutant) -> bool:
    return any(re.match(each, mutant.name) for patterns in SET_APART.values() for each in patterns)


def count_survivors(game: str, mutants: list[Mutant]) -> int:
    load_game(game)  # so that every child finds the libraries imported
    started = os.times().children_user
    if judge(game, None, cpu_seconds=600) != _SURVIVED:
        print(f"{game}: its logs differ even with no mutant; see tests/games/call_logs/.")
        sys.exit(2)
    cpu_seconds = _PATIENCE * math.ceil(os.times().children_user - started)
    verdicts: Counter[str] = Counter()
    for mutant in mutants:
        verdict = _SET_APART if _is_set_apart(mutant) else judge(game, mutant, cpu_seconds)
        verdicts[verdict] += 1
        if verdict == _SURVIVED:
            print(f"survived: {mutant.name}, from {mutant.old} to {mutant.new}", flush=True)
    numbers = len({mutant.number for mutant in mutants})
    told = (_DIFFERS, _FAILS, _HANGS, _SET_APART, _SURVIVED)
    counts = ", ".join(f"{verdicts[each]} {each}" for each in told)
    print(f"{game}: {numbers} numbers, {len(mutants)} mutants: {counts}", flush=True)
    return verdicts[_SURVIVED]


def main(pattern: str = "") -> int:
    if native.is_compiled(native.KIT):
        print("Compiled code cannot be mutated. Set DOCTRINE_PURE=1, as `make mutants` does.")
        return 2
    chosen = {
        game: mutants
        for game in game_names()
        if (mutants := [each for each in mutants_of(game) if re.search(pattern, each.name)])
    }
    if not chosen:
        print(f"No mutant's name has {pattern!r}; one is 'bc20 constants.GUN_REACH up'.")
        return 2
    return 1 if sum(count_survivors(game, mutants) for game, mutants in chosen.items()) else 0


if __name__ == "__main__":
    with TemporaryDirectory() as sys.pycache_prefix:  # every child imports a game again
        sys.dont_write_bytecode = False
        sys.exit(main(*sys.argv[1:2]))
