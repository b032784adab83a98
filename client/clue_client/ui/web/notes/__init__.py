"""Notes of a game on a real board, entered by taps and saved as the typed log of `clue notes`."""
