"""Blossom: two to four sides grow stones from their bases, and capture in three ways."""
