"""What the arena needs of a seated bot, whether it is in the same process or not."""

import traceback
from collections.abc import Callable, Iterable
from typing import Protocol

from clue_client.bots import Bot
from clue_protocol.errors import ClueError
from clue_protocol.wire.events import Event
from clue_protocol.wire.intents import GameMove
from clue_protocol.wire.messages import Prompt


class Driver(Protocol):
    """Runs one bot through one game, as `BotDriver` does."""

    @property
    def observes(self) -> bool: ...

    def sit(self, seed: int) -> None: ...

    def catch_up(
        self, events: Iterable[Event], waiting: int | None, prompt: Prompt | None
    ) -> None: ...

    def move(self) -> GameMove: ...

    def close(self) -> None: ...


# Makes a bot for one game, or gives the driver of one that is in another process.
BotMaker = Callable[[], Bot | Driver]


def why_it_failed(error: BaseException) -> str:
    """Says in a sentence what a bot raised, and where."""
    if isinstance(error, ClueError):
        return str(error)
    where = traceback.extract_tb(error.__traceback__)[-1]
    what = traceback.format_exception_only(error)[-1].strip()[:200]
    return f"It raised {what} ({where.filename}, line {where.lineno})."
