"""What `?` shows: the rules, and every key."""

from clue_client.actions.action import Where
from clue_client.actions.catalogue import ACTIONS
from clue_client.text.rules import how_to_play
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.keys import ARROWS, key_label
from clue_client.ui.screen.widgets.spans import BLANK, Line, plain
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View

_ON_YOUR_TURN, _AT_ANY_TIME = msg("On your turn"), msg("At any time")
_KEYS = {
    _ON_YOUR_TURN: {
        key_label("enter"): msg("the next step: roll, go, suggest, end your turn"),
        key_label("tab"): msg("the next room in the list; one out of reach walks you toward it"),
        ARROWS: msg("pick a square; or click a square or a room, and again to go"),
    },
    _AT_ANY_TIME: {
        "n": msg("your sheet: Space makes a mark of your own, and w says why"),
        "t": msg("the whole story; PgUp and PgDn scroll it in place"),
        "c": msg("chat; in a team game, Tab chooses who reads it"),
        "h": msg("a hint, if your level of help is full"),
        "m": msg(
            "the menu: language, help, effects, the bots' pace, the invite, the owner's commands"
        ),
        ":": msg("type a command, as in line mode; :help lists them"),
        "q": msg("leave; so does Ctrl-C, and both ask first"),
    },
    msg("Signs"): {
        "✓  ×": msg("has the card; has not. Your own marks are underlined"),
        "6  6+": msg("showed an unseen card for suggestion 6; and for earlier ones"),
        "Ab": msg(
            "a token; yours is underlined. A lit cell of the sheet is new since you last suggested"
        ),
        "○": msg("has seen this card of yours"),
        "►  …": msg("whose turn it is; whom the game waits for"),
        msg("auto"): msg("a stand-in plays for them"),
    },
}
_ACTIONS_UNDER = {_ON_YOUR_TURN: Where.AS_MOVE, _AT_ANY_TIME: Where.IN_GAME}


def help_dialog(display: Display, view: View | None = None) -> Reader:
    lines: list[Line] = [plain(msg("How to play"), "heading")]
    lines += [plain(joined(["•", rule])) for rule in how_to_play(view or View())]
    for heading, keys in _KEYS.items():
        rows = [*keys.items(), *_action_keys(_ACTIONS_UNDER.get(heading, Where.NOWHERE))]
        lines += [BLANK, plain(heading, "heading")]
        lines += [(("strong", f"{display.translate(key):<7} "), ("", does)) for key, does in rows]
    reader = Reader(display, msg_in("heading", "Help"), lines)
    reader.indent = 2
    return reader


def _action_keys(place: Where) -> list[tuple[str, str]]:
    """Lists the key and the help of each action there, except for those that Enter stands for."""
    actions = (it for it in ACTIONS.values() if it.shown & place and it.key[0] != "enter")
    actions = (it for it in actions if it.word != "solution")  # it is only in a puzzle
    return [(action.key[0].split()[0], action.help) for action in actions if action.key[0]]
