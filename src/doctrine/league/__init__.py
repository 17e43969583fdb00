"""Leagues: a file, a schedule, a store, ratings and a report."""
