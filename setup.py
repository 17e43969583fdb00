"""Finds the packages, and compiles. All else about the distribution is in pyproject.toml."""

import sys

from setuptools import find_namespace_packages, setup

sys.path.insert(0, "")
from tools.compiler.building import StampedBuild, extensions
from tools.compiler.stamps import PACKAGE, native

# Two folders lie at the top of the repository, where people find them, and are installed inside.
GRAFTED = ["doctrines", "schemas"]

setup(
    packages=find_namespace_packages("src", include=["doctrine", "doctrine.*", "doctrine_env"])
    + [f"doctrine.{name}" for name in find_namespace_packages(include=[f"{g}*" for g in GRAFTED])],
    package_dir={"doctrine": str(PACKAGE), "doctrine_env": "src/doctrine_env"}
    | {f"doctrine.{name}": name for name in GRAFTED},
    ext_modules=[] if native.wants_source() else extensions(native.library_names()),
    cmdclass={} if native.wants_source() else {"build_ext": StampedBuild},
)
