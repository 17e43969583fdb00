"""Battlecode 2021, "Campaign"."""
