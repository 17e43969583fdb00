"""The standard reversi chassis: an evaluation for the shared search."""
