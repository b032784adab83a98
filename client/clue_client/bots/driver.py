"""Runs a bot through a game: the same way in the arena, on a server and at a live table."""

from collections.abc import Iterable

from clue_client.bots.bot import Bot
from clue_client.bots.copies import own_copy
from clue_client.bots.program import BotFailed, Program
from clue_protocol.text import quoted
from clue_protocol.wire.codec import reread
from clue_protocol.wire.events import Event
from clue_protocol.wire.intents import GameMove
from clue_protocol.wire.messages import Message, Prompt, Waiting


class BotDriver:
    """Seats one bot, tells it its seat's messages, and asks it for moves.

    A bot is told of each move's events, then whom the game waits for, and then, if that is its own
    seat, the prompt. It is asked only for the answer to a prompt that it has been told.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.seated = False
        self._prompt: Prompt | None = None
        # A built-in bot needs neither its messages copied nor its moves read again.
        is_ours = type(bot).__module__.startswith(f"{__package__}.")
        self._trusted = is_ours and not isinstance(bot, Program)

    @property
    def observes(self) -> bool:
        """Whether the bot must hear of each move as it is made, and not only at its turn."""
        return any(
            getattr(getattr(self._bot, name), "__func__", None) is not getattr(Bot, name)
            for name in ("observe", "tell")
        )

    def sit(self, seed: int) -> None:
        """Begins a game, after leaving any earlier one."""
        self.close()
        self.seated = True  # so that a bot which fails to sit is still closed
        self._bot.sit(seed)

    def tell(self, message: Message) -> None:
        """Passes on one message. Outside a game, a bot is told nothing."""
        if not self.seated:
            return
        if not self._trusted:
            message = own_copy(message)
        if isinstance(message, Prompt):
            self._prompt = message
        self._bot.tell(message)

    def catch_up(self, events: Iterable[Event], waiting: int | None, prompt: Prompt | None) -> None:
        """Tells the bot what a server would. The events and the prompt must be its seat's own."""
        for event in events:
            self.tell(event)
        if waiting is not None:
            self.tell(Waiting(waiting))
        if prompt:
            self.tell(prompt)

    def move(self) -> GameMove:
        """Returns the bot's answer to the last prompt, checked as a server would check it."""
        assert self._prompt, "the bot has not been prompted"
        move: object = self._bot.answer(self._prompt)
        if not isinstance(move, GameMove):
            raise BotFailed(f"The bot answered {quoted(repr(move))}, which is not a move.")
        return move if self._trusted else reread(move)

    def close(self) -> None:
        """Leaves the game, finished or not, if the bot is in one."""
        if self.seated:
            self.seated, self._prompt = False, None
            self._bot.close()
