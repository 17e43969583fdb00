"""Measures the account of how games go, which each game's brief holds.

GAME.toml here says what to measure. An account tells behaviour, and never a win rate or advice.
"""
