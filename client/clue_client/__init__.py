"""Play Clue from Python."""
