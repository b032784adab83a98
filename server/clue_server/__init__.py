"""The referee. Private: run it with `clue serve`."""
