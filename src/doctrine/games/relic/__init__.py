"""Capture the Relic: a duel on 9x9 tiles, in which both sides act at once."""
