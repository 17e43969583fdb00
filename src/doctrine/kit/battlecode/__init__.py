"""What the Battlecode years share. All of it is private."""
