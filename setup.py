"""Finds the packages, and compiles. All else about the distribution is in pyproject.toml."""

import os
import runpy
from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src/doctrine")
native = runpy.run_path(str(PACKAGE / "_util" / "native.py"))
DIGEST = native["native_digest"](PACKAGE)  # taken first, in case of an edit during the build
OPT_LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "3")  # 0 builds sooner, for a test of the packaging

# Hashes rely on wrapping, and scores on unfused floats. The last two flags let small calls inline.
GCC_FLAGS = ["-fwrapv", "-ffp-contract=off", "-fno-semantic-interposition", "-finline-limit=400"]

# Two folders lie at the top of the repository, where people find them, and are installed inside.
GRAFTED = ["doctrines", "schemas"]
LAYOUT = {
    "packages": find_namespace_packages("src", include=["doctrine", "doctrine.*", "doctrine_env"])
    + [f"doctrine.{name}" for name in find_namespace_packages(include=[f"{g}*" for g in GRAFTED])],
    "package_dir": {"doctrine": str(PACKAGE), "doctrine_env": "src/doctrine_env"}
    | {f"doctrine.{name}": name for name in GRAFTED},
}


class StampedBuild(build_ext):
    """Leaves the digest of the compiled source beside the result, once all of it is built."""

    def run(self) -> None:
        self.parallel = os.cpu_count()
        stamp = (PACKAGE if self.inplace else Path(self.build_lib, "doctrine")) / native["STAMP"]
        stamp.unlink(missing_ok=True)
        super().run()
        stamp.write_text(DIGEST)

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]
        super().build_extensions()


if native["wants_source"]():
    setup(**LAYOUT)
else:
    from mypyc.build import mypycify

    groups = [
        ([str(path) for path in paths], f"doctrine._{name}")
        for name, paths in native["native_groups"](PACKAGE).items()
    ]
    sources = [path for paths, _ in groups for path in paths]
    # mypyc 2.5 crashes on a group that uses classes of another one loaded from its cache. Without
    # the cache, a group whose C is unchanged is still not compiled again.
    # Imports are not followed, since a build has none of the package's other dependencies.
    arguments = ["--config-file=", f"--cache-dir={os.devnull}", "--follow-imports=skip", *sources]
    setup(
        **LAYOUT,
        ext_modules=mypycify(arguments, separate=groups, opt_level=OPT_LEVEL, debug_level="0"),
        cmdclass={"build_ext": StampedBuild},
    )
