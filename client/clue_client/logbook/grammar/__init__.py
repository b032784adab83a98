"""Reads the text of a typed log as the detective's knowledge. `reader.py` is the way in."""
