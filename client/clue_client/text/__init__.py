"""The game in words: sentences, typed commands, and line mode. The full screen uses them too."""
