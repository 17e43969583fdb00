"""The bots that play a bc21 sheet."""
