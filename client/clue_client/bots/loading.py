"""Loads a bot by its name: a level, a Python class or a command."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import signature
from pathlib import Path
from types import ModuleType

from clue_client.bots.bot import Bot
from clue_client.bots.levels import LEVELS
from clue_client.bots.program import Program
from clue_protocol.errors import Unreadable
from clue_protocol.text import harmless, quoted

_LONGEST = 200  # of a name or a cause, in an error


def load_bot(spec: str) -> Callable[[], Bot]:
    """Returns what makes the bot named by a level, module:Class, file.py:Class or exec:COMMAND."""
    if spec in LEVELS:
        return LEVELS[spec]
    if spec.startswith("exec:"):
        return partial(Program, _command(spec.removeprefix("exec:")))
    source, _, name = spec.rpartition(":")
    if not source or not name.isidentifier():
        raise Unreadable(
            f"There is no bot {quoted(spec, _LONGEST)}. "
            "Name easy, normal, hard, module:Class, file.py:Class or exec:COMMAND."
        )
    found = getattr(_module(source), name, None)
    if found is None:
        raise Unreadable(f"{quoted(source, _LONGEST)} has no class {quoted(name)}.")
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise Unreadable(f"{quoted(name)} must be a class that extends clue_client.Bot.")
    try:
        signature(found).bind()
    except TypeError:
        raise Unreadable(f"{quoted(name)} must have an __init__ that needs no arguments.") from None
    return found


def _command(line: str) -> list[str] | str:
    windows = sys.platform == "win32"
    try:
        words = shlex.split(line, posix=not windows)
    except ValueError as error:
        raise Unreadable(f"The command {quoted(line, _LONGEST)} is cut short: {error}.") from None
    if not words:
        raise Unreadable('Give a command after exec:, as in "exec:node bot.js".')
    program = shutil.which(words[0].strip('"'))
    if not program:
        raise Unreadable(f"There is no program {quoted(words[0], _LONGEST)} that can be run.")
    if not windows:
        return words
    # There, a program splits its own command line, and only an .exe starts without its suffix.
    return f'"{os.path.abspath(program)}"{line.lstrip().removeprefix(words[0])}'


def _module(source: str) -> ModuleType:
    named = quoted(source, _LONGEST)
    is_file = source.endswith(".py")
    if is_file and not os.path.isfile(os.path.expanduser(source)):
        raise Unreadable(f"There is no file {named}.")
    try:
        if is_file:
            return _run_file(Path(source).expanduser().resolve())
        _make_importable(Path.cwd())
        return import_module(source)
    except (Exception, SystemExit) as error:  # it is anyone's code
        cause = harmless(f"{type(error).__name__}: {error}"[:_LONGEST])
        raise Unreadable(f"{named} cannot be loaded: {cause}.") from None


@cache
def _run_file(path: Path) -> ModuleType:
    _make_importable(path.parent)
    # Named after its whole path, so that two bot.py, or a random.py, displace nothing.
    spec = spec_from_file_location(f"<{path}>".replace(".", "_"), path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
