"""A player's sheet at a table: their level of help, their marks, and the reasons."""
