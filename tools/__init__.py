"""Generators of the docs' tables and the schemas. They are not installed."""
