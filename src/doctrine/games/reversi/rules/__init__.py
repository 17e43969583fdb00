"""The rules of reversi."""
