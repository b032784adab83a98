"""Reads the environment's variables, for the command line and the library's entry points."""

import getpass
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from clue_client.storage.profile import Profile
from clue_client.text.catalogues import best_language


def default_profile() -> Profile:
    """Returns the profile in CLUE_HOME, or else in the system's folder for this user's data."""
    if chosen := os.environ.get("CLUE_HOME"):
        return Profile(Path(chosen).expanduser(), system_language())
    return Profile(platformdirs.user_data_path("clue-table", False), system_language())


def system_language() -> str:
    """Returns the language that the system's user prefers, of those that are on offer."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return best_language(tags.split(":"))
    if sys.platform == "win32":
        from ctypes import windll

        identifier = windll.kernel32.GetUserDefaultUILanguage()
        return best_language([locale.windows_locale.get(identifier, "")])
    return best_language([])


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
