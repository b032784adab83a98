"""All that a client can send."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from clue_protocol.board import Place
from clue_protocol.cards import Card, Room, Suspect, Weapon
from clue_protocol.options import Level, OptionChanges
from clue_protocol.wire.fields import (
    Choice,
    Code,
    Column,
    Count,
    Hex32,
    MarkText,
    OwnMarks,
    Rig,
    Seat,
    SeatCode,
)

MOST_KNOWN_CODES = 50


class BaseIntent(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The fields that any intent can carry."""

    prompt: Count | None = None  # the move is refused unless this prompt is still the current one
    n: Count | None = None  # a rising number, which is acknowledged; a repeat is not carried out


class Roll(BaseIntent, frozen=True, tag="roll"):
    """Roll the dice."""


class Move(BaseIntent, frozen=True, tag="move"):
    """Walk to a room or a square."""

    to: Place


class Passage(BaseIntent, frozen=True, tag="passage"):
    """Take a secret passage."""

    to: Room


class Stay(BaseIntent, frozen=True, tag="stay"):
    """Stay where you are."""


class Suggest(BaseIntent, frozen=True, tag="suggest"):
    """Ask the table. On the board, the room is the one that you are in."""

    suspect: Suspect
    weapon: Weapon
    room: Room | None = None


class Show(BaseIntent, frozen=True, tag="show"):
    """Answer a suggestion."""

    card: Card


class Accuse(BaseIntent, frozen=True, tag="accuse"):
    """Name what is in the envelope."""

    suspect: Suspect
    weapon: Weapon
    room: Room


class Choose(BaseIntent, frozen=True, tag="choose"):
    """Answer a Clue card with a card, a room or a seat."""

    value: Choice


class EndTurn(BaseIntent, frozen=True, tag="end_turn"):
    """End your turn."""


class Hello(BaseIntent, frozen=True, tag="hello"):
    """The first intent on every connection to a table."""

    name: str
    token: Annotated[str, Meta(min_length=16, max_length=128)] | None = None
    watch: bool = False
    create: bool = False
    password: str | None = None
    share: bool = True
    may_own: bool = True
    # What the client has: so many events of this attempt, as this seat, and chat up to this time.
    attempt: Count = 0
    seat: Seat | None = None
    events: Count = 0
    chat: Count = 0
    rules_version: Annotated[int, Meta(ge=1, lt=2**53)] = 1  # the highest that the client knows
    digest: Annotated[str, Meta(max_length=64)] | None = None  # of those `events`
    highest_attempt: Count = 0  # of all the deals that it remembers at this table
    mid_deal: bool = False  # it last heard that the cards were being dealt
    seat_code: SeatCode | None = None  # take the seat that was offered under it, and its name
    take_over: bool = False  # if the name is an absent player's, ask the owner for their seat
    wants_seat: bool = False  # a watcher who would rather play
    back_on_key: bool = False  # once timed out, keep the stand-in until this client ends it
    can_be_asked: bool = False  # a person is there, who can second a request for a seat
    heard_attempt: Count = 0  # the latest game that it was told here, at any sitting
    heard_events: Count = 0  # the most events that it was told of that game
    screen: bool = False  # a big screen: a watcher that is no person, and has no name or chat
    answer_if_slow: bool = False  # at a slow table, `answer_for_me` is on until it is turned off


class AskToJoin(BaseIntent, frozen=True, tag="ask_to_join"):
    """In place of a hello: ask the owner of a table in the network's list for its code."""

    listing: Code  # the `id` in the table's announcement
    name: str
    # Of this server's tables. If one of them is this table's, nobody is asked.
    known_codes: Annotated[tuple[Code, ...], Meta(max_length=MOST_KNOWN_CODES)] = ()


class Look(BaseIntent, frozen=True, tag="look"):
    """In place of a hello: ask whose table this is, and whether it has started."""

    # With a seat's, the answer also says whom the game waits for.
    token: Annotated[str, Meta(min_length=16, max_length=128)] | None = None


class Withdraw(BaseIntent, frozen=True, tag="withdraw"):
    """In place of a hello: take back the request for a seat that was made with this token."""

    token: Annotated[str, Meta(min_length=16, max_length=128)]


class Pick(BaseIntent, frozen=True, tag="pick"):
    """Choose a character, a team, or both."""

    character: Suspect | None = None
    team: Literal[0, 1] | None = None


class Rename(BaseIntent, frozen=True, tag="rename"):
    """In the lobby, change your name. You keep your seat, character, score and ownership."""

    name: str


class WantSeat(BaseIntent, frozen=True, tag="want_seat"):
    """In the lobby, sit down, or with false stand up to watch. Otherwise, for the next game."""

    wanted: bool = True


class Say(BaseIntent, frozen=True, tag="chat"):
    """Chat with the table, or with your team alone."""

    text: str
    team: bool = False


class ShareMark(BaseIntent, frozen=True, tag="share_mark"):
    """Put a mark of your own on your team's sheet, in the game of this attempt."""

    attempt: Count
    card: Card
    holder: Column
    mark: MarkText


class Commit(BaseIntent, frozen=True, tag="commit"):
    """Commit to your share of the seed."""

    attempt: Count
    commitment: Hex32


class Open(BaseIntent, frozen=True, tag="open"):
    """Open your share of the seed."""

    attempt: Count
    share: Hex32


class Leave(BaseIntent, frozen=True, tag="leave"):
    """Quit the table. During a game your seat is kept for you."""


class Resign(BaseIntent, frozen=True, tag="resign"):
    """Let a stand-in play for you, until you move or send false, or a script joins afresh."""

    resigned: bool = True


class AnswerForMe(BaseIntent, frozen=True, tag="answer_for_me"):
    """Let a stand-in give your answers in other players' turns, or with false give them again."""

    on: bool = True


class Notify(BaseIntent, frozen=True, tag="notify"):
    """Send your turn alerts to this address, starting with a test; or with null, stop them."""

    url: Annotated[str, Meta(max_length=500)] | None
    language: Annotated[str, Meta(max_length=35)] | None = None  # English, if the server lacks it

    def __repr__(self) -> str:
        return "Notify(...)"  # the address is a secret


class OfferSeat(BaseIntent, frozen=True, tag="offer_seat"):
    """Let the first `hello` that brings this code, within five minutes, take your seat."""

    code: SeatCode
    marks: OwnMarks | None = None


class AskPause(BaseIntent, frozen=True, tag="ask_pause"):
    """Ask the owner to pause the game."""


class Configure(BaseIntent, frozen=True, tag="configure"):
    """Owner: change options. During a game, only the two times."""

    options: OptionChanges


class AddBot(BaseIntent, frozen=True, tag="add_bot"):
    """Owner: seat one of the server's bots."""

    level: Level = "normal"
    team: Literal[0, 1] | None = None


class Start(BaseIntent, frozen=True, tag="start"):
    """Owner: deal."""

    if_away: Literal["wait", "refuse", "leave_out"] = "wait"  # if some players are not connected


class Remove(BaseIntent, frozen=True, tag="remove"):
    """Owner: send away a watcher, or a player or bot in the lobby."""

    name: str


class Lock(BaseIntent, frozen=True, tag="lock"):
    """Owner: keep newcomers out, or let them in again."""

    locked: bool = True


class Announce(BaseIntent, frozen=True, tag="announce"):
    """Owner: list the table on the server's network, or stop."""

    announced: bool = True


class Pause(BaseIntent, frozen=True, tag="pause"):
    """Owner: stop the game and its clocks."""


class Resume(BaseIntent, frozen=True, tag="resume"):
    """Owner: go on after a pause."""


class Hurry(BaseIntent, frozen=True, tag="hurry"):
    """Owner: let the bots play without pausing, until you have to move or the game ends."""


class StandIn(BaseIntent, frozen=True, tag="stand_in"):
    """Owner: let a stand-in play for someone who is away, or who keeps the game waiting."""

    name: str
    even_if_connected: bool = False


class HandOver(BaseIntent, frozen=True, tag="hand_over"):
    """Owner: give the place of a bot, or of someone who is away, to a watcher, once seconded."""

    name: str
    to: str


class Allow(BaseIntent, frozen=True, tag="allow"):
    """Owner, or a player who can second it: say yes to one of the lobby's requests."""

    number: Count


class Deny(BaseIntent, frozen=True, tag="deny"):
    """Owner, or a player who can second it: turn down one of the lobby's requests."""

    number: Count


class GiveTable(BaseIntent, frozen=True, tag="give_table"):
    """Founder: make this person the table's founder."""

    name: str


class Abandon(BaseIntent, frozen=True, tag="abandon"):
    """Owner: end the game now. It is opened and audited."""


class Rematch(BaseIntent, frozen=True, tag="rematch"):
    """Owner: after a game, take the same people back to the lobby, newly seated."""


class RigGame(BaseIntent, frozen=True, tag="rig"):
    """Owner, on a server that allows it: fix the next deal, or with null stop doing so."""

    rig: Rig | None


GameMove = Roll | Move | Passage | Stay | Suggest | Show | Accuse | Choose | EndTurn
OwnerIntent = (
    Configure
    | AddBot
    | Start
    | Remove
    | Lock
    | Announce
    | Pause
    | Resume
    | Hurry
    | StandIn
    | HandOver
    | GiveTable
    | Abandon
    | Rematch
    | RigGame
)
Intent = (
    GameMove
    | OwnerIntent
    | Hello
    | AskToJoin
    | Look
    | Withdraw
    | Pick
    | Rename
    | WantSeat
    | Say
    | ShareMark
    | Commit
    | Open
    | Leave
    | Resign
    | AnswerForMe
    | Notify
    | OfferSeat
    | AskPause
    | Allow
    | Deny
)


def bare(move: GameMove) -> GameMove:
    """Returns the move without its `prompt` and `n`, as it is recorded."""
    return structs.replace(move, prompt=None, n=None)


def type_of(message: Struct) -> str:
    """Returns the `type` of an intent or a message, as on the wire."""
    return str(message.__struct_config__.tag)
