"""What the lesson and the puzzles share: a table with no network, which a coach answers.

A front end shows it as it does any other table. The coach sends it the same messages as a referee
would, and speaks through alerts.
"""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from clue_client.connection.answers import AnsweredPrompts
from clue_client.connection.inbox import Inbox
from clue_client.connection.session import Session
from clue_client.connection.table import Table, seat_of
from clue_client.detective import Holder
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_client.storage.settings import HelpLevel, Settings
from clue_client.table.alerts import Alert
from clue_client.table.coach import Controls
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.cells import Cell
from clue_client.table.sheet.notepad import Notepad
from clue_protocol.cards import Card
from clue_protocol.invite import CODE_LENGTH, CODE_LETTERS, Invite
from clue_protocol.phrases import msg
from clue_protocol.wire import messages as m
from clue_protocol.wire.events import Started
from clue_protocol.wire.intents import GameMove, Intent

SHARED_ACTIONS = ("hand", "notes", "why", "mark", "status", "rules", "help", "quit")


class BaseCoach(ABC):
    """The base of a `Coach`: it keeps the table, the prompt and the alerts."""

    title: str
    actions: Collection[str]

    def __init__(self, started: Started, settings: Settings) -> None:
        assert started.you is not None
        self.instruction = ""
        self.closing_lines: Sequence[str] = ()
        self._settings, self._started, self._you = settings, started, started.you
        self._controls: Controls = "keys"
        self._inbox = Inbox()
        self._alerts: list[Alert] = []  # each is announced by an `Ack` with its index
        self._prompts = 0
        table = _CoachedTable(started.seats[self._you].members[0].name, self._inbox, self._receive)
        self._notepad = _PracticeNotepad(table, settings, self._marked)
        self.joined = JoinedTable(table, self._notepad, self._leave, coach=self)

    def begin(self, controls: Controls) -> None:
        self._controls, started = controls, self._started
        chairs = tuple(
            m.Chair(side.name, side.character, tuple(m.Person(it.name) for it in side.members))
            for side in started.seats
        )
        self._inbox.put(m.Lobby(chairs, started.options, self._you, None, phase="playing"))
        self._start()

    def alert_for(self, message: m.Message) -> Alert | None:
        return self._alerts[message.n] if isinstance(message, m.Ack) else None

    def hint(self) -> None:
        self._say(Alert(msg("Hint"), [[self.instruction]]))

    def give_up(self) -> None:
        self._inbox.close()

    @abstractmethod
    def _start(self) -> None:
        """Sends the deal, and then `CaughtUp`."""

    @abstractmethod
    def _move(self, move: GameMove) -> None:
        """Answers a move that the person has made."""

    def _marked(self, cell: Cell, mark: str) -> None:  # noqa: B027  (a coach need not care)
        """Notices that the person has changed a mark on their sheet."""

    def _say(self, alert: Alert) -> None:
        """Shows an alert, once the front end has read the messages that were sent before it."""
        self._alerts.append(alert)
        self._inbox.put(m.Ack(len(self._alerts) - 1))

    def _ask(self, instruction: str, may: m.May) -> None:
        self.instruction, self._prompts = instruction, self._prompts + 1
        self._inbox.put(m.Waiting(self._you), m.Prompt(self._prompts, may))

    def _stop_asking(self) -> None:
        """Closes the open prompt, so that a move for it is refused."""
        self.instruction = self.title if self._controls == "taps" else msg("Press Enter to go on.")
        self._prompts += 1
        self._inbox.put(m.Waiting(self._you))

    def _receive(self, intent: Intent) -> m.Error | None:
        prompt = self.joined.table.view.prompt
        if not isinstance(intent, GameMove):
            return m.Error("not_now", msg("This is practice, so nobody else is here."))
        if not (prompt and prompt.id == self._prompts):
            return m.Error("not_now", msg("There is no move to make just now."))
        self._move(intent)
        return None

    async def _leave(self, keep_serving: bool) -> None:
        self._inbox.close()


class _OfflineSession(NamedTuple):
    """The parts of a session that a `Table` reads. The rest is for a connection."""

    seated: m.Seated
    seat: SeatFile
    inbox: Inbox
    answers: AnsweredPrompts


class _CoachedTable(Table):
    """A `Table` with no connection behind it: its intents are answered at once, by a function."""

    def __init__(self, name: str, inbox: Inbox, answer: Callable[[Intent], m.Error | None]) -> None:
        # The code is for the link of a page that shows this table.
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        invite = Invite("127.0.0.1", 1, code)
        seat = Profile.in_memory().seats.open(invite, name)
        offline = _OfflineSession(m.Seated(str(invite), name), seat, inbox, AnsweredPrompts())
        super().__init__(cast(Session, offline))
        self._answer = answer

    async def settled(self) -> None:
        """Returns once the coach waits for the person. After the practice, it never returns."""
        await asyncio.sleep(0)  # a coach may go on in a callback
        if self._inbox.closed:  # a script's next line is for whatever follows, and not for us
            await asyncio.Event().wait()

    def _post(self, intent: Intent, answered: Callable[[m.Error | None], None]) -> None:
        answered(self._answer(intent))


class _PracticeNotepad(Notepad):
    """A notepad in memory whose sheet concludes nothing, whatever help the person has in games."""

    def __init__(
        self, table: Table, settings: Settings, marked: Callable[[Cell, str], None]
    ) -> None:
        own = replace(settings, help_level="facts", language=settings.current_language, brief=False)
        super().__init__(table.view, seat_of(table), own)
        self._marked = marked

    @property
    def cap(self) -> HelpLevel:
        return "facts"

    def mark(self, card: Card, holder: Holder, mark: str) -> None:
        super().mark(card, holder, mark)
        self._marked((card, holder), mark)
