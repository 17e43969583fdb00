"""Battlecode 2020, "Soup"."""
