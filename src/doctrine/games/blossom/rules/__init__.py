"""The rules of blossom. docs/blossom.md states them."""
