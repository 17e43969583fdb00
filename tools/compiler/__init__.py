"""Compiles the engine, for setup.py. It may import only what a build has installed."""
