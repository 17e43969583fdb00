"""Reversi, with the historic opening or the Othello start."""
