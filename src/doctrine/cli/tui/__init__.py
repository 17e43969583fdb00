"""Playing a placement game by hand, in the terminal."""
