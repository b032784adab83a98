"""A game, drawn: the same panes serve a live table and a replay."""
