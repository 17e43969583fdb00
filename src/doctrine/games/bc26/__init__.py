"""Battlecode 2026, "Uneasy Alliances"."""
