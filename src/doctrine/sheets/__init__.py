"""Sheets: reading them, describing them and sealing them."""
