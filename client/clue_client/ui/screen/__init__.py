"""The full screen: a front end that draws the table model, and is played by keys and the mouse."""

from clue_client.ui.screen.app import run_app, run_replay, run_review

__all__ = ["run_app", "run_replay", "run_review"]
