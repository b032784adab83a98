"""Keeps one browser's notes: its open log, the sheet that follows from it, and each change."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from clue_client.detective import CountTooLarge, Knowledge, Sheet, deduce, pencil
from clue_client.logbook.grammar.heading import heading_lines
from clue_client.logbook.grammar.lines import BadLine, split
from clue_client.logbook.grammar.reader import Contradiction, GameLog
from clue_client.logbook.logbook import Logbook, load
from clue_client.logbook.report import AT_THE_PROMPT
from clue_client.table.sheet.live import LiveSheet
from clue_client.ui.web.access import AccessControl
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.notes.drafts import Drafts, OpeningDraft, TurnDraft
from clue_client.ui.web.notes.entries import Entry, labels_of
from clue_client.ui.web.profiles import is_stored, notes_of
from clue_client.ui.web.rendering import Part
from clue_client.ui.web.visitor import Visitor
from clue_protocol.boxes import BOXES
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.phrases import msg

T = TypeVar("T")
NotesDialog = Callable[["Notebook", Actions], Part | None]

MOST_ENTRIES, MOST_GAMES = 300, 100
_CHECK_SECONDS = 0.3  # to look for a clash. It is done in the server's own process.
_CANNOT_SAVE = msg("The computer that serves this page cannot read or save your notes.")


class RunApart(Protocol):
    """Runs a function in another process, and raises `CountTooLarge` if it takes too long."""

    async def __call__(self, job: Callable[..., T], /, *arguments: Any) -> T: ...


class OpenGame(NamedTuple):
    """A log as it was last saved. A thread writes the logbook, so the page is drawn from this."""

    log: GameLog
    opening: list[str]  # the lines that are not of play
    play: list[str]

    @classmethod
    def of(cls, logbook: Logbook) -> "OpenGame":
        if not (log := logbook.log):
            raise Unreadable(_CANNOT_SAVE)
        opening = [it for number, it in enumerate(logbook.lines, 1) if number not in log.readings]
        return cls(log, opening, [*map(logbook.line, log.readings)])

    @property
    def entries(self) -> list[Entry | None]:
        return [*map(Entry.of, self.log.readings.values())]


class Clash(NamedTuple):
    """Why a change was refused, and what it clashed with."""

    cause: str
    places: list[int]  # among the lines of play
    with_opening: bool


class Notebook:
    """One browser's notes, and what its page has open."""

    def __init__(
        self, visitor: Visitor, drafts: Drafts, run: RunApart, access: AccessControl, address: str
    ) -> None:
        self.visitor, self.profile, self.drafts = visitor, visitor.profile, drafts
        self._run_apart, self.access, self._address = run, access, address
        self._one_job = asyncio.Lock()  # so that no browser fills the queue that all share
        self.game: OpenGame | None = None
        self.sheet = LiveSheet(visitor.spawn)
        self.dialog: NotesDialog | None = None
        self.clash: Clash | None = None
        self._logbook: Logbook | None = None
        self._is_saving = False
        self._jobs: dict[Hashable, asyncio.Task[None]] = {}
        self._answers: dict[Hashable, list[Any]] = {}

    @property
    def usual_box(self) -> str:
        """Returns the classic box, in the reader's language if there is such a one."""
        return self.profile.language if self.profile.language in BOXES else "classic"

    def open(self, dialog: NotesDialog | None) -> None:
        self.dialog, self.clash = dialog, None

    async def resume(self) -> None:
        """Opens the game that this browser had open, or else its latest, or else begins one."""
        try:
            with self._hiding_paths():
                names = await asyncio.to_thread(notes_of, self.profile)
            if names:
                await self._load(self.drafts.file if self.drafts.file in names else names[0])
        except ClueError as error:
            self.visitor.problem = str(error)
        if not self.game and (not self.drafts.opening or self.drafts.opening.is_correction):
            self.begin_game()

    def begin_game(self) -> None:
        """Starts on the opening of a new game, with the box and the players of the last."""
        self.open(None)
        draft = OpeningDraft(self.usual_box)
        if self.game:
            last = OpeningDraft.of(self.game.log, "box")
            draft = OpeningDraft(last.box, last.own_cards, last.everyone_answers, last.names)
        self.drafts.opening = draft

    async def open_game(self, name: str) -> None:
        await self._load(name)
        self.open(None)

    async def delete_game(self) -> None:
        assert self.drafts.file
        with self._hiding_paths():
            await asyncio.to_thread(self.profile.notes.delete, self.drafts.file)
        self.game = self._logbook = None
        await self.resume()

    async def games(self) -> list[tuple[str, datetime, str]]:
        """Lists the saved games, the latest first: each one's file, its time and its players."""

        def about(name: str) -> tuple[str, datetime, str]:
            folder, players = self.profile.notes, ""
            with suppress(Unreadable, KeyError):  # opening it will say what is wrong
                players = heading_lines(split(load(folder, name)))["players"].text
            return name, datetime.fromtimestamp(folder.modified(name), self.visitor.zone), players

        with self._hiding_paths():
            return await asyncio.to_thread(lambda: [*map(about, notes_of(self.profile))])

    def download(self) -> None:
        assert self.game
        text = "".join(f"{line}\n" for line in (*self.game.opening, *self.game.play))
        self.visitor.download(f"clue-notes-{self.drafts.file}", text)

    async def save_opening(self, draft: OpeningDraft) -> None:
        """Begins a new log, or corrects the open one's opening and keeps all its entries."""
        if draft.is_correction and self.game and self._logbook:
            logbook, play = self._logbook, _rewritten(self.game, draft)
        else:
            logbook, play = self._new_logbook(), []
        before = self.game and self.game.log.knowledge
        if await self._save(logbook, draft.lines, play):
            self.drafts.opening = None
            if before and (before.names, before.deck) != (tuple(draft.names), draft.deck):
                self.drafts.turns = [TurnDraft()]

    async def save_entry(self, entry: Entry, turn: TurnDraft | None = None) -> None:
        """Adds an entry, or puts it in place of the one that its draft corrects."""
        assert self.game and self._logbook
        knowledge, play = self.game.log.knowledge, [*self.game.play]
        place = len(play) if turn is None or turn.corrects is None else turn.corrects
        if place >= MOST_ENTRIES:
            raise ClueError(msg("A game can have at most {most} entries.", most=MOST_ENTRIES))
        play[place : place + 1] = [entry.line(knowledge.names, labels_of(knowledge.deck))]
        if await self._save(self._logbook, self.game.opening, play, place) and turn:
            rest = [it for it in self.drafts.turns if it is not turn]
            self.drafts.turns = [TurnDraft(), *rest] if turn.corrects is None else rest

    async def take_back(self, place: int) -> None:
        assert self.game and self._logbook
        play = [line for at, line in enumerate(self.game.play) if at != place]
        if await self._save(self._logbook, self.game.opening, play, checks=False):
            self.drafts.forget_entry(place)

    def worked_out(self, job: Callable[..., list[T]], *arguments: Hashable) -> list[T] | None:
        """Returns `job(knowledge, sheet, *arguments)`, or None until another process has run it.

        The list is empty if that took too long.
        """
        key, sheet = (job, *arguments), self.sheet

        async def work_out() -> None:
            await asyncio.shield(sheet.until_counted())
            answer: list[T] = []
            with suppress(CountTooLarge):
                answer = await self._run(job, sheet.knowledge, sheet.deduced, *arguments)
            self._answers[key] = answer

        if key not in self._jobs:
            self._jobs[key] = self.visitor.spawn(work_out())
        return self._answers.get(key)

    async def _run(self, job: Callable[..., T], *arguments: object) -> T:
        async with self._one_job:
            return await self._run_apart(job, *arguments)

    async def _count(self, knowledge: Knowledge) -> Sheet:
        try:
            return await self._run(deduce, knowledge, *AT_THE_PROMPT)
        except CountTooLarge:
            return pencil(knowledge)

    def _new_logbook(self) -> Logbook:
        with self._hiding_paths():
            if not is_stored(self.profile):
                self.access.count_newcomer(self._address)
            if len(notes_of(self.profile)) >= MOST_GAMES:
                full = msg("You can keep at most {most} games. Delete one.", most=MOST_GAMES)
                raise ClueError(full)
            return Logbook.new(self.profile)

    async def _load(self, name: str) -> None:
        with self._hiding_paths():
            logbook = await asyncio.to_thread(
                Logbook.open, self.profile.notes, name, search_seconds=0
            )
        self._show(logbook)

    async def _save(
        self,
        logbook: Logbook,
        opening: list[str],
        play: list[str],
        changed: int | None = None,
        *,
        checks: bool = True,
    ) -> bool:
        """Writes the log, and returns whether it did. If no deal fits, it sets `clash` instead."""
        if self._is_saving:
            return False  # a second tap
        self._is_saving = True
        logbook.search_seconds = _CHECK_SECONDS if checks else 0
        try:
            with self._hiding_paths():
                await asyncio.to_thread(logbook.rewrite, [*opening, *play])
        except Contradiction as error:
            places = [number - len(opening) - 1 for number in (*error.earlier, error.line)]
            others = [place for place in places if place >= 0 and place != changed]
            self.clash = Clash(error.cause, others, min(places) < 0)
            return False
        except BadLine as error:
            raise ClueError(error.cause) from None
        except Unreadable:  # the file was changed behind the page's back
            await self._load(logbook.name)
            raise ClueError(msg("These notes were changed elsewhere. Try again.")) from None
        finally:
            self._is_saving = False
        self._show(logbook)
        return True

    def _show(self, logbook: Logbook) -> None:
        before, game = self.game, OpenGame.of(logbook)
        if logbook.name != self.drafts.file:
            self.drafts.file, self.drafts.turns = logbook.name, [TurnDraft()]
        if not before or before.opening != game.opening:
            self.sheet = LiveSheet(self.visitor.spawn, self._count)
        self.game, self._logbook = game, logbook
        self.sheet.update(game.log.knowledge, "full", {})
        for task in self._jobs.values():
            task.cancel()
        self._jobs, self._answers = {}, {}

    @contextmanager
    def _hiding_paths(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Unreadable) as error:
            if isinstance(error, OSError) or str(self.profile.path) in str(error):
                raise ClueError(_CANNOT_SAVE) from None
            raise


def _rewritten(game: OpenGame, draft: OpeningDraft) -> list[str]:
    """Writes a game's entries again, for a corrected opening.

    An entry stays with its player's name. A name that has gone is taken to be respelt as a new one.
    """
    old = game.log.knowledge
    gone = (name for name in old.names if name not in draft.names)
    respelt = dict(zip(gone, (name for name in draft.names if name not in old.names), strict=False))
    names = [respelt.get(name, name) for name in old.names]
    line_of = partial(Entry.line, names=names, labels=labels_of(old.deck) | labels_of(draft.deck))
    return [line_of(it) if it else line for it, line in zip(game.entries, game.play, strict=True)]
