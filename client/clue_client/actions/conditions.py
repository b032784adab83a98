"""The conditions under which actions are offered."""

from clue_client.actions.action import Condition
from clue_client.review.last_game import has_last_game
from clue_client.table.model import TableModel
from clue_client.table.permissions import may_send
from clue_client.text.people import others_are_here, people
from clue_protocol.wire.intents import Intent


def allowed(kind: type[Intent], *also: Condition) -> Condition:
    """Returns a condition: the referee would accept this kind of intent, and all of `also` hold."""
    return lambda model: may_send(model, kind) and all(condition(model) for condition in also)


def dealt(model: TableModel) -> bool:
    return model.view.started is not None


def has_board(model: TableModel) -> bool:
    return bool(model.view.tokens)


def playing(model: TableModel) -> bool:
    return model.phase == "playing"


def has_hints(model: TableModel) -> bool:
    return "hint" in model.coach.actions if model.coach else model.notepad.level == "full"


def in_the_lobby(model: TableModel) -> bool:
    return model.phase == "lobby"


def ended(model: TableModel) -> bool:
    """Holds from the end of a game until the next is dealt."""
    return model.phase == "ended" or between_games(model)


def between_games(model: TableModel) -> bool:
    return model.phase == "lobby" and has_last_game(model)


def open_to_others(model: TableModel) -> bool:
    """Holds except in a game against bots, which no other device can reach."""
    return bool(model.joined.invites)


def paused(model: TableModel) -> bool:
    return bool(model.view.lobby and model.view.lobby.paused)


def slow(model: TableModel) -> bool:
    return bool(model.view.lobby and model.view.lobby.options.is_slow)


def locked(model: TableModel) -> bool:
    return bool(model.view.lobby and model.view.lobby.locked)


def announced(model: TableModel) -> bool:
    return bool(model.view.lobby and model.view.lobby.announced)


def can_announce(model: TableModel) -> bool:
    return bool(model.view.lobby and model.view.lobby.can_announce)


def is_answered_for(model: TableModel) -> bool:
    person = people(model.view.lobby).get(model.name) if model.view.lobby else None
    return person is not None and person.answered_for


def has_bots(model: TableModel) -> bool:
    return bool(_bots(model))


def only_bots_play_on(model: TableModel) -> bool:
    view = model.view
    still_in = (names for seat, names in enumerate(view.members) if seat not in view.out)
    return all(_bots(model).issuperset(names) for names in still_in)


def waits_for_bots_alone(model: TableModel) -> bool:
    """Holds while someone who is still in the game, with only bots for company, has no move."""
    view = model.view
    if view.you is None or view.you in view.out or model.prompt or model.has_stand_in:
        return False
    everyone = {name for names in view.members for name in names}
    return everyone - _bots(model) == {model.name} and not others_are_here(view.lobby, model.name)


def _bots(model: TableModel) -> set[str]:
    lobby = model.view.lobby
    return {name for name, person in people(lobby).items() if person.bot} if lobby else set()


def unless(condition: Condition) -> Condition:
    return lambda model: not condition(model)
