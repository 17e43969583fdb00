"""The bots that play a bc20 sheet."""
