"""Compiled parts that games share."""
