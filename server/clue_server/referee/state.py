"""Defines a table's state: all that is stored about it, apart from its moves and chat."""

import hashlib
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from clue_protocol.cards import Suspect
from clue_protocol.errors import Refusal
from clue_protocol.hand_over import REQUESTS_FOR_A_SEAT
from clue_protocol.hashes import RefereeKey
from clue_protocol.match import Match
from clue_protocol.options import Level, Options
from clue_protocol.permissions import phase_refusal
from clue_protocol.phrases import msg
from clue_protocol.text import name_key, quoted, readings
from clue_protocol.wire.fields import OwnMarks, Rig, Terms
from clue_protocol.wire.messages import Chat, DealFailed, Phase, TeamMark

RequestKind = Literal["pause", "return", "hand_over", "join"]
_MOST_REGULARS = 50


class SeatOffer(Struct, frozen=True):
    """A code under which a player has offered their seat, and the marks that go with it."""

    code_hash: str | None  # None once it is spent
    expires: float  # in seconds since 1970
    marks: OwnMarks | None


class AlertAddress(Struct, frozen=True):
    """Where a player's turn alerts go, and in which language. The URL is a secret."""

    url: str
    language: str

    def __repr__(self) -> str:
        return "AlertAddress(...)"


class PendingRequest(Struct, frozen=True, omit_defaults=True):
    """A request that is neither granted nor denied. One to return has the new device's token."""

    number: int
    kind: RequestKind
    guest: int  # 0 in a request to join, which comes from someone who is no guest yet
    token_hash: str | None = None
    to: int | None = None  # the watcher who would be handed the guest's seat
    agreed: tuple[int, ...] = ()  # the guests who have said yes
    name: str | None = None  # of whoever asks to join

    @property
    def is_for_a_seat(self) -> bool:
        return self.kind in REQUESTS_FOR_A_SEAT


class Regular(Struct, frozen=True):
    """What is kept for someone who has left, until their name comes back."""

    name_key: str
    wins: int
    character: Suspect | None


class FoundersDevice(Struct, frozen=True):
    """The founder's own token, after her seat went to another device on other people's word."""

    guest: int
    token_hash: str


class BackupPoint(Struct, frozen=True):
    """How far a table had come when the backup that it was restored from was made."""

    attempt: int
    moves: int


class Deadline(Struct, frozen=True, omit_defaults=True):
    """When a stand-in moves for the seat that a slow game waits for, by the server's clock."""

    seat: int
    at: float
    warned: bool = False  # the time is nearly out
    paused_at: float | None = None


class Guest(Struct, frozen=True, omit_defaults=True):
    """A player, a watcher or a bot. An id is never used twice at a table, though a name may be."""

    id: int
    name: str
    token_hash: str | None = None
    bot: Level | None = None
    watching: bool = False
    share: bool = False  # their client gives a share of the seed
    may_own: bool = True
    character: Suspect | None = None
    team: int | None = None
    seat: int | None = None  # in the latest game; it decides which secrets they are sent
    # Why a stand-in plays for them. "idle": their time ran out, and it ends with the turn. "away":
    # it ends when they reconnect. "gone": they are connected but not playing, and it ends when they
    # show that they are there. "resigned": they asked for it.
    stand_in: Literal["idle", "away", "resigned", "gone"] | None = None
    quit: bool = False
    wins: int = 0
    rules_version: int = 1  # the highest that their client knew, when it last joined
    replaced_by: str | None = None  # who was handed their seat, in the latest game
    wants_seat: bool = False  # as a watcher
    back_on_key: bool = False  # if their time runs out, they are "gone" and not just "idle"
    offer: SeatOffer | None = None
    let_in_by: str | None = None  # who allowed their seat's move to a new device, in this game
    # Whether a person is at their client, who can second a request. It comes from their latest
    # hello. A guest who was stored before it existed is taken to be a person.
    can_be_asked: bool = True
    has_chosen: bool = False  # they set `wants_seat` themselves, so no later hello changes it
    former_names: tuple[str, ...] = ()  # as name keys
    # Those of the table's `moved_tokens` that were theirs. None for a guest stored without it.
    former_tokens: tuple[str, ...] | None = None
    screen: bool = False  # a big screen, which always watches and is listed apart from people
    answer_for_me: bool | None = None  # as they last said
    answer_if_slow: bool = False  # from their latest hello
    missed_deadlines: int = 0  # in a slow game, since they were last at the table
    back_since: BackupPoint | None = None  # the latest restore since which they have come
    lost_game: int | None = None  # the attempt of a restored game that is void for them alone
    alerts: AlertAddress | None = None

    @property
    def would_watch(self) -> bool:
        """Whether they have asked to watch the next game."""
        return self.has_chosen and not self.wants_seat


class Deal(Struct, frozen=True):
    """The commitments and shares so far, in the order of the contributors."""

    terms: Terms
    commitments: tuple[str | None, ...]
    shares: tuple[str | None, ...]
    rig: Rig | None = None

    def match(self, key: RefereeKey) -> Match:
        """Returns the game at its deal. Every share must be in."""
        return Match(self.terms, [*filter(None, self.shares)], key.sign, self.rig)


class FailedDeal(Struct, frozen=True):
    """Why the latest deal failed, and the ids of the guests who were not there to be told."""

    message: DealFailed
    untold: tuple[int, ...]


class AddressedMark(Struct, frozen=True):
    """A mark on a team's sheet, and the seat whose players alone may see it."""

    seat: int
    message: TeamMark


class State(Struct, frozen=True, omit_defaults=True):
    """The people, options and phase of one table."""

    guests: tuple[Guest, ...] = ()
    owner: int | None = None
    options: Options = Options()
    phase: Phase = "lobby"
    attempts: int = 0
    dealing: Deal | None = None
    game: Deal | None = None  # the latest, kept through the lobby for anyone who missed its end
    rig: Rig | None = None
    locked: bool = False
    paused: bool = False
    announced: bool = False
    removed: tuple[str, ...] = ()  # name keys and token hashes
    last_id: int = 0
    requests: tuple[PendingRequest, ...] = ()
    regulars: tuple[Regular, ...] = ()
    moved_tokens: tuple[str, ...] = ()  # the hashes of those whose seats went to other devices
    previous: Deal | None = None  # the game before `game`, for anyone who missed its end
    failed: FailedDeal | None = None
    used_attempts: int = 0  # the highest that clients may have seen, if a backup has lost it
    team_marks: tuple[AddressedMark, ...] = ()  # of the game in play: one for a cell at most
    voided: tuple[int, ...] = ()  # the attempts whose games were lost to a restored backup
    lent_by: int | None = None  # the founder, while someone else is the owner
    founders_device: FoundersDevice | None = None
    pace: Literal["default", "solo", "chosen"] = "default"  # why `bot_seconds` is what it is
    answered_on_request: tuple[int, ...] = ()  # the ids of prompts, in `game` and `previous`
    deadline: Deadline | None = None

    @property
    def founder(self) -> int | None:
        """The guest whose table it is."""
        return self.lent_by or self.owner

    def runs_the_table(self, guest: Guest) -> bool:
        """Returns whether the guest is the owner or the founder."""
        return guest.id in (self.owner, self.lent_by)

    def answers_for(self, guest: Guest) -> bool:
        """Returns whether the guest has asked for a stand-in to give their answers."""
        if guest.answer_for_me is None:
            return guest.answer_if_slow and self.options.is_slow
        return guest.answer_for_me

    @property
    def players(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.watching]

    @property
    def is_listed(self) -> bool:
        """Whether strangers on the network may ask to join."""
        return self.announced and not self.locked

    @property
    def current_deal(self) -> Deal | None:
        """The game that is being dealt, is being played or has just ended. None in the lobby."""
        return self.dealing or (self.game if self.phase != "lobby" else None)

    @property
    def worth_keeping(self) -> bool:
        """Whether the table has a score or a game under way, which its people would miss.

        A slow game is under way while its lobby fills, which can take days.
        """
        people: tuple[Guest | Regular, ...] = (*self.guests, *self.regulars)
        is_under_way = self.options.is_slow or self.phase in ("dealing", "playing")
        return is_under_way or any(person.wins for person in people)

    def find(self, name: str) -> Guest | None:
        key = name_key(name)
        return next((guest for guest in self.guests if name_key(guest.name) == key), None)

    def lookalike(self, name: str) -> Guest | None:
        looks = readings(name)
        return next((guest for guest in self.guests if looks & readings(guest.name)), None)

    def named(self, name: str) -> Guest:
        if guest := self.find(name):
            return guest
        raise Refusal(
            "no_such_person", msg("Nobody at this table is called {name}.", name=quoted(name))
        )

    def changing(self, *whom: Guest, **fields: Any) -> "State":
        """Returns the state with these fields of these guests changed."""
        ids = {guest.id for guest in whom}
        guests = tuple(replace(g, **fields) if g.id in ids else g for g in self.guests)
        return self if guests == self.guests else replace(self, guests=guests)

    def adding(self, name: str, **fields: Any) -> "State":
        guest = Guest(self.last_id + 1, name, **fields)
        return replace(self, guests=(*self.guests, guest), last_id=guest.id)

    def without(self, *whom: Guest) -> "State":
        """Returns the state without these guests, whose scores are kept for their return."""
        ids = {guest.id for guest in whom}
        guests = tuple(guest for guest in self.guests if guest.id not in ids)
        kept = (
            Regular(name_key(guest.name), guest.wins, guest.character)
            for guest in whom
            if not guest.bot and (guest.wins or guest.character)
        )
        owner, lent_by = self.owner, self.lent_by
        if lent_by in ids:  # the founder has gone, so the borrower keeps the table
            lent_by = None
        if owner in ids:  # the table goes back to its founder, if it was lent
            owner, lent_by = lent_by, None
        return replace(
            self,
            guests=guests,
            owner=owner,
            lent_by=lent_by,
            locked=self.locked and owner is not None,  # or nobody could ever unlock it
            requests=tuple(request for request in self.requests if request.guest not in ids),
            regulars=(*self.regulars, *kept)[-_MOST_REGULARS:],
        )

    def without_requests(self, kind: RequestKind, guest: Guest | None = None) -> "State":
        """Drops the requests of this kind that concern the guest or, with None, anyone."""
        kept = tuple(r for r in self.requests if r.kind != kind or (guest and r.guest != guest.id))
        return self if kept == self.requests else replace(self, requests=kept)

    def in_lobby(self) -> "State":
        """Returns the table in its lobby, without those who quit, marks, or requests to pause."""
        state = self.without(*(guest for guest in self.guests if guest.quit))
        return replace(state.without_requests("pause"), phase="lobby", dealing=None, team_marks=())

    def without_games(self) -> "State":
        """Returns the table in its lobby, with its people and score, and no game to tell."""
        state = self.changing(*self.guests, seat=None, stand_in=None, replaced_by=None)
        return replace(state.in_lobby(), game=None, previous=None, paused=False, requests=())

    def require(self, phase: Phase, cannot: str) -> None:
        """Refuses unless the table is in this phase."""
        if refusal := phase_refusal(self.phase, phase, cannot):
            raise refusal


class AddressedChat(Struct, frozen=True, omit_defaults=True):
    """A line of chat, and who may read it."""

    chat: Chat
    readers: tuple[int, ...] | None = None  # guests' ids; None for all
    held_in: int | None = None  # the attempt during which only watchers may read it

    def is_for(self, guest: Guest) -> bool:
        if guest.screen:  # nobody knows who is looking at it, so it must not overhear
            return False
        if self.held_in is not None:
            return guest.watching
        return self.readers is None or guest.id in self.readers


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
