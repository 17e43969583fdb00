"""Relic played live over HTTP: two agents send one action a turn, and spectators watch."""
