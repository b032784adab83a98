"""Copying text to this computer's clipboard."""

import shutil
import subprocess
from contextlib import suppress

_COMMANDS = ("pbcopy", "wl-copy", "xclip -selection clipboard", "xsel -ib", "clip.exe")


def copy_by_command(text: str) -> bool:
    """Whether any of the usual clipboard commands took the text."""
    return any(_run(command.split(), text) for command in _COMMANDS)


def _run(command: list[str], text: str) -> bool:
    if shutil.which(command[0]):
        quiet = subprocess.DEVNULL
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(
                command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=2
            )
            return done.returncode == 0
    return False
