"""The helpers with which our games word their cards and messages."""

from doctrine._util.text import folded, inert, plural, quoted

__all__ = ["folded", "inert", "plural", "quoted"]
