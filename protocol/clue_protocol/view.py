"""What one seat knows, built from the messages that it was sent and from nothing else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import cast, get_args

from clue_protocol.board import PASSAGES, Place, room_of, with_new_passages
from clue_protocol.cards import Card, Room, Suspect, Triple, Weapon
from clue_protocol.options import Options
from clue_protocol.rules.deck import worded
from clue_protocol.rules.game import Called
from clue_protocol.rules.turn import called_after, may_suggest_on_stay
from clue_protocol.wire.events import (
    Accused,
    ClueDrawn,
    Ended,
    Envelope,
    Event,
    Hand,
    HandedOver,
    Moved,
    PassageOpened,
    Passed,
    Peeked,
    Revealed,
    Rolled,
    Shown,
    Started,
    Suggested,
    Turn,
)
from clue_protocol.wire.fields import Dice, side_name
from clue_protocol.wire.messages import (
    AlertStatus,
    Audit,
    Lobby,
    May,
    Message,
    Notified,
    Prompt,
    StoodIn,
    Waiting,
)

_EVENTS = frozenset(get_args(Event))


@dataclass(slots=True)
class Suggestion:
    """A suggestion and, so far, its answers. They are numbered from 1.

    `shows` has each seat that showed, with the card if you saw it. `shown_by` and `card` are the
    first of them, which is the only one unless everyone answers.
    """

    number: int
    seat: int
    cards: Triple
    passed: list[int] = field(default_factory=list)
    shown_by: int | None = None
    card: Card | None = None
    shows: list[tuple[int, Card | None]] = field(default_factory=list)
    by_stand_in: bool = False  # your own part in it, the asking or the showing, was a stand-in's


class View:
    """The table as one seat, or a watcher, sees it. `started` begins it afresh."""

    def __init__(self, messages: Iterable[Message] = ()) -> None:
        self.lobby: Lobby | None = None
        self.notified: AlertStatus = "off"  # how your turn alerts stand
        self._clear()
        for message in messages:
            self.apply(message)

    def _clear(self) -> None:
        self.started: Started | None = None
        self.events: list[Event] = []
        self.stood_in: set[int] = set()  # the indices of the events that tell your stand-in's moves
        self.you: int | None = None
        self.options = Options()
        self.members: list[list[str]] = []
        self.characters: list[Suspect] = []
        self.hand_sizes: tuple[int, ...] = ()
        self.hand: tuple[Card, ...] = ()
        self.face_up: tuple[Card, ...] = ()  # spare cards, which nobody holds
        self.has_seen: dict[Card, set[int]] = {}  # who has seen each card of yours
        self.tokens: dict[Suspect, Place] = {}
        self.weapons: dict[Weapon, Room] = {}
        self.called: Called = frozenset()
        self.room_cards: dict[Room, Card | None] = {}  # None until you have seen it
        self.passages: Mapping[Room, tuple[Room, ...]] = dict(PASSAGES)
        self.turn: int | None = None
        self.turns = 0
        self.dice: Dice | None = None
        self.clue: ClueDrawn | None = None  # this turn's, until a suggestion follows it
        self.suggestions: list[Suggestion] = []
        self.out: set[int] = set()
        self.waiting: int | None = None
        self.prompt: Prompt | None = None
        self.envelope: Triple | None = None
        self.ended: Ended | None = None
        self.audit: Audit | None = None

    @property
    def names(self) -> list[str]:
        return [side_name(members) for members in self.members]

    @property
    def may(self) -> May:
        return self.prompt.may if self.prompt else May()

    @property
    def place(self) -> Place | None:
        """Where your token is. None for a watcher, and where there is no board."""
        return None if self.you is None else self.tokens.get(self.characters[self.you])

    @property
    def room(self) -> Room | None:
        return room_of(self.place)

    @property
    def may_suggest_on_stay(self) -> bool:
        """Whether staying where you are, on this or your next turn, lets you suggest."""
        if self.you is None or self.room is None:
            return False
        return may_suggest_on_stay(
            self.options.suggest_on_stay, self.characters[self.you], self.called
        )

    def apply(self, message: Message) -> None:
        """Brings the view up to date with the next message."""
        if type(message) in _EVENTS:  # `isinstance` would try each of them in turn
            self._apply_event(event := cast(Event, message))
            self.events.append(event)
            return
        match message:
            case Waiting():
                self.waiting, self.prompt = message.seat, None
            case Prompt():
                self.prompt = message
            case Lobby():
                self.lobby = message
            case Notified():
                self.notified = message.status
            case Audit():
                self.audit = message
            case StoodIn():
                self.stood_in.add(len(self.events))

    @property
    def _is_stood_in(self) -> bool:
        """Whether the event being applied tells a move of your stand-in."""
        return len(self.events) in self.stood_in

    def _apply_event(self, event: Event) -> None:
        match event:
            case Moved():
                self._move_piece(event)
            case Turn():
                if self.turn is not None:
                    self.called -= {self.characters[self.turn]}
                self.turn, self.dice, self.clue = event.seat, None, None
                self.turns += 1
            case Rolled():
                self.dice = event.dice
            case Suggested():
                self.clue = None
                number = len(self.suggestions) + 1
                asked = Suggestion(number, event.seat, event.cards, by_stand_in=self._is_stood_in)
                self.suggestions.append(asked)
            case Passed():
                self.suggestions[-1].passed.append(event.seat)
            case Shown():
                self._note_shown(event)
            case Peeked() if event.card:
                self.room_cards[event.room] = event.card
            case ClueDrawn():
                self.clue = worded(event)
            case Revealed() if event.card in self.has_seen:
                self.has_seen[event.card] = set(range(len(self.members))) - {event.seat}
            case PassageOpened():
                self.passages = with_new_passages(self.passages, event.room)
            case Accused() if not event.right:
                self.out.add(event.seat)
            case Envelope():
                self.envelope = event.cards
            case HandedOver():
                names = self.members[event.seat]
                self.members[event.seat] = [event.to if n == event.name else n for n in names]
            case Started():
                self._start(event)
            case Hand() if event.seat == self.you:
                self.hand, self.has_seen = event.cards, {card: set() for card in event.cards}
            case Ended():
                self.ended, self.envelope = event, event.envelope
                self.waiting = self.prompt = None

    def _note_shown(self, shown: Shown) -> None:
        if self.clue is None:
            asked = self.suggestions[-1]
            asked.shows.append((shown.seat, shown.card))
            asked.shown_by, asked.card = asked.shows[0]
            asked.by_stand_in |= self._is_stood_in
        if shown.seat == self.you and shown.card in self.has_seen:
            self.has_seen[shown.card].add(shown.to)

    def _move_piece(self, moved: Moved) -> None:
        if (piece := moved.piece) in self.tokens:
            self.called = called_after(self.called, piece, self.tokens[piece], moved)
            self.tokens[piece] = moved.to
        else:
            self.weapons[piece] = moved.to  # type: ignore[index, assignment]

    def _start(self, started: Started) -> None:
        self._clear()
        self.started, self.you, self.options = started, started.you, started.options
        self.members = [[member.name for member in side.members] for side in started.seats]
        self.characters = [side.character for side in started.seats]
        self.hand_sizes, self.face_up = started.hand_sizes, started.face_up
        self.tokens, self.weapons = dict(started.tokens), dict(started.weapons)
        self.room_cards = dict.fromkeys(started.card_rooms)
