"""Seats: whoever supplies one side's sheet."""
