"""Reads the environment's variables, for the command line and the library's entry points."""

import json
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from clue_client.text.catalogues import best_language

if TYPE_CHECKING:
    from clue_client.storage.profile import Profile


def default_profile() -> "Profile":
    """Returns the profile in CLUE_HOME, or else in the system's folder for this user's data."""
    from clue_client.storage.profile import Profile  # slow to import, and --help needs none

    return Profile(_profile_folder(), system_language())


def reading_language() -> str:
    """Returns the language of `default_profile`, without importing what a profile needs."""
    with suppress(OSError, ValueError):
        match json.loads((_profile_folder() / "settings" / "settings.json").read_bytes()):
            case {"language": str(chosen)}:
                return chosen
    return system_language()


def _profile_folder() -> Path:
    if chosen := os.environ.get("CLUE_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("clue-table", False)


def system_language() -> str:
    """Returns the language that the system's user prefers, of those that are on offer."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return best_language(tags.split(":"))
    if sys.platform == "win32":
        from ctypes import windll

        identifier = windll.kernel32.GetUserDefaultUILanguage()
        main_dialect = 0x400 | (identifier & 0x3FF)  # Python does not list every dialect
        return best_language(locale.windows_locale.get(it, "") for it in (identifier, main_dialect))
    return best_language([])


def password() -> str | None:
    """Returns the password that opening a table takes, from CLUE_PASSWORD."""
    return os.environ.get("CLUE_PASSWORD")


def allows_discovery() -> bool:
    """Says whether a client may look for tables on the LAN, which CLUE_NO_DISCOVERY forbids."""
    return not os.environ.get("CLUE_NO_DISCOVERY")


def login_name() -> str:
    """Returns the user's name on this computer, fit to be a player's."""
    import getpass  # which --help does not need

    with suppress(OSError, KeyError):
        return getpass.getuser().title()[:20]
    return "Player"
