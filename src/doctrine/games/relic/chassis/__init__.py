"""The bots that play a relic sheet."""
