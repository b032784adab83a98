"""Shortcuts on a keyboard that types no Latin letters: each goes by its key's place."""

_ROWS = {
    "йцукенгшщзфывапролдячсмить": "qwertyuiopasdfghjklzxcvbnm",  # Russian
    "іў": "so",  # where Ukrainian and Belarusian differ
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",  # Greek
}
_LATIN = {key: latin for row in _ROWS.items() for key, latin in zip(*row, strict=True)}


def shortcut_name(key: str) -> str:
    """In lower case, and as the same key is called on a US keyboard."""
    return _LATIN.get(key.lower(), key.lower())
