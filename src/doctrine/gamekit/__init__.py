"""Parts that games share and that need no compiling."""
