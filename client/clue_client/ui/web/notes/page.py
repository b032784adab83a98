"""Draws the whole page of notes, with its list of entries, its menu and any clash."""

from datetime import datetime
from functools import partial

from clue_client.logbook.grammar.readings import Reading
from clue_client.table.lobby import language_row
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.frames import NOTES_SCREENS
from clue_client.ui.web.notes.deductions import draw_hints, draw_notes_sheet, solved
from clue_client.ui.web.notes.drafts import OpeningDraft, OpeningStep, TurnDraft
from clue_client.ui.web.notes.entries import Entry
from clue_client.ui.web.notes.notebook import Clash, Notebook, OpenGame
from clue_client.ui.web.notes.opening import SECRET, draw_opening
from clue_client.ui.web.notes.turn import TurnSteps
from clue_client.ui.web.regions.dialogs import confirmation, dialog
from clue_client.ui.web.rendering import Drawing, Part, part
from clue_protocol.phrases import joined, msg

_OPENING_SCREEN, _PLAY_SCREEN = NOTES_SCREENS
_MOST_RETOLD = 20  # entries that clash. Of more, a sentence would be too long to read.
_OPENING_LABELS: dict[OpeningStep, str] = {
    "box": msg("Box"),
    "players": msg("Players"),
    "hand": msg("Your hand"),
}


async def keep_notes(notebook: Notebook, has_front_page: bool) -> None:
    """Shows a browser its notes, from where it left them."""
    await notebook.resume()
    notebook.visitor.show(partial(_draw, notebook, has_front_page))


def _draw(notebook: Notebook, has_front_page: bool, actions: Actions) -> Drawing | None:
    game, opening = notebook.game, notebook.drafts.opening
    parts: dict[str, Part | None] = {}
    if opening:
        parts["picker"], panel = draw_opening(notebook, opening, actions)
    elif game:
        parts["picker"], panel = TurnSteps(notebook, game, actions).draw()
        if not panel.more:
            panel.more, panel.more_is_from_sheet = solved(notebook.sheet), True
        parts |= _panes(notebook, game, has_front_page, actions)
    else:
        return None  # one game was deleted, and the next is being opened
    parts["ask"] = part("panel", panel=panel, problem=notebook.visitor.problem)
    if notebook.clash:
        parts["dialog"] = _draw_clash(notebook, notebook.clash, actions)
    elif notebook.dialog:
        parts["dialog"] = notebook.dialog(notebook, actions)
    # With a number of events, no frame's length depends on what it holds.
    return Drawing(_OPENING_SCREEN if opening else _PLAY_SCREEN, msg("Notes"), parts, events=0)


def _panes(
    notebook: Notebook, game: OpenGame, has_front_page: bool, actions: Actions
) -> dict[str, Part | None]:
    entries, corrected = _entry_buttons(notebook, game, actions), notebook.drafts.turns[-1].corrects
    opening = [_opening_button(notebook, game, actions, step) for step in _OPENING_LABELS]
    latest = entries[-1:] if corrected is None else [entries[corrected]._replace(pressed=True)]
    menu = partial(_draw_menu, has_front_page)
    return {
        "players": part("notes_latest", entries=latest, secret=SECRET),
        "sheet": draw_notes_sheet(notebook, actions),
        "story": part("notes_story", opening=opening, entries=entries),
        "tabs": part(
            "notes_tabs",
            hint=actions.key("hints", partial(notebook.open, draw_hints)),
            menu=actions.key("menu", partial(notebook.open, menu)),
        ),
    }


def _entry_buttons(notebook: Notebook, game: OpenGame, actions: Actions) -> list[Button]:
    """Makes a button of each entry. A suggestion has the number that the sheet knows it by."""
    numbers = {fact.line: fact.number for fact in game.log.knowledge.facts}
    buttons = []
    for place, (line, reading) in enumerate(game.log.readings.items()):
        label = joined([f"{numbers[line]}." if numbers.get(line) else "", reading.said])
        show = partial(notebook.open, partial(_draw_entry, reading, place))
        buttons.append(actions.button(label, f"entry:{place}@{len(game.play)}", show))
    return buttons


def _draw_entry(reading: Reading, place: int, notebook: Notebook, actions: Actions) -> Part:
    """Offers to take an entry back, and to change it if it is a turn."""
    drafts = notebook.drafts

    def correct(entry: Entry) -> None:
        notebook.open(None)
        others = (turn for turn in drafts.turns if turn.corrects != place)
        drafts.opening, drafts.turns = None, [*others, TurnDraft.of(entry, place)]

    def take_back() -> object:
        notebook.open(None)
        return notebook.take_back(place)

    buttons = [actions.button(msg("Take it back"), "take-back", take_back)]
    if reading.turn is not None and (entry := Entry.of(reading)):
        buttons.insert(0, actions.button(msg("Change it"), "change", partial(correct, entry)))
    title, text = msg("Story"), reading.said
    return dialog(notebook, actions, "notes_list", title, SECRET, text=text, buttons=buttons)


def _opening_button(
    notebook: Notebook, game: OpenGame, actions: Actions, step: OpeningStep
) -> Button:
    def correct() -> None:
        notebook.open(None)
        notebook.drafts.opening = OpeningDraft.of(game.log, step)

    return actions.button(_OPENING_LABELS[step], f"opening:{step}", correct)


def _draw_clash(notebook: Notebook, clash: Clash, actions: Actions) -> Part:
    buttons, game = [], notebook.game
    if game and clash.places:
        entries = _entry_buttons(notebook, game, actions)
        buttons = [entries[place] for place in clash.places]
    if game and clash.with_opening and not notebook.drafts.opening:
        buttons.insert(0, _opening_button(notebook, game, actions, "hand"))
    advice = msg("It clashes with what is below. Tap that to change it, or close this to go back.")
    cause = clash.cause if len(buttons) < _MOST_RETOLD else ""
    text = joined([cause, advice if buttons else ""])
    title = msg("This cannot be.")
    return dialog(notebook, actions, "notes_list", title, SECRET, text=text, buttons=buttons)


def _draw_menu(has_front_page: bool, notebook: Notebook, actions: Actions) -> Part:
    async def list_games() -> None:
        notebook.open(partial(_draw_games, await notebook.games()))

    question = msg("Delete the notes of this game?")
    delete = partial(notebook.open, confirmation(question, msg("Delete"), notebook.delete_game))
    buttons = [
        actions.button(msg("Download these notes"), "download", notebook.download),
        actions.button(msg("New game"), "new", notebook.begin_game, note=msg("This one is kept.")),
        actions.button(msg("Your other games"), "games", list_games),
        actions.button(msg("Delete this game…"), "delete", delete),
    ]
    if has_front_page:
        leave = partial(notebook.visitor.go, "/")
        buttons.append(actions.button(msg("Back to the front page"), "leave", leave))
    row = actions.row(language_row(notebook.profile.settings)._replace(about=""), "setting")
    return dialog(notebook, actions, "notes_menu", msg("Menu"), row=row, buttons=buttons)


def _draw_games(
    games: list[tuple[str, datetime, str]], notebook: Notebook, actions: Actions
) -> Part:
    buttons = [
        actions.button(
            msg("{when:date}, {when:time}", when=when),
            f"game:{file}",
            partial(notebook.open_game, file),
            note=players,
            pressed=file == notebook.drafts.file,
        )
        for file, when, players in games
    ]
    title = msg("Your other games")
    return dialog(notebook, actions, "notes_list", title, text="", buttons=buttons)
