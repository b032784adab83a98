"""A place at a table: the async client that every other client is built on."""

import asyncio
import os
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self, TypeVar

from msgspec.structs import replace

from clue_client.auditor import Auditor
from clue_client.autoplay import RETRY_SECONDS, play_through
from clue_client.bots import Bot
from clue_client.detective import Knowledge, Sheet, deduce
from clue_client.guard import Guard
from clue_client.line import Greeting, Letter, Line, greet, refusal
from clue_client.seat_file import Joined, Left, Refused, SeatFile, new_token
from clue_protocol import wire
from clue_protocol.errors import ClueError, Misbehaved, Refusal, Unreadable
from clue_protocol.intents import GameMove, Hello, Intent, Leave, type_of
from clue_protocol.invite import Invite, read_invite
from clue_protocol.messages import (
    Audit,
    CaughtUp,
    Chat,
    Committed,
    Dealing,
    Error,
    FromServer,
    Link,
    Message,
    Prompt,
    Seated,
)
from clue_protocol.text import clean_name
from clue_protocol.view import View

M = TypeVar("M", bound=Message)
_MOST_UNREAD = 200_000
_MOST_OUTBOX = 1000
_LONGEST_NAME = 100  # a server's own limit is lower


class Table:
    """Iterate over it for messages. `view` holds all that you have read so far, and no more."""

    def __init__(self, invite: Invite, seat: SeatFile, watch: bool, may_own: bool = True) -> None:
        self.invite = str(invite)
        self.name = seat.name
        self.view = View()
        self._seat, self._joined, self._may_own = seat, Joined(str(invite), watch), may_own
        self._told = View()  # runs ahead of `view`, by what is unread
        self._guard = Guard(self._told)
        self._auditor = Auditor(seat, invite.code, self._told, self._reply)
        self._line = Line(invite, self._hello, self._receive, self._report)
        self._unread: deque[Message] = deque()
        self._changed = asyncio.Event()
        self._over: BaseException | None = None
        self._answered: int | None = None  # the last prompt that we answered
        self._withheld: Prompt | None = None
        self._behind = False  # between `seated` and `caught_up`
        self._chat = 0

    @property
    def sheet(self) -> Sheet:
        """All that follows for certain from the view, and the odds of the rest."""
        return deduce(Knowledge.of(self.view))

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        while not self._unread:
            if self._over:
                raise self._over
            await self._change()
        message = self._unread.popleft()
        self.view.apply(message)
        return message

    async def next(self, kind: type[M]) -> M:
        """Read on to the next message of this kind."""
        async for message in self:
            if isinstance(message, kind):
                return message
        raise ClueError("You have left this table.")

    async def send(self, intent: Intent) -> None:
        """Returns once the referee has carried it out, or raises `Refusal`."""
        answers: list[Error | None] = []
        self._post(Letter(intent, answers.append))
        while not answers:
            self._check_open()
            await self._change()
        if answers[0]:
            raise refusal(answers[0])

    def post(self, intent: Intent) -> None:
        """Send without waiting. A refusal comes among the messages, as an `Error`."""
        self._post(Letter(intent, self._pass_on))

    async def settled(self) -> None:
        """Returns once all that was sent has been answered, and no deal is half made."""
        told = self._told
        while self._line.outbox or self._behind or (told.lobby and told.lobby.phase == "dealing"):
            self._check_open()
            await self._change()

    async def play(self, bot: Bot) -> Audit:
        """Let a bot answer every prompt from here to the end of the game."""
        return await play_through(self, bot)

    def _post(self, letter: Letter) -> None:
        self._check_open()
        intent, prompt = replace(letter.intent, n=None), self.view.prompt
        unanswered = prompt.id if prompt and prompt.id != self._answered else None
        if isinstance(intent, GameMove) and intent.prompt is None:
            intent = replace(intent, prompt=unanswered)

        def answered(error: Error | None) -> None:
            letter.answered(error)
            if error and sent:
                self._seat.add(Refused(sent))
            withheld, self._withheld = self._withheld, None
            if error and withheld and withheld is self._told.prompt:
                self._deliver(withheld)
            elif not error and isinstance(intent, GameMove) and intent.prompt is not None:
                self._answered = intent.prompt
            elif not error and isinstance(intent, Leave) and self._told.waiting is None:
                self._seat.add(Left())
            self._changed.set()

        sent = None
        try:
            wire.pack(intent)
        except (TypeError, ValueError, OverflowError):
            answered(
                Error("malformed", "That holds something that cannot be sent.", type_of(intent))
            )
            return
        sent = self._auditor.sending(intent)
        self._line.post(Letter(intent, answered))

    def _reply(self, intent: Intent) -> None:
        """The auditor's own intents. If one is refused, `deal_failed` will say so."""

        def answered(error: Error | None) -> None:
            if error and error.code == "storage":
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._reply, intent)

        if not self._over and len(self._line.outbox) < _MOST_OUTBOX:
            self._post(Letter(intent, answered))

    def _hello(self) -> Hello:
        told = self._told
        return Hello(
            self.name,
            self._seat.token,
            self._joined.watching,
            may_own=self._may_own,
            attempt=self._auditor.attempt,
            seat=told.you,
            events=len(told.events),
            chat=self._chat,
        )

    def _receive(self, frame: list[FromServer]) -> None:
        for message in frame:
            self._guard.check(message)
            self._deliver(*self._auditor.before(message))
            self._told.apply(message)
            if isinstance(message, Chat):
                self._chat = message.at
            elif isinstance(message, Seated):
                self.invite, self.name = message.invite, message.name
                self._seat.name = message.name
                self._seat.refresh()
            if isinstance(message, Seated | CaughtUp):
                self._behind = isinstance(message, Seated)
            if isinstance(message, Prompt) and self._is_being_answered(message):
                self._withheld = message
            elif not isinstance(message, Dealing | Committed):
                self._deliver(message)
            self._deliver(*self._auditor.after(message))
        self._auditor.checkpoint()
        rematch = self._told.ended and self._told.lobby and self._told.lobby.phase == "lobby"
        if rematch and not self._seat.unfinished:
            self._seat.add(self._joined)
        self._changed.set()

    def _is_being_answered(self, prompt: Prompt) -> bool:
        """After a reconnect a prompt comes again, though its answer may be on its way."""
        return any(letter.intent.prompt == prompt.id for letter in self._line.outbox)

    def _report(self, connected: bool, message: str) -> None:
        self._deliver(Link(connected, message))

    def _pass_on(self, error: Error | None) -> None:
        self._deliver(*filter(None, [error]))

    def _deliver(self, *messages: Message) -> None:
        if len(self._unread) > _MOST_UNREAD:
            raise Misbehaved("The server sent more messages than could be read.")
        self._unread += messages
        self._changed.set()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _check_open(self) -> None:
        if self._over:
            raise self._over if isinstance(self._over, ClueError) else ClueError("You have left.")

    async def _listen(self, greeting: Greeting) -> None:
        try:
            await self._line.run(greeting)
        except Exception as error:
            self._over, code = error, isinstance(error, Refusal) and error.code
            if code != "replaced":  # or the audit is the newer window's to make
                self._unread += self._auditor.given_up()
            if code in ("removed", "no_such_table"):
                self._seat.add(Left())
        finally:
            self._over = self._over or StopAsyncIteration()
            self._changed.set()

    @asynccontextmanager
    async def _seated(self, greeting: Greeting | None, invite: Invite) -> AsyncIterator[Self]:
        self._seat.hold()
        try:
            greeting = greeting or await greet(invite, self._hello())
            self._seat.add(self._joined)
            listener = asyncio.create_task(self._listen(greeting))
            try:
                await asyncio.sleep(0)  # the first frame is in hand, so this takes it in
                yield self
            finally:
                listener.cancel()
                await asyncio.wait([listener])
        except Refusal:
            self._seat.discard_if_unused()
            raise
        finally:
            self._seat.release()


def seat_of(table: Table) -> SeatFile:
    """For our own screens. It is no part of a table's public face."""
    return table._seat


@asynccontextmanager
async def join(
    invite: str | Invite, name: str, *, watch: bool = False, may_own: bool = True
) -> AsyncIterator[Table]:
    """Sit at a table, or take back the seat that this name had there.

    A script that would never start or resume a game should say that it may not own the table.
    """
    invite = read_invite(str(invite))
    if not invite.code:
        raise Unreadable(
            "That invite names a server, and no table. Ask for one that ends in a code, "
            "or open a table there with clue host --on."
        )
    seat = SeatFile.at(invite, clean_name(name, _LONGEST_NAME))
    async with Table(invite, seat, watch, may_own)._seated(None, invite) as table:
        yield table


@asynccontextmanager
async def open_table(
    server: str | Invite, name: str, *, watch: bool = False, password: str | None = None
) -> AsyncIterator[Table]:
    """Open a new table on a server, as its owner. The password defaults to CLUE_PASSWORD."""
    server, name = read_invite(str(server)).to(""), clean_name(name, _LONGEST_NAME)
    password = password or os.environ.get("CLUE_PASSWORD")
    hello = Hello(name, new_token(), watch, create=True, password=password)
    greeting = await greet(server, hello)
    try:
        # Only the code: the address that worked, and its key, are the ones to come back to.
        invite = server.to(read_invite(greeting.seated.invite).code)
        seat = SeatFile.at(invite, name, hello.token)
    except BaseException:
        greeting.socket.transport.abort()
        raise
    async with Table(invite, seat, watch)._seated(greeting, invite) as table:
        yield table
