"""The action that says where a player's turn alerts go. It never repeats that secret address."""

import re

from clue_client.actions.action import Actor, Reply
from clue_client.table.model import TableModel
from clue_client.text.keywords import keyword
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg
from clue_protocol.spelling import plain
from clue_protocol.wire.intents import Notify

_SHORTEST_TOPIC = 10  # so that "notify me" does not write to a topic that strangers read

ADVICE = (
    msg("You can be told on your phone when it is your move."),
    msg(
        "Get the free app ntfy, subscribe to a topic with a long name that nobody would guess, "
        "and give that name here. Or paste the link of a Discord or Slack webhook."
    ),
    msg('No other player sees it. To stop the alerts, give "{off}".', off=keyword("off")),
)


def notify(typed: str, actor: Actor) -> Reply:
    """Sends the address that was typed, with the person's language."""
    if not typed:
        return Reply(ADVICE, afterwards=[msg("Type notify, and then the topic or the link.")])
    if plain(typed) in ("off", plain(actor.translate(keyword("off")))):
        return Reply(intent=Notify(None))
    return Reply(intent=Notify(read_address(typed), actor.translate.language))


def read_address(typed: str) -> str:
    """Returns the URL of an ntfy topic or a pasted link. Raises `Unreadable` for anything else."""
    address = typed.strip().strip("<>\"'")
    if "/" in address:
        return address if "://" in address else f"https://{address}"
    if not re.fullmatch(rf"[\w-]{{{_SHORTEST_TOPIC},64}}", address, re.ASCII):
        raise Unreadable(
            msg(
                "A topic needs from {fewest} to 64 letters or digits, with no spaces or accents. "
                "Choose one that nobody would guess.",
                fewest=_SHORTEST_TOPIC,
            )
        )
    return f"https://ntfy.sh/{address}"


def is_useful(model: TableModel) -> bool:
    """Holds at a slow table, and wherever the person has alerts that they may want to stop."""
    lobby = model.view.lobby
    return bool(lobby and lobby.options.is_slow) or model.view.notified != "off"


def is_missing(model: TableModel) -> bool:
    """Holds for a player at a slow table whom no alert would reach."""
    return model.is_player and is_useful(model) and model.view.notified in ("off", "failed")


def label(model: TableModel) -> str:
    if model.view.notified == "off":
        return msg("Tell me when it is my move")
    if model.view.notified == "failed":
        return msg("Mend your turn alerts")
    return msg("Change or stop your turn alerts")
