"""Frozen suites of questions, and the score that a seat earns on one."""
