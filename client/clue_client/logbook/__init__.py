"""Keeps the typed log of a game on a real board, and answers the prompt of `clue notes`."""
