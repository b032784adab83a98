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
from clue_protocol.text import harmless, listed, quoted

_LONGEST = 200  # of a name or a cause, in an error


def load_bot(spec: str) -> Callable[[], Bot]:
    """Returns what makes the bot named by a level, a class, a file or a command."""
    if spec in LEVELS:
        return LEVELS[spec]
    if spec.startswith("exec:"):
        return partial(Program, _command(spec.removeprefix("exec:")))
    if spec.endswith(".py"):
        return _checked(_only_bot_in(spec))
    source, _, name = spec.rpartition(":")
    if not source or not name.isidentifier():
        raise Unreadable(
            f"There is no bot {quoted(spec, _LONGEST)}. "
            "Name easy, normal, hard, file.py, file.py:Class, module:Class or exec:COMMAND."
        )
    found = getattr(_module(source), name, None)
    if found is None:
        raise Unreadable(f"{quoted(source, _LONGEST)} has no class {quoted(name)}.")
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise Unreadable(f"{quoted(name)} must be a class that extends clue_client.Bot.")
    return _checked(found)


def bot_name(spec: str) -> str:
    """Returns what to call a bot in a table of results."""
    if spec.startswith("exec:"):
        return "program"
    name = Path(spec).stem if spec.endswith(".py") else spec.rpartition(":")[2]
    return harmless(name[:40]).strip() or "bot"


def _only_bot_in(file: str) -> type[Bot]:
    """Finds the one bot that a file defines, leaving aside any that it only builds on."""
    module = _module(file)
    classes = {it for it in vars(module).values() if isinstance(it, type) and issubclass(it, Bot)}
    own = {it for it in classes if it.__module__ == module.__name__}
    bots = own - {base for it in own for base in it.__mro__[1:]}
    if len(bots) == 1:
        return bots.pop()
    named = quoted(file, _LONGEST)
    if not bots:
        raise Unreadable(f"{named} has no class that extends clue_client.Bot.")
    names = harmless(listed(sorted(bot.__name__ for bot in bots))[:_LONGEST])
    raise Unreadable(f"{named} has several bots: {names}. Name one, as in file.py:Class.")


def _checked(bot: type[Bot]) -> type[Bot]:
    try:
        signature(bot).bind()
    except TypeError:
        name = quoted(bot.__name__)
        raise Unreadable(f"{name} must have an __init__ that needs no arguments.") from None
    return bot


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
