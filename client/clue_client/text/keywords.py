"""The words that can follow a command, which a person reads and types in their own language."""

from collections.abc import Iterable

from clue_protocol.phrases import msg, msg_in

# fmt: off
_KEYWORDS = {word: word for word in (
    msg("easy"), msg("normal"), msg("hard"), msg_in("typed", "bot"),
    msg_in("typed", "on"), msg_in("typed", "off"), msg_in("typed", "all"), msg_in("typed", "to"),
    # The sheet
    msg_in("typed", "manual"), msg_in("typed", "facts"), msg_in("typed", "notes"),
    msg_in("typed", "full"),
    msg_in("typed", "yes"), msg_in("typed", "no"), msg_in("typed", "maybe"),
    msg_in("typed", "clear"),
    msg_in("typed", "suspects"), msg_in("typed", "weapons"), msg_in("typed", "rooms"),
    msg_in("typed", "grid"), msg_in("typed", "envelope"), msg_in("typed", "me"),
    msg_in("typed", "face up"),
    # The ways to play
    msg_in("typed", "classic"), msg_in("typed", "speed"), msg_in("typed", "slow"),
    # Each option, and its values
    msg_in("typed", "rules"), msg_in("typed", "standard"),
    msg_in("typed", "clue_cards"), msg_in("typed", "teams"), msg_in("typed", "dice"),
    msg_in("typed", "room_cards"), msg_in("typed", "random"), msg_in("typed", "corners"),
    msg_in("typed", "turn_seconds"), msg_in("typed", "bot_seconds"), msg_in("typed", "max_help"),
    msg_in("typed", "spare_cards"), msg_in("typed", "dealt"), msg_in("typed", "face_up"),
    msg_in("typed", "answers"), msg_in("typed", "first"),
    msg_in("typed", "first_turn"), msg_in("typed", "roll"),
    msg_in("typed", "accuse_from"), msg_in("typed", "room"), msg_in("typed", "anywhere"),
    msg_in("typed", "suggest_on_stay"), msg_in("typed", "always"), msg_in("typed", "if_called"),
    msg_in("typed", "move_hours"),
)}
# fmt: on


def keyword(word: str) -> str:
    """Returns an English word as a phrase. One that has no translation, such as "1", stays."""
    return _KEYWORDS.get(word, word)


def keywords(words: Iterable[str]) -> list[str]:
    return [*map(keyword, words)]
