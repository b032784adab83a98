"""Reads the environment's variables, for the command line and the library's entry points."""

import getpass
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from clue_client.storage.profile import Profile


def default_profile() -> Profile:
    """Returns the profile in CLUE_HOME, or else in the system's folder for this user's data."""
    if chosen := os.environ.get("CLUE_HOME"):
        return Profile(Path(chosen).expanduser())
    return Profile(platformdirs.user_data_path("clue-table", False))


def password() -> str | None:
    """Returns the password that opening a table takes, from CLUE_PASSWORD."""
    return os.environ.get("CLUE_PASSWORD")


def allows_discovery() -> bool:
    """Says whether a client may look for tables on the LAN, which CLUE_NO_DISCOVERY forbids."""
    return not os.environ.get("CLUE_NO_DISCOVERY")


def login_name() -> str:
    """Returns the user's name on this computer, fit to be a player's."""
    with suppress(OSError, KeyError):
        return getpass.getuser().title()[:20]
    return "Player"
