"""Plays a contest in this process, where a debugger can reach the bots. There is no time limit."""

import random
import sys
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Generator, Sequence
from contextlib import redirect_stdout
from functools import partial

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_client.arena.game import play_game
from clue_client.bots import Bot, load_bot
from clue_protocol.errors import Unreadable


def local_results(
    contest: Contest, bots: Sequence[str | Callable[[], Bot]], tracebacks: bool
) -> Generator[Result, None, None]:
    """Yields each game's result, in order. What the bots print goes to standard error."""
    raised = partial(_raised, tracebacks=tracebacks)
    with redirect_stdout(sys.stderr):
        makers = [_load(bot, tracebacks) if isinstance(bot, str) else bot for bot in bots]
    callers_random = random.getstate()  # each game seeds the module
    try:
        for game in range(contest.games):
            forfeits: tuple[Forfeit, ...] = ()
            with redirect_stdout(sys.stderr):
                while isinstance(
                    outcome := play_game(contest, makers, game, forfeits, raised=raised), Forfeit
                ):
                    forfeits += (outcome,)
            yield outcome
    finally:
        random.setstate(callers_random)


def _load(spec: str, tracebacks: bool) -> Callable[[], Bot]:
    try:
        return load_bot(spec)
    except Unreadable as error:
        if error.__context__:
            _raised(error.__context__, tracebacks)
        raise


def _raised(error: BaseException, tracebacks: bool) -> None:
    """Prints a bot's traceback if asked. Ctrl-C and the debugger's `quit` stop the contest."""
    if isinstance(error, KeyboardInterrupt | BdbQuit):
        raise KeyboardInterrupt from None
    if tracebacks:
        traceback.print_exception(error)
