"""A person at a live table: its lobby, its game and its end."""
