"""The full-screen game. It draws the view, and offers what `may` lists."""

from clue_client.ui.screen.app import run_app, run_replay

__all__ = ["run_app", "run_replay"]
