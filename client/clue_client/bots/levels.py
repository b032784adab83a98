"""Lists the built-in bots by level, and makes moves for a server's bots."""

from clue_client.bots.bot import Bot
from clue_client.bots.driver import BotDriver
from clue_client.bots.hard import HardBot
from clue_client.detective import RunningPencil
from clue_protocol.bot import Position
from clue_protocol.wire.events import Started
from clue_protocol.wire.intents import GameMove


class Easy(Bot):
    """The `easy` bot. It plays as `normal`, but notes only the cards that it sees, and no pass."""

    def _new_pencil(self) -> RunningPencil:
        return RunningPencil(self.view, ("has", "showed", "revealed"))


LEVELS: dict[str, type[Bot]] = {"easy": Easy, "normal": Bot, "hard": HardBot}


def decide(position: Position) -> GameMove:
    """Returns the move that a bot of this level would make had it sat there all along."""
    memory = {} if position.memory is None else position.memory
    # Taken out while it thinks, so that a bot which crashes is not used again.
    driver, events_told = memory.pop(position.level, None) or (_seated_bot(position), 0)
    started = position.events[0]
    assert isinstance(started, Started)
    driver.catch_up(position.events[events_told:], started.you, position.prompt)
    move: GameMove = driver.move()
    memory[position.level] = driver, len(position.events)
    return move


def _seated_bot(position: Position) -> BotDriver:
    driver = BotDriver(LEVELS[position.level]())
    driver.sit(position.seed)
    return driver
