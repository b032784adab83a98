"""Says which intents the referee would accept from this person now."""

from functools import cache

from clue_client.table.model import TableModel
from clue_protocol.permissions import intent_refusal
from clue_protocol.wire.intents import Intent

_refusal = cache(intent_refusal)  # a refusal is slow to word, and every drawing asks many times


def may_send(model: TableModel, kind: type[Intent]) -> bool:
    """Returns whether this person may send this kind of intent, in the table's present phase."""
    if not model.phase:
        return False
    return not _refusal(kind, model.phase, is_owner=model.is_owner, is_player=model.is_player)
