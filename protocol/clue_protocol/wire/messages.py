"""All that a client is told beside the game's own events."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from clue_protocol.board import Place
from clue_protocol.cards import Card, Suspect
from clue_protocol.options import Level, Options
from clue_protocol.phrases import msg
from clue_protocol.text import Name, Text, listed
from clue_protocol.wire.events import Event, Rooms
from clue_protocol.wire.fields import (
    MOST_PEOPLE,
    Cards,
    Choice,
    Code,
    Column,
    Count,
    Hashes,
    MarkText,
    OwnMarks,
    Seat,
    Terms,
)
from clue_protocol.wire.wording import Values, as_phrase, reason_and_values

Phase = Literal["lobby", "dealing", "playing", "ended"]
Delivery = Literal["sent", "delayed", "failed"]  # of an alert; a delayed one is being tried again
AlertStatus = Literal["off", "on", Delivery]
MOST_WATCHERS = 1000  # at one table, whatever a server's own limit is
# A lobby can hold more people than a game has seats, until its owner chooses teams.
LobbySeat = Annotated[int, Meta(ge=0, lt=MOST_PEOPLE)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_WATCHERS)]
_TimeLeft = Annotated[int, Meta(ge=0, lt=2**31)]  # in seconds, and so always a date that exists


class Seated(Struct, frozen=True, tag="seated"):
    """You are in, as `name`. `n` is the number of your last intent that was carried out."""

    invite: Text
    name: Name
    n: Count = 0
    attempts: Count | None = None  # the number of the table's latest deal
    referee_key: Name | None = None
    marks: OwnMarks | None = None  # for a client that came by a seat code
    page_url: Text | None = None  # if the server has a page that leads to every table


class Admitted(Struct, frozen=True, tag="admitted"):
    """The yes to an `ask_to_join`. Connect again with this code, and say hello."""

    code: Code


class Awaited(Struct, frozen=True):
    """The people in the seat that a game waits for, and the time that they have."""

    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_PEOPLE)]
    is_you: bool
    seconds_left: _TimeLeft | None = None  # at a slow table


class TableSummary(Struct, frozen=True, tag="table_summary"):
    """The answer to a `look`, for someone who has the table's code and has given no name."""

    owner_name: Name | None
    phase: Phase
    locked: bool = False
    awaited: Awaited | None = None  # only for someone who gave their token


class Person(Struct, frozen=True):
    """A player or a bot, as the table sees them."""

    name: Name
    bot: Level | None = None
    share: bool = False
    away: bool = False
    stand_in: bool = False
    wins: Count = 0
    idle: bool = False  # their stand-in stays until they show that they are there
    let_in_by: Name | None = None  # the owner who allowed their seat's latest move, in this game
    answered_for: bool = False  # a stand-in gives their answers, at their request
    overdue: bool = False  # at a slow table: their time ran out, and they have not been back


class OwnerRequest(Struct, frozen=True):
    """A request: for a "pause" or a "hand_over", to "join", or to "return" from another device."""

    number: Count
    kind: Name  # not an enumeration, so that there can be more
    name: Name
    to: Name | None = None  # the watcher who would be handed the seat of `name`
    agreed: Names = ()  # who has said yes so far
    waits_for: Names = ()  # any one of them can answer; nobody, if it waits for the game to end


class Chair(Struct, frozen=True):
    """A seat in the lobby. Its character is null until it is picked or given."""

    name: Text
    character: Suspect | None
    members: Annotated[tuple[Person, ...], Meta(max_length=MOST_PEOPLE)]


class Lobby(Struct, frozen=True, tag="lobby"):
    """Who is at the table, and how it is set. Sent whenever that changes, in a game too."""

    seats: Annotated[tuple[Chair, ...], Meta(max_length=MOST_PEOPLE)]
    options: Options
    you: LobbySeat | None
    owner: LobbySeat | None
    owner_name: Name | None = None
    watchers: Names = ()
    phase: Phase = "lobby"
    locked: bool = False
    paused: bool = False
    announced: bool = False
    rigged: bool = False
    would_play: Names = ()  # the watchers who would rather have a seat, here or away
    requests: Annotated[tuple[OwnerRequest, ...], Meta(max_length=2 * MOST_WATCHERS)] = ()
    replaced: Names = ()  # those of the watchers whose seats were handed over in the latest game
    can_announce: bool = False  # whether this server can list a table on its LAN
    lent_by: Name | None = None  # the founder, while she is away and someone else is the owner
    would_watch: Names = ()  # the players who will stand up at the next game
    screens: Names = ()  # the big screens, by the names that the referee made for them


class Renamed(Struct, frozen=True, tag="renamed"):
    """Someone has changed their name. The lobby that follows has the new one."""

    name: Name
    to: Name


class Dealing(Struct, frozen=True, tag="dealing"):
    """Commit to a share of the seed, under these terms."""

    terms: Terms


class Committed(Struct, frozen=True, tag="committed"):
    """Everyone has committed: open your share."""

    terms: Terms
    commitments: Hashes


class DealFailed(Struct, frozen=True, tag="deal_failed"):
    """These people gave no share, so the table is back in the lobby."""

    names: Names
    message: Text

    @property
    def text(self) -> str:
        """Returns what happened in plain words, for a person to read in their language."""
        return msg(
            "The cards could not be dealt, as no answer came from {names}. "
            "The table's owner can start again, or remove them.",
            names=listed(self.names),
        )


class Voided(Struct, frozen=True, tag="voided"):
    """The server was restored from a backup, and has lost all or part of this game."""

    attempt: Count


class Waiting(Struct, frozen=True, omit_defaults=True, gc=False, tag="waiting"):
    """Whom the game now waits for. It ends any earlier prompt."""

    seat: Seat
    elapsed: Count | None = None  # whole seconds of `turn_seconds`, at a table that sets it
    seconds_left: _TimeLeft | None = None  # to the deadline, at a slow table


class May(Struct, frozen=True, omit_defaults=True, gc=False):
    """The moves that are legal now. On the wire, the others have no key."""

    roll: bool = False
    move: Annotated[tuple[Place, ...], Meta(max_length=200)] = ()
    passage: Rooms = ()
    stay: bool = False
    suggest: Rooms = ()
    show: Cards = ()
    choose: Annotated[tuple[Choice, ...], Meta(max_length=21)] = ()
    accuse: bool = False
    end_turn: bool = False


class Prompt(Struct, frozen=True, gc=False, tag="prompt"):
    """The game waits for you."""

    id: Count
    may: May


class StoodIn(Struct, frozen=True, tag="stood_in"):
    """A stand-in made the move of your seat that the next event tells."""


class AnsweredOnRequest(Struct, frozen=True, tag="answered_on_request"):
    """Before an `ended`: the prompts that stand-ins answered because of an `answer_for_me`."""

    prompts: tuple[Count, ...]


class Notified(Struct, frozen=True, tag="notified"):
    """To you alone: how your test message went or, as you join, whether your alerts still work."""

    status: AlertStatus


class CaughtUp(Struct, frozen=True, tag="caught_up"):
    """All that you missed has been sent."""


class Chat(Struct, frozen=True, tag="chat"):
    """A line of chat. `at` is in microseconds since 1970, and rises."""

    name: Name
    text: Text
    channel: Literal["table", "team", "watchers"] = "table"
    at: Count = 0


class TeamMark(Struct, frozen=True, tag="team_mark"):
    """The latest mark that anyone in your team has put in this cell of the sheet."""

    attempt: Count
    card: Card
    holder: Column
    mark: MarkText


class Ack(Struct, frozen=True, gc=False, tag="ack"):
    """Your intent `n` was carried out, and all that it caused has been sent."""

    n: Count


class Error(Struct, frozen=True, tag="error"):
    """An intent was refused. Nothing has changed."""

    code: Name
    message: Text
    intent: Name | None = None
    n: Count | None = None
    reason: Text | None = None  # the id of `message` in the catalogues
    values: Values = {}

    def __post_init__(self) -> None:
        _describe(self, self.message)
        force_setattr(self, "message", str(self.message))

    @property
    def text(self) -> str:
        """Returns `message` as a phrase, for a person to read in their language."""
        return as_phrase(self.message, self.reason, self.values)


class Link(Struct, frozen=True, tag="link"):
    """Made by the client: the connection was lost, or is back."""

    connected: bool
    message: str


class Notice(Struct, frozen=True, tag="notice"):
    """Made by the client: something about the game's fairness that cannot wait for the audit."""

    message: str


class Audit(Struct, frozen=True, tag="audit"):
    """Made by the client, after `ended`: whether the referee told the truth."""

    ok: bool
    verdict: Literal["fair", "rigged", "false", "not_verified"]
    summary: str
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    code: str | None = None
    referee_key: str | None = None
    discarded: int = 0
    stand_ins: tuple[int, ...] = ()
    record: str | None = None
    reason: str | None = None  # the id of `summary` in the catalogues
    values: Values = {}
    headline: str | None = None  # for a game that holds: `summary` in one plain line

    def __post_init__(self) -> None:
        _describe(self, self.summary)


def _describe(message: Error | Audit, text: str) -> None:
    """Fills in a message's `reason` and `values`, if it was made with a phrase."""
    reason, values = reason_and_values(text)
    if reason:
        force_setattr(message, "reason", reason)
        force_setattr(message, "values", values)


FromServer = (
    Event
    | Seated
    | Admitted
    | TableSummary
    | Lobby
    | Renamed
    | Dealing
    | Committed
    | DealFailed
    | Voided
    | Waiting
    | Prompt
    | StoodIn
    | AnsweredOnRequest
    | Notified
    | CaughtUp
    | Chat
    | TeamMark
    | Ack
    | Error
)
Message = FromServer | Link | Notice | Audit
