"""Getting to a table: playing bots, hosting, joining, resuming, and their questions."""
