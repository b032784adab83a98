"""Who will read a line of chat.

A front end fixes the audience when a line is begun, shows it, and passes it to `say`. If that
audience has gone by then, the line is refused: it is never sent to anyone else.
"""

from typing import Literal

from clue_client.table.model import TableModel
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.intents import Say

Audience = Literal["team", "watchers", "all"]

AUDIENCE_LABELS: dict[Audience, str] = {
    "team": msg("To your team"),
    "watchers": msg("To watchers"),
    "all": msg("To all"),
}
WHY_UNREACHABLE: dict[Audience, str] = {
    "team": msg("You are in no team now."),
    "watchers": msg("You are no longer watching a game."),
    "all": msg("During a game, a watcher can write only to the watchers."),
}


def audiences(model: TableModel) -> list[Audience]:
    """Returns those whom the person can write to now, the widest first."""
    if model.has_team_chat:
        return ["all", "team"]
    return ["watchers" if model.phase == "playing" and not model.is_player else "all"]


def opening_audience(model: TableModel) -> Audience:
    """Returns the audience of a new line.

    Once that is the team, it stays so until the person changes it, even if the team has gone.
    """
    return "team" if model.chat.to_team else audiences(model)[0]


def choose_audience(model: TableModel, audience: Audience) -> None:
    """Keeps the person's own choice for the lines that follow."""
    model.chat.to_team = audience == "team"


def say(model: TableModel, text: str, audience: Audience) -> None:
    """Sends a line to that audience, or raises `ClueError` and sends it to nobody."""
    if audience not in audiences(model):
        raise ClueError(joined([msg("That was not sent."), WHY_UNREACHABLE[audience]]))
    model.send(Say(text, team=audience == "team"))
    model.chat.on_its_way = text, audience
