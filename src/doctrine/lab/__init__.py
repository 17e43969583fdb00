"""Answers for people who edit sheets: compare, knob effects, tune and revise."""
