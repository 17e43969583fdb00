"""Has mypyc write the C of the kit and of some games, as one library for each."""

import os
from pathlib import Path
from typing import cast

from mypy.fscache import FileSystemCache
from mypyc.build import construct_groups, generate_c, get_mypy_config, mypycify
from mypyc.options import CompilerOptions
from setuptools import Extension

from tools.compiler import rewriting
from tools.compiler.stamps import Effort, native

KIT = native.KIT


def generate(sources: dict[str, list[Path]], effort: Effort) -> list[Extension]:
    """Give a library for each group of sources. One of the groups must be the kit."""
    groups: list[tuple[list[str], str | None]] = [
        ([str(path) for path in paths], f"doctrine._{name}") for name, paths in sources.items()
    ]
    # mypyc 2.5 crashes on a group that uses classes of another one loaded from its cache.
    # Imports are not followed, since a build has none of the package's other dependencies.
    arguments = ["--config-file=", f"--cache-dir={os.devnull}", "--follow-imports=skip"]
    arguments += [path for paths, _ in groups for path in paths]

    options = CompilerOptions(separate=True)
    # This drops the test, at each use of an attribute, that it has been set. It is sound as long as
    # every class of the kit is final or allows interpreted subclasses, which a test checks.
    options.global_opts = True
    files = FileSystemCache()
    compiled, checked, settings = get_mypy_config(arguments, None, options, files)
    grouped = construct_groups(compiled, groups, True, None)
    texts, _, needs = generate_c(checked, settings, grouped, files, options)

    [kit] = [text for each in texts for name, text in each if name.endswith(f"__{KIT}.c")]
    rewritten = [
        [
            (name, rewriting.rewrite(c, kit, effort) if name.endswith(".c") else c)
            for name, c in each
        ]
        for each in texts
    ]
    extensions = mypycify(
        arguments,
        separate=groups,
        opt_level="1" if effort is Effort.QUICK else "2",
        debug_level="0",
        skip_cgen_input=(rewritten, [(n.path, n.include_dirs, n.internal) for n in needs]),
    )
    by_name = {each.name: cast(Extension, each) for each in extensions}
    for modules, group in grouped:
        _add_entry_points(by_name[f"{group}__mypyc"], [by_name[each.module] for each in modules])
    return [by_name[native.module_name(name)] for name in sources]


def _add_entry_points(library: Extension, shims: list[Extension]) -> None:
    """Put each module's entry point inside the library. mypyc would build a file for each."""
    stems = [shim.name.rpartition(".")[2] for shim in shims]
    for stem in stems:
        if stems.count(stem) > 1:
            raise SystemExit(f"{library.name} has two modules named {stem}.py. Rename one.")
    texts = [Path(path).read_text(encoding="utf-8") for shim in shims for path in shim.sources]
    path = Path(next(iter(library.sources))).with_suffix(".entries.c")
    path.write_text("".join(map(rewriting.without_package_entry, texts)), encoding="utf-8")
    library.sources = [*library.sources, str(path)]
