"""The commands that a menu offers beside playing, the owner's included."""

from typing import NamedTuple

from clue_client.actions.catalogue import on_offer
from clue_client.table.model import TableModel

_AMONG_FRIENDS = (
    "transfer",
    "resign",
    "lock",
    "unlock",
    "announce",
    "hide",
    "remove",
    "standin",
    "handover",
)
_FOR_THE_HOST = ("internet", "tunnel")
_IN_ORDER = (
    "allow",
    "deny",
    "back",
    "rematch",
    "pause",
    "resume",
    "who",
    *_FOR_THE_HOST,
    *_AMONG_FRIENDS,
    "abandon",
    "quit",
)


class MenuCommand(NamedTuple):
    """A command as a line of a menu. To carry it out, give its `word` to a `Dispatcher`."""

    word: str
    label: str
    takes_arguments: bool


def menu_commands(model: TableModel) -> list[MenuCommand]:
    offered, commands = on_offer(model.view, model.name), []
    labels = {
        "back": "Take your seat back",
        "pause": "Stop the game for now" if model.is_owner else "Ask for a pause",
    }
    for word in _IN_ORDER:
        if word in _FOR_THE_HOST and not model.joined.internet:
            continue
        if word in offered and (model.joined.invites or word not in _AMONG_FRIENDS):
            usage, does, *_ = offered[word]
            label = labels.get(word, does[0].upper() + does[1:])
            commands.append(MenuCommand(word, label, usage != word))
    return commands
