"""The bots that turn a sheet into calls."""
