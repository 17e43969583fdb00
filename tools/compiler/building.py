"""The setuptools command that compiles the libraries, and stamps each with its source."""

import os
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext

from tools.compiler.stamps import PACKAGE, Effort, native, stamp_of

# Hashes rely on wrapping, and scores on unfused floats. The last flag lets calls inline.
_GCC_FLAGS = ["-fwrapv", "-ffp-contract=off", "-fno-semantic-interposition"]
_GCC_FLAGS += ["-Wno-all", "-w"]  # looking for warnings in generated code took half the time


def extensions(libraries: list[str]) -> list[Extension]:
    """Name the libraries, the largest first. Their C is written only if they are built."""

    def size(library: str) -> int:
        return sum(path.stat().st_size for path in native.sources(library))

    ordered = sorted(libraries, key=size, reverse=True)
    return [Extension(native.module_name(library), sources=[]) for library in ordered]


class StampedBuild(build_ext):
    """A library counts as compiled only once its stamp is written, which is last."""

    effort = Effort.from_environment()

    def run(self) -> None:
        from tools.compiler.generating import KIT, generate

        wanted = {extension.name: extension for extension in self.extensions}
        names = [name for name in native.library_names() if native.module_name(name) in wanted]
        stamps = {name: stamp_of(name, self.effort) for name in names}  # before any edit
        sources = {name: native.sources(name) for name in [KIT, *names]}
        for made in generate(sources, self.effort):
            if made.name in wanted:
                for part in ("sources", "include_dirs", "extra_compile_args"):
                    setattr(wanted[made.name], part, getattr(made, part))
        self.parallel, self.force = os.cpu_count(), True
        package = PACKAGE if self.inplace else Path(self.build_lib, "doctrine")
        for name in names:
            (package / native.stamp_name(name)).unlink(missing_ok=True)
        super().run()
        for name, stamp in stamps.items():
            (package / native.stamp_name(name)).write_text(stamp)

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = [*extension.extra_compile_args, *_GCC_FLAGS]
        super().build_extension(extension)
