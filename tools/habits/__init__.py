"""Measures and tunes the habits of a Battlecode chassis."""
