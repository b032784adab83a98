"""What a page keeps at a table beside the table model: the open dialog, and choices half made."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal, cast

from clue_client.actions.dispatch import Dispatcher
from clue_client.practice.progress import greeting
from clue_client.review import GameReview, Walkthrough
from clue_client.review.ending import Ending
from clue_client.review.replay import Replay
from clue_client.storage.profile import Profile
from clue_client.table.alerts import Alert
from clue_client.table.joined import JoinedTable
from clue_client.table.lobby import LobbyForm
from clue_client.table.model import TableModel
from clue_client.table.pickers import Picker, accusation_picker, suggestion_picker
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.rendering import Part
from clue_client.ui.web.sheet_rows import SheetRows
from clue_client.ui.web.visitor import Visitor
from clue_protocol.board import Place
from clue_protocol.cards import Card, Triple
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import Audit, Prompt

DrawDialog = Callable[["TableState", Actions], Part | None]  # None once it no longer applies


@dataclass
class PageOrigin:
    """Where a page is served: its addresses with no code, the best first, and whose computer."""

    urls: list[str]
    is_host: bool  # the referee runs on that computer too
    owner_name: str | None = None  # on a guest's computer, that guest
    stays_on: bool = False  # it is a server, and no player's own computer


@dataclass
class CardChoice:
    """A suggestion or an accusation that is being put together."""

    picker: Picker
    named: list[Card | None]

    @classmethod
    def begin(cls, picker: Picker) -> "CardChoice":
        """Starts from the picker's cards. If it is not filled in, only a forced card is named."""
        named = [
            card if picker.is_filled_in or len(column) == 1 else None
            for card, column in zip(picker.default, picker.columns, strict=True)
        ]
        return cls(picker, named)

    @property
    def is_complete(self) -> bool:
        return None not in self.named

    @property
    def cards(self) -> Triple:
        return cast(Triple, tuple(self.named))

    def name(self, column: int, card: Card) -> None:
        self.named[column] = card


@dataclass
class PromptState:
    """What has been chosen toward the answer to one prompt."""

    prompt: Prompt | None
    suggestion: CardChoice | None = None
    accusation: CardChoice | None = None
    answer: int | None = None
    shows_board: bool = False  # in place of the cards to choose from
    shows_every_way: bool = False


class TableState:
    """One browser's table model, and what its page has open."""

    def __init__(
        self, visitor: Visitor, joined: JoinedTable, profile: Profile, origin: PageOrigin
    ) -> None:
        self.visitor, self.origin, self.profile = visitor, origin, profile
        self.model = TableModel(joined, visitor.spawn, controls="taps", zone=lambda: visitor.zone)
        self.view = self.model.view
        self.lobby_form, self.dispatcher = LobbyForm(self.model), Dispatcher(self.model)
        self.dialog: DrawDialog | None = None
        self.ending: Ending | None = None
        self.replay: Replay | None = None
        self.reviewed_seat: int | None = None
        self.walkthrough: Walkthrough | None = None
        self.shows_whole_story = False
        self.last_walk: list[Place] = []  # from its start; empty once anything else has moved
        self.sheet_rows = SheetRows()
        self.leaving = asyncio.Event()
        self._greeting: list[str] = []
        self._greeted_after: Audit | Literal["never"] | None = "never"
        self._choices = PromptState(None)
        self._alert: tuple[Alert | None, int] = None, 0

    @property
    def scope(self) -> str:
        """Returns a suffix for each move's key, so that a late tap cannot answer a later prompt."""
        started, prompt = self.view.started, self.view.prompt
        return f"{started.attempt}.{prompt.id}" if started and prompt else ""

    @property
    def greeting(self) -> list[str]:
        """Returns the rating and the streak. They arrive from a thread, anew after each game."""

        async def read() -> None:
            self._greeting = await asyncio.to_thread(greeting, self.profile, date.today())

        if self._greeted_after != self.view.audit:
            self._greeted_after, self._greeting = self.view.audit, []
            self.visitor.spawn(read())
        return self._greeting

    @property
    def prompt_secret(self) -> str:
        """Returns the name under which "Hide my hand" covers this prompt, and no later one."""
        return f"prompt@{self.scope}"

    @property
    def choices(self) -> PromptState:
        if self._choices.prompt is not self.model.prompt:
            self._choices = PromptState(self.model.prompt)
        return self._choices

    @property
    def card_choice(self) -> CardChoice | None:
        """Returns the accusation if one is begun, or else the suggestion if one can be made."""
        choices = self.choices
        if self.model.may.suggest and not choices.suggestion:
            choices.suggestion = CardChoice.begin(suggestion_picker(self.model))
        return choices.accusation or choices.suggestion

    def number_of(self, alert: Alert) -> int:
        """Returns a number for the alert's keys, so that a late tap cannot dismiss the next one."""
        last, number = self._alert
        self._alert = alert, number if alert is last else number + 1
        return self._alert[1]

    def has_just_moved(self) -> bool:
        """Returns True once for each prompt whose answer is on its way to the referee."""
        asked = self._choices.prompt
        moved = asked is not None and asked is self.view.prompt and not self.model.prompt
        if moved:
            self._choices = PromptState(None)
        return moved

    def begin_accusation(self, cards: Triple | None = None) -> None:
        self.choices.accusation = CardChoice.begin(accusation_picker(self.model, cards))
        self.choices.shows_board = False

    def open(self, dialog: DrawDialog | None) -> None:
        self.dialog = dialog

    def begin_replay(self) -> None:
        ending, audit = self.ending, self.view.audit
        assert ending and audit
        self.replay = Replay(ending.events, audit, None, self.visitor.spawn)

    def end_replay(self) -> None:
        self.replay = None

    async def begin_review(self, seat: int) -> None:
        assert self.ending and self.ending.analysis
        self.reviewed_seat = seat
        self.visitor.redraw()
        await self.ending.analysis.study(seat)

    def begin_walkthrough(self, review: GameReview, seat: int) -> None:
        self.walkthrough = Walkthrough(review, seat, self.visitor.spawn)

    def close_everything(self) -> None:
        self.dialog = self.replay = self.reviewed_seat = self.walkthrough = None
        self.shows_whole_story = False

    def download_record(self) -> None:
        assert self.view.audit and self.view.audit.record
        name = Path(self.view.audit.record).name
        try:
            record = self.profile.records.read(name)
        except OSError:
            gone = msg("The record is no longer on the computer that served you.")
            raise ClueError(gone) from None
        self.visitor.download(f"clue-{name}", record.decode(errors="replace"))
