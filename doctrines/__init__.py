"""Shipped sheets, a folder a game. Installed as `doctrine.doctrines`."""
