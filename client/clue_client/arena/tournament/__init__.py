"""Ranks any number of bots, each in a process of its own, by games that the arena plays."""
