"""The panes that a game is drawn in. A live table and a replay use the same ones."""
