"""The game's dialogs, which open over a screen."""
