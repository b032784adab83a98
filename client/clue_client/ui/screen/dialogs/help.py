"""What `?` shows: the rules, and every key."""

from clue_client.actions.action import Where
from clue_client.actions.catalogue import ACTIONS
from clue_client.text.rules import how_to_play
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.spans import BLANK, Line, plain
from clue_protocol.view import View

_KEYS = {
    "On your turn": {
        "Enter": "the next step: roll, go, suggest, end your turn",
        "Tab": "the next room in the list; one out of reach walks you toward it",
        "Arrows": "pick a square; or click a square or a room, and again to go",
    },
    "At any time": {
        "n": "your sheet: Space makes a mark of your own, and w says why",
        "t": "the whole story; PgUp and PgDn scroll it in place",
        "c": "chat; in a team game, Tab chooses who reads it",
        "h": "a hint, if your level of help is full",
        "m": "the menu: help, effects, the bots' pace, the invite, the owner's commands",
        ":": "type a command, as in line mode; :help lists them",
        "q": "leave; so does Ctrl-C, and both ask first",
    },
    "Signs": {
        "✓  ×": "has the card; has not. Your own marks are underlined",
        "6  6+": "showed an unseen card for suggestion 6; and for earlier ones",
        "Me": "your token. A lit cell of the sheet is new since you last suggested",
        "○": "has seen this card of yours",
        "►  …": "whose turn it is; whom the game waits for",
        "auto": "a stand-in plays for them",
    },
}
_ACTIONS_UNDER = {"On your turn": Where.AS_MOVE, "At any time": Where.IN_GAME}


def help_dialog(display: Display, view: View | None = None) -> Reader:
    lines: list[Line] = [plain("How to play", "heading")]
    lines += [plain(f"• {rule}") for rule in how_to_play(view or View())]
    for heading, keys in _KEYS.items():
        rows = [*keys.items(), *_action_keys(_ACTIONS_UNDER.get(heading, Where.NOWHERE))]
        lines += [BLANK, plain(heading, "heading")]
        lines += [(("strong", f"{key:<8}"), ("", does)) for key, does in rows]
    reader = Reader(display, "Help", lines)
    reader.indent = 2
    return reader


def _action_keys(place: Where) -> list[tuple[str, str]]:
    """Lists the key and the help of each action there, except for those that Enter stands for."""
    actions = (it for it in ACTIONS.values() if it.shown & place and it.key[0] != "enter")
    actions = (it for it in actions if it.word != "solution")  # it is only in a puzzle
    return [(action.key[0].split()[0], action.help) for action in actions if action.key[0]]
