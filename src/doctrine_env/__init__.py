"""`verifiers` finds an environment by the name of a top-level package, so this is ours."""

from doctrine.adapters.verifiers_env import DoctrineEnv, DoctrineTaskset, OneCallHarness

__all__ = ["DoctrineEnv", "DoctrineTaskset", "OneCallHarness"]
