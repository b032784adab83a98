"""Reads one typed line of play, as facts for the detective."""
