"""The client's background work: it takes in the server's messages, and sends our intents."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress

from msgspec.structs import replace

from clue_client.connection import take_over
from clue_client.connection.answers import AnsweredPrompts
from clue_client.connection.audit import take_overs
from clue_client.connection.audit.auditor import Auditor
from clue_client.connection.dial import OtherKey
from clue_client.connection.handshake import Handshake
from clue_client.connection.inbox import Inbox
from clue_client.connection.link import PendingIntent, ReconnectingLink
from clue_client.connection.team_marks import TeamMarkReceiver
from clue_client.connection.validation import Validator
from clue_client.storage.memos import AskedToRename, Joined, LastSeen, Left, Refused
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import CannotSave, SeatFile
from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite
from clue_protocol.permissions import phase_refusal
from clue_protocol.phrases import joined, msg
from clue_protocol.received import Received
from clue_protocol.text import name_key
from clue_protocol.view import View
from clue_protocol.wire import codec
from clue_protocol.wire.intents import GameMove, Hello, Intent, Leave, Rename, type_of
from clue_protocol.wire.messages import (
    AnsweredOnRequest,
    CaughtUp,
    Chat,
    Committed,
    Dealing,
    Error,
    FromServer,
    Lobby,
    Prompt,
    Renamed,
    Seated,
    TeamMark,
    Voided,
)

RETRY_SECONDS = 1  # while our disk or the server's is full
_MOST_OUTBOX = 1000
_MOST_SCORES = 12
_MOST_SCORES_NOTED = 1000  # at one sitting, so that no server can fill the disk with them


class Session:
    """Checks and audits the server's messages in the background, and queues them to be read."""

    def __init__(self, invite: Invite, profile: Profile, seat: SeatFile, wishes: Hello) -> None:
        """Prepares a session. Each hello will be `wishes`, with the seat and what it has heard."""
        self.seat, self.inbox = seat, Inbox()
        self.seated = Seated(str(invite), seat.name)
        self._invite, self._profile, self._wishes = invite, profile, wishes
        self._joined = Joined(str(invite), wishes.watch, wishes.wants_seat)
        self._told = View()  # of all that has arrived, read or not
        self._validator = Validator(self._told)
        self._auditor = Auditor(profile, seat, invite.code, self._told, self._reply, wishes)
        self.link = ReconnectingLink(invite, self._hello, self._receive, self.inbox)
        self.answers = AnsweredPrompts()
        self._team_marks = TeamMarkReceiver(seat, self._told)
        self._behind = False  # between `seated` and `caught_up`
        self._chat = 0  # the time of the latest line of chat that has arrived
        self._scores_noted = 0
        self._holding = ExitStack()  # see `SeatFile.held`

    @asynccontextmanager
    async def running(
        self, handshake: Handshake | None = None, ask_owner: Callable[[str], object] | None = None
    ) -> AsyncIterator[None]:
        """Holds the seat and listens to the server. Without a `handshake`, it first says hello."""
        with self._holding:
            self._holding.enter_context(self.seat.held())
            try:
                handshake = handshake or await self._say_first_hello(ask_owner)
                self.seat.add(self._joined)
                listener = asyncio.create_task(self._listen(handshake))
                try:
                    await asyncio.sleep(0)  # the first frame is in hand, so this takes it in
                    yield
                finally:
                    listener.cancel()
                    await asyncio.wait([listener])
            except Refusal:
                self.seat.discard_if_unused()
                raise
            finally:
                self.seat.put_back_lost_lines()

    async def _say_first_hello(self, ask_owner: Callable[[str], object] | None) -> Handshake:
        profile, seat, invite, hello = self._profile, self.seat, self._invite, self._hello()
        if ask_owner:
            return await take_over.by_asking(profile, seat, invite, hello, ask_owner)
        return await take_over.by_token(profile, seat, invite, hello)

    @property
    def latest_lobby(self) -> Lobby | None:
        """Returns the last lobby that has arrived, whether or not it has been read."""
        return self._told.lobby

    def is_settled(self) -> bool:
        """Says whether we have caught up, every intent is answered, and no deal is half made."""
        return not (self.link.outbox or self._behind or self._mid_deal)

    @property
    def _mid_deal(self) -> bool:
        return self._told.lobby is not None and self._told.lobby.phase == "dealing"

    def post(self, intent: Intent, answered: Callable[[Error | None], None]) -> None:
        """Saves and queues an intent. `answered` is called with its refusal, or with None."""
        self.inbox.check_open()
        try:
            codec.pack(intent)
        except (TypeError, ValueError, OverflowError):
            answered(
                Error(
                    "malformed", msg("That holds something that cannot be sent."), type_of(intent)
                )
            )
            return
        if isinstance(intent, Rename) and (refusal := self._note_rename(intent)):
            answered(codec.error_for(refusal, {"type": type_of(intent)}))
            return
        try:
            sent = self._auditor.sending(intent)
        except CannotSave as error:
            advice = msg(
                "A move is noted there before it is sent. Free some space, and make it again."
            )
            text = joined([msg("Your move was not sent."), str(error), advice])
            answered(Error("storage", text, type_of(intent)))
            return
        prompt_id = intent.prompt if isinstance(intent, GameMove) else None
        if prompt_id is not None:
            self.answers.sent(prompt_id)

        def follow_up(error: Error | None) -> None:
            withheld = None if prompt_id is None else self.answers.settle(prompt_id, not error)
            answered(error)
            if not error:
                self._auditor.carried_out(intent)
            if error and sent:
                self.seat.add(Refused(sent))
            if withheld and withheld is self._told.prompt:
                self.inbox.put(withheld)
            if not error and isinstance(intent, Leave) and self._told.waiting is None:
                self.seat.add(Left())
            self.inbox.put()

        self.link.post(PendingIntent(intent, follow_up))

    def _note_rename(self, rename: Rename) -> Refusal | None:
        """Saves that we ask for a name, or returns why we cannot ask."""
        lobby = self._told.lobby
        # If a request were saved during a game, the referee could use it to change the name that
        # the audit checks our moves by.
        cannot = msg("You cannot change your name now")
        if refusal := lobby and phase_refusal(lobby.phase, "lobby", cannot):
            return refusal
        try:
            self.seat.add(AskedToRename(rename.name, self.seat.highest_attempt))
        except CannotSave as error:
            return Refusal("storage", msg("Your name was not changed. {why}", why=str(error)))
        return None

    def _take_name(self, name: str) -> None:
        """Takes the referee's name for us, if it is ours respelt or one that we asked for.

        The audit checks moves by this name, so the referee may not choose it. A host who takes her
        seat back runs the referee herself, and may have changed her name on her phone.
        """
        seat, former = self.seat, self.seat.name
        is_host_back = seat.hosted and take_overs.is_pending(seat)
        if name_key(name) == name_key(former) or seat.has_asked_for(name) or is_host_back:
            seat.name = name
        elif not seat.exists:
            raise Refusal("replaced", msg("You changed your name in another window. Play there."))
        if seat.name != former and self._profile.settings.name == former:
            self._profile.settings.remember(name=name)

    def _follow_rename(self, renamed: Renamed) -> None:
        if renamed.name == self.seat.name:
            self._take_name(renamed.to)
        seen = self.seat.last_seen
        if seen and renamed.name in (seen.host, *seen.wins):  # or the score would count them twice
            wins = {name: won for name, won in seen.wins.items() if name != renamed.name}
            self.seat.add(LastSeen(renamed.to if seen.host == renamed.name else seen.host, wins))

    def _refile_seat(self) -> None:
        """Moves the seat's file to its name. If the disk fails, the next lobby tries again."""
        with suppress(OSError):
            if self.seat.refile(self._invite):
                self._holding.close()
                self._holding.enter_context(self.seat.held())

    def _reply(self, intent: Intent) -> None:
        """Sends an intent of the auditor's. If it is refused for good, `deal_failed` says so."""

        def answered(error: Error | None) -> None:
            if error and error.code == "storage":
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._reply, intent)

        if not self.inbox.closed and len(self.link.outbox) < _MOST_OUTBOX:
            self.post(intent, answered)

    def _hello(self) -> Hello:
        self._auditor.connecting()
        heard_attempt, heard_events = self.seat.furthest_heard
        return replace(
            self._wishes,
            name=self.seat.name,
            token=self.seat.token,
            attempt=self._auditor.attempt,
            seat=self._told.you,
            events=len(self._told.events),
            chat=self._chat,
            digest=self._auditor.digest,
            highest_attempt=self.seat.highest_attempt,
            heard_attempt=heard_attempt,
            heard_events=heard_events,
            mid_deal=self._mid_deal,
        )

    async def _listen(self, handshake: Handshake) -> None:
        try:
            await self.link.run(handshake)
        except Exception as error:
            self._auditor.checkpoint()  # a frame that ends in nonsense was still heard
            code = isinstance(error, Refusal) and error.code
            if isinstance(error, OtherKey):
                self.inbox.put(*self._auditor.given_up(msg("the server's key has changed")))
            elif code not in ("replaced", "seat_moved"):  # after those, another window audits
                self.inbox.put(*self._auditor.given_up())
            if code in ("removed", "no_such_table", "seat_moved"):
                self.seat.add(Left(for_good=True))
            self.inbox.close(error)
        finally:
            self.inbox.close()

    def _receive(self, frame: list[Received]) -> None:
        for received in frame:
            message = received.message
            self._validator.check(message)
            self.inbox.put(*self._auditor.before(message))
            self._told.apply(message)
            self._pass_on(message)
            self.inbox.put(*self._auditor.after(received))
        if self._has_another_game() and not self.seat.unfinished:
            self.seat.add(self._joined)
        self._auditor.checkpoint()

    def _has_another_game(self) -> bool:
        """Says whether the table has gone on to a rematch, which a slow one may have dealt."""
        lobby = self._told.lobby
        if self._told.ended:
            return lobby is not None and lobby.phase == "lobby"
        return lobby is not None and lobby.phase == "playing" and lobby.options.is_slow

    def _pass_on(self, message: FromServer) -> None:
        """Puts a message in the inbox, unless it is only for the audit or says nothing new."""
        match message:
            case Dealing() | Committed() | Voided() | AnsweredOnRequest():
                return
            case Prompt() if self.answers.withhold(message):
                return
            case TeamMark() if not self._team_marks.take(message, self._on_their_way()):
                return
            case Seated():
                self.seated, self._behind = message, True
                self.seat.refresh()
                self._take_name(message.name)
            case Renamed():
                self._follow_rename(message)
            case CaughtUp():
                self._behind = False
            case Chat(at=at):
                self._chat = at
            case Lobby():
                self._refile_seat()
                self._note_score(message)
        self.inbox.put(message)

    def _on_their_way(self) -> list[Intent]:
        """Lists the unanswered intents, except one that the server has already carried out."""
        intents = (pending.intent for pending in self.link.outbox)
        return [intent for intent in intents if intent.n is None or intent.n > self.seated.n]

    def _note_score(self, lobby: Lobby) -> None:
        """Saves each person's wins, keeping those of people who have since gone home."""
        before = self.seat.last_seen or LastSeen(lobby.owner_name or "", {})
        people = (person for chair in lobby.seats for person in chair.members if not person.bot)
        wins = before.wins | {person.name: person.wins for person in people if person.wins}
        seen = LastSeen(
            before.host, dict(sorted(wins.items(), key=lambda it: -it[1])[:_MOST_SCORES])
        )
        if seen != self.seat.last_seen and self._scores_noted < _MOST_SCORES_NOTED:
            self._scores_noted += 1
            self.seat.add(seen)
