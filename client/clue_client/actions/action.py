"""What the declaration of an action is made of, and what carrying one out gives back."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, auto
from typing import Any, NamedTuple

from clue_client.review import GameReview
from clue_client.table.alerts import AlertChoice
from clue_client.table.model import TableModel
from clue_client.text.translator import Translator, translator_for
from clue_protocol.phrases import derived, msg
from clue_protocol.view import View
from clue_protocol.wire.intents import Intent

Condition = Callable[[TableModel], object]  # it holds if the result is true


class Where(Flag):
    """Where an action has a key or a button. Every action can also be typed."""

    NOWHERE = 0
    AS_MOVE = auto()  # while a prompt can be answered
    IN_GAME = auto()  # beside the moves
    AT_END = auto()
    IN_MENU = auto()
    IN_SHARED_MENU = auto()  # in the menu, except in a game against bots


class Target(NamedTuple):
    """One way to do an action to one person."""

    person: str
    label: str
    intent: Intent
    words: tuple[str, ...]  # how it is typed, after the action's word


class FurtherStep(NamedTuple):
    """A second kind of yes, which also sends another intent."""

    label: str
    intent: Intent
    advice: str  # for line mode, whose questions take only a yes or a no


class Confirmation(NamedTuple):
    """A question that must be answered with a yes before an intent is sent."""

    question: str
    yes: str = msg("Yes")
    instead: Intent | None = None  # what a yes sends, if not the intent that was asked about
    asks_scripts: bool = False  # otherwise a script's intent is sent with no question
    further: FurtherStep | None = None


@dataclass(frozen=True)
class Reply:
    """What a front end is to do: show `lines`, and then send `intent` or call `act`.

    With a `question`, it sends or calls only after a yes.
    """

    lines: Sequence[str] = ()
    intent: Intent | None = None
    act: Callable[[], object] | None = None
    question: str | None = None
    yes: str = msg("Yes")
    further: FurtherStep | None = None
    still_applies: Callable[[], bool] = lambda: True  # once it does not, the question closes
    unasked: Intent | None = None  # for a script: send this instead, and ask nothing
    afterwards: Sequence[str] = ()  # for line mode to say, which has no screen to show the effect
    # Buttons to put under `lines`. Line mode has none, so `afterwards` names their commands.
    choices: Sequence[AlertChoice] = ()
    quit: bool = False

    def carry_out(self, model: TableModel) -> None:
        if self.intent:
            model.send(self.intent)
        elif self.act:
            self.act()

    def carry_out_and_go_further(self, model: TableModel) -> None:
        assert self.further
        model.send(self.further.intent)  # first, so that nobody slips in before a lock
        self.carry_out(model)


class Actor:
    """The person who acts: their table model, and how their front end writes things."""

    def __init__(self, model: TableModel, ascii_only: bool = False, prefix: str = "") -> None:
        self.model, self.joined, self.view = model, model.joined, model.view
        self.ascii_only = ascii_only
        self.prefix = prefix  # what they must type before a command, such as ":"
        self.review: GameReview | None = None  # the latest, which is slow to work out again

    @property
    def translate(self) -> Translator:
        """Returns their translator, for an answer that is laid out in columns."""
        return translator_for(self.model.notepad.settings.current_language)


Answer = Reply | Sequence[str]


@dataclass(frozen=True)
class Action:
    """One thing that a person can do. It either `sends` an intent, or `answers` by itself."""

    usage: str  # its word, and then what may be typed after it
    help: str
    when: Condition = lambda model: True
    _: KW_ONLY
    # An intent, or a function that reads one from what was typed after the word.
    sends: Intent | Callable[[str, View], Intent] | None = None
    answers: Callable[[str, Actor], Answer | Awaitable[Answer]] | None = None
    # Given the intent, says what to ask first, if anything.
    confirm: (
        Confirmation
        | Callable[[Any, TableModel], Confirmation | Awaitable[Confirmation] | None]
        | None
    ) = None
    # The answer if it is typed while not on offer. Without one, the referee gives the reason.
    why_not: str | Callable[[View], str] = ""

    # An action on a person is offered beside each target's name, and only while it has one.
    targets: Callable[[TableModel], Iterable[Target]] | None = None
    shown: Where = Where.NOWHERE
    label: str | Callable[[TableModel], str] = ""
    key: tuple[str, str] = ("", "")  # on the full screen: the key's names, and its caption
    press: Callable[[TableModel], object] | None = None  # if a key or button differs from typing

    asks_for: str = ""  # the label of a field, if choosing it needs some text to be typed
    advice: Sequence[str] = ()  # paragraphs to show above that field
    is_secret: bool = False  # what is typed after its word is kept in no history

    other_words: tuple[str, ...] = ()
    # Given the arguments so far, lists the choices for each argument.
    completes: Callable[[TableModel, Sequence[str]], Sequence[Iterable[str]]] | None = None
    # How "You can:" names a move, in full or in brief, if not by its usage or its word.
    reminder: Callable[[View, bool], str] | None = None

    @property
    def word(self) -> str:
        return self.usage.split()[0]

    @property
    def word_to_type(self) -> str:
        """Returns the word as a phrase, so that a person reads it in their language."""
        return derived(lambda translate: translate(self.usage).split()[0])

    def confirmation(
        self, intent: Intent, model: TableModel
    ) -> Confirmation | Awaitable[Confirmation] | None:
        """Returns what to ask before this intent is sent, if anything."""
        return self.confirm(intent, model) if callable(self.confirm) else self.confirm

    def is_offered(self, model: TableModel) -> bool:
        if model.coach and self.word not in model.coach.actions:
            return False
        return bool(self.when(model)) and (not self.targets or any(self.targets(model)))
