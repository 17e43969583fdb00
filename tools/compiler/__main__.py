"""Compiles what is out of date in a clone: python -m tools.compiler [GAME...]."""

import sys
import time

from tools.compiler.stamps import Effort, is_built, native


def main(games: list[str]) -> None:
    known = [name for name in native.library_names() if name != native.KIT]
    for game in games:
        if game not in known:
            sys.exit(f"There is no game {game!r}; the games are {', '.join(known)}.")
    effort = Effort.from_environment()
    stale = [name for name in [native.KIT, *(games or known)] if not is_built(name, effort)]
    if native.wants_source() or not stale:
        return
    print(f"Compiling {', '.join(stale)} ({effort} build)", flush=True)
    started = time.monotonic()
    _compile(stale)
    print(f"Compiled in {time.monotonic() - started:.0f} s")


def _compile(libraries: list[str]) -> None:
    from setuptools import Distribution
    from setuptools.errors import BaseError, CCompilerError

    from tools.compiler.building import StampedBuild, extensions

    parts = {"ext_modules": extensions(libraries), "package_dir": {"": "src"}}
    build = StampedBuild(Distribution(parts))
    build.inplace = True
    build.ensure_finalized()
    try:
        build.run()
    except (BaseError, CCompilerError) as error:
        sys.exit(f"Compiling failed: {error}\nWithout a C compiler, set DOCTRINE_PURE=1.")


main(sys.argv[1:])
