"""The compiled part: the loop of turns, and the bases of the world and the controller."""
