"""What the board games share: the driver of their moves, and their scene."""
