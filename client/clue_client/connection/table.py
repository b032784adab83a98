"""`Table`, the async client that every other client is built on, and the ways to open one."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Self, TypeVar, cast

from msgspec.structs import replace

from clue_client.bots import Bot
from clue_client.connection import take_over
from clue_client.connection.autoplay import play_through
from clue_client.connection.handshake import closing_on_error, refusal, say_hello
from clue_client.connection.session import Session
from clue_client.detective import Knowledge, Sheet, deduce
from clue_client.storage.memos import Created
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile, new_token
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.invite import Invite, read_invite
from clue_protocol.phrases import msg
from clue_protocol.text import clean_name
from clue_protocol.view import View
from clue_protocol.wire.intents import GameMove, Hello, Intent
from clue_protocol.wire.messages import Ack, Audit, Error, Message, Renamed, Seated

M = TypeVar("M", bound=Message)
LONGEST_SENT_NAME = 100  # a server's own limit is lower


class Table:
    """One person's connection to a table.

    Iterate over it for messages. `view` holds all that you have read so far, and no more.
    """

    def __init__(self, session: Session) -> None:
        self.invite, self.name = session.seated.invite, session.seated.name
        self.page_url = session.seated.page_url  # for our own front ends; not public
        self.view = View()
        self.timeout: float | None = None  # the seconds that a read may wait, unless it says
        self._session, self._inbox = session, session.inbox
        self.answers = session.answers  # for our own front ends and bots; not public

    @property
    def sheet(self) -> Sheet:
        """Returns all that follows for certain from the view, and the odds of the rest."""
        return deduce(Knowledge.of(self.view))

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        if self.timeout is None:
            return await self._read()
        async with self._within(self.timeout, "message"):
            with suppress(StopAsyncIteration):
                return await self._read()
        raise StopAsyncIteration

    async def next(self, kind: type[M], timeout: float | None = None) -> M:
        """Reads on to the next message of this kind. Raises TimeoutError after `timeout`."""
        wanted = getattr(kind, "__name__", "such message")
        async with self._within(self.timeout if timeout is None else timeout, wanted):
            with suppress(StopAsyncIteration):
                while not isinstance(message := await self._read(), kind):
                    pass
                return message
        raise ClueError("You have left this table.")

    async def expect_no(self, kind: type[Message] | None = None, seconds: float = 0.25) -> None:
        """Reads for this long, and raises AssertionError at a message of this kind, or any."""
        with suppress(TimeoutError):
            message = await self.next(kind or cast(type[Message], object), seconds)
            raise AssertionError(f"{self.name} was sent {message!r}.")

    async def _read(self) -> Message:
        message = await self._inbox.get()
        self.view.apply(message)
        if isinstance(message, Seated):
            self.name = message.name
        elif isinstance(message, Renamed) and message.name == self.name:
            self.name = message.to
        return message

    @asynccontextmanager
    async def _within(self, seconds: float | None, wanted: str) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None if seconds == inf else seconds):
                yield
        except TimeoutError:
            seat = self.view.waiting
            state = "" if seat is None else f" The game waits for {self.view.names[seat]}."
            raise TimeoutError(f"{self.name} got no {wanted} in {seconds:g} s.{state}") from None

    async def send(self, intent: Intent) -> None:
        """Sends an intent, and waits until the referee has carried it out. Raises `Refusal`."""
        answers: list[Error | None] = []
        self._post(intent, answers.append)
        await self._inbox.wait_for(lambda: answers)
        if answers[0]:
            raise refusal(answers[0])

    def post(self, intent: Intent) -> None:
        """Sends without waiting. A refusal comes among the messages, as an `Error`.

        An intent that carries an `n` is always answered there, by an `Ack` or `Error` with it.
        """

        def answered(error: Error | None) -> None:
            if error:
                self._inbox.put(replace(error, n=intent.n))
            elif intent.n is not None:
                self._inbox.put(Ack(intent.n))

        self._post(intent, answered)

    async def settled(self) -> None:
        """Returns once all that was sent has been answered, and no deal is half made."""
        await self._inbox.wait_for(self._session.is_settled)

    async def play(self, bot: Bot) -> Audit:
        """Lets a bot answer every prompt from here to the end of the game.

        Once a game's audit has been read, that is the next game: it waits for the rematch.
        """
        return await play_through(self, bot)

    def _post(self, intent: Intent, answered: Callable[[Error | None], None]) -> None:
        """Queues an intent. A move names the prompt last read, so it cannot answer a later one."""
        intent, prompt = replace(intent, n=None), self.view.prompt
        if isinstance(intent, GameMove) and intent.prompt is None and prompt:
            intent = replace(intent, prompt=None if self.answers.is_accepted(prompt) else prompt.id)
        self._session.post(intent, answered)


def seat_of(table: Table) -> SeatFile:
    """Returns the table's seat file, which is no part of the public API."""
    return table._session.seat


def session_of(table: Table) -> Session:
    """Returns the table's session, which is no part of the public API."""
    return table._session


@asynccontextmanager
async def join_table(
    profile: Profile,
    invite: str | Invite,
    name: str,
    *,
    watch: bool = False,
    may_own: bool = True,
    share: bool = True,
    wants_seat: bool = False,
    back_on_key: bool = False,
    can_be_asked: bool = False,
    screen: bool = False,
    ask_owner: Callable[[str], object] | None = None,
) -> AsyncIterator[Table]:
    """Sits at a table, or takes back the seat that this profile has there under this name.

    A seat's link takes that seat, under its own name. With `ask_owner`, a name that is an absent
    player's is asked of the table's owner, and `ask_owner` is given a sentence to show meanwhile.
    """
    invite = read_invite(invite) if isinstance(invite, str) else invite
    if not invite.code:
        raise Unreadable(
            msg(
                "That invite names a server, and no table. Ask for one that ends in a code, "
                "or open a table there with clue host --on."
            )
        )
    wishes = Hello(
        name,
        watch=watch,
        may_own=may_own,
        share=share,
        wants_seat=wants_seat,
        back_on_key=back_on_key,
        can_be_asked=can_be_asked,
        screen=screen,
        answer_if_slow=can_be_asked,
    )
    if invite.seat_code:
        seat, handshake = await take_over.by_code(profile, invite, wishes)
        wishes, ask_owner = replace(wishes, watch=False), None
    else:
        seat, handshake = profile.seats.open(invite, clean_name(name, LONGEST_SENT_NAME)), None
    session = Session(invite.to(invite.code), profile, seat, wishes)
    async with session.running(handshake, ask_owner):
        yield Table(session)


@asynccontextmanager
async def create_table(
    profile: Profile,
    server: str | Invite,
    name: str,
    *,
    watch: bool = False,
    password: str | None = None,
    share: bool = True,
    back_on_key: bool = False,
    can_be_asked: bool = False,
) -> AsyncIterator[Table]:
    """Opens a new table on a server, as its owner."""
    server, name = read_invite(str(server)).to(""), clean_name(name, LONGEST_SENT_NAME)
    wishes = Hello(
        name,
        watch=watch,
        share=share,
        back_on_key=back_on_key,
        can_be_asked=can_be_asked,
        answer_if_slow=can_be_asked,
    )
    hello = replace(wishes, token=new_token(), create=True, password=password)
    handshake = await say_hello(server, hello)
    with closing_on_error(handshake.socket):
        # Only the code: the address that worked, and its key, are the ones to come back to.
        invite = server.to(read_invite(handshake.seated.invite).code)
        seat = profile.seats.open(invite, name, hello.token)
    seat.add(Created())
    session = Session(invite, profile, seat, wishes)
    async with session.running(handshake):
        yield Table(session)
