"""Runs the page at one table, from joining it to leaving."""

from collections.abc import Callable
from functools import partial

from clue_client.actions.leaving import until_leaving
from clue_client.review.ending import Ending
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.model import Update
from clue_client.table.situation import situation
from clue_client.text.story import proof, sentences
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.regions.table_page import draw_table
from clue_client.ui.web.rendering import Drawing
from clue_client.ui.web.table_state import PageOrigin, TableState
from clue_client.ui.web.visitor import Visitor
from clue_protocol import board
from clue_protocol.board import Place
from clue_protocol.cards import Suspect
from clue_protocol.wire.events import Hand, Moved, Started
from clue_protocol.wire.messages import Audit, Error, Prompt

DrawTable = Callable[[TableState, Actions], Drawing]

_REPLY_SECONDS = 0.3  # how long a page stays as it is, while a move waits for the referee


async def play_at(
    visitor: Visitor,
    joined: JoinedTable,
    profile: Profile,
    origin: PageOrigin,
    on_close: Callable[[list[str]], None] = lambda _: None,
    draw: DrawTable = draw_table,
) -> None:
    """Shows a table until the person leaves. Raises `ClueError` if it sends them away.

    If it is cancelled, the table is told nothing, and so sees the person as away.
    However it ends, `on_close` is given the model's closing lines, for a terminal.
    """
    state = TableState(visitor, joined, profile, origin)
    state.model.on_new_stage = partial(_begin_stage, state)

    def take_the_page() -> None:
        visitor.on_activity = state.model.note_activity
        visitor.show(partial(_draw, draw, state))

    async def practise(practice: JoinedTable) -> None:
        try:
            await play_at(visitor, practice, profile, origin)
        finally:
            take_the_page()

    state.model.detour.show = practise
    take_the_page()
    try:
        await until_leaving(state.leaving.wait(), _listen(state))
    finally:
        visitor.on_activity = lambda: None
        visitor.show(lambda _: None)
        on_close(state.model.closing_lines)
    await joined.leave(False)


def _draw(draw: DrawTable, state: TableState, actions: Actions) -> Drawing | None:
    model, visitor = state.model, state.visitor
    if not model.caught_up or model.stage == "waiting":
        return None
    if state.has_just_moved():  # or "One moment" would flash between the steps of a turn
        visitor.redraw(_REPLY_SECONDS)
        draw(state, actions)  # for its keys: a tap or a line of chat must not be lost
        return None
    if seconds := model.clock.changes_in:
        visitor.redraw(seconds)
    if model.effects.keeps_the_outcome_back and (wait := model.effects.wait) is not None:
        visitor.redraw(wait)
    is_in_play = model.stage == "game" and not model.coach  # a lesson hides its cards from nobody
    return draw(state, actions)._replace(events=len(state.view.events) if is_in_play else None)


async def _listen(state: TableState) -> None:
    model, visitor = state.model, state.visitor
    tokens: dict[Suspect, Place] = {}  # as they stood before each update
    async for update in model.updates():
        if update.new_stage:
            _begin_stage(state)
        if isinstance(update.message, Moved | Started):
            state.last_walk, tokens = _walk(state, update.message, tokens), dict(state.view.tokens)
        if update.new_stage or isinstance(update.message, Prompt):
            visitor.problem = ""
        if update.refusal:
            visitor.problem = update.refusal
        if isinstance(update.message, Audit) and state.ending:
            visitor.spawn(state.ending.review(visitor.redraw))
        if update.bell and not model.coach:
            visitor.ring()
        if model.caught_up:
            visitor.announce(_spoken(state, update))
        visitor.redraw()


def _begin_stage(state: TableState) -> None:
    ended, visitor = state.model.ended, state.visitor
    state.close_everything()
    state.ending = Ending(state.view, ended) if ended else None
    if state.ending and state.view.audit:
        visitor.spawn(state.ending.review(visitor.redraw))


def _walk(state: TableState, event: Moved | Started, tokens: dict[Suspect, Place]) -> list[Place]:
    """Returns the squares that a token walked over, for the page to animate by itself."""
    match event:
        case Moved(piece, to, "walk") if piece in tokens and state.model.caught_up:
            return [tokens[piece], *board.path(tokens[piece], to, tokens.values())]
    return []


def _spoken(state: TableState, update: Update) -> list[str]:
    if state.model.coach and update.alerts:
        return [line for lines in update.alerts[0].paragraphs for line in lines]
    match update.message:
        case Audit() as audit:
            return [proof(audit)]
        case Hand():
            return []
        case Error(intent="share_mark"):
            return [*filter(None, [update.refusal])]
    said = sentences(update.message, state.view)
    return [*said, situation(state.model).text] if update.asks else said
