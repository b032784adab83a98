"""Judges the name that a person joins under, or changes to."""

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.text import clean_name, name_key, readings
from clue_server.limits import Limits
from clue_server.referee.state import Guest, State

_NOT_NAMES = {"you", "a bot"}  # the story uses these for its reader, and for any bot
_MOST_FORMER_NAMES = 10


def checked(state: State, typed: str, limits: Limits) -> str:
    """Returns the name cleaned, or refuses one that nobody may have at this table."""
    name = clean_name(typed, limits.name_length)
    if "" in readings(name):
        raise Refusal("bad_name", msg("That name would show as a blank. Choose another."))
    if readings(name) & _NOT_NAMES:
        raise Refusal(
            "bad_name",
            msg('"{name}" would confuse the other players. Choose another name.', name=name),
        )
    if any(readings(name) & readings(it) for it in state.removed):
        raise was_removed(name)
    return name


def was_removed(name: str) -> Refusal:
    return Refusal(
        "removed", msg("{name} was removed from this table. That name cannot come back.", name=name)
    )


def refuse_if_a_bots(holder: Guest) -> None:
    """Refuses a name that a bot holds, without repeating it: nobody sees the bot called that."""
    if holder.bot:
        raise Refusal("name_taken", msg("That name is kept for a bot. Choose another name."))


def rename(state: State, guest: Guest, typed: str, limits: Limits) -> State:
    """Changes a guest's name, and nothing else of theirs."""
    name = checked(state, typed, limits)
    for other in state.guests:
        if other is not guest and readings(name) & readings(other.name):
            refuse_if_a_bots(other)
            message = msg(
                "Someone at this table is called {name}. Choose another name.", name=other.name
            )
            raise Refusal("name_taken", message)
    return answering_to(state, guest, guest.name).changing(guest, name=name)


def answering_to(state: State, guest: Guest, name: str) -> State:
    """Adds a former name, under which a device that missed a renaming can still come back."""
    others = (former for former in guest.former_names if former != name_key(name))
    return state.changing(guest, former_names=(*others, name_key(name))[-_MOST_FORMER_NAMES:])
