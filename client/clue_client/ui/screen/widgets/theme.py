"""The colours, and fallbacks for terminals without colour or Unicode."""

import unicodedata

from prompt_toolkit.styles import Style

from clue_client.ui.screen.widgets.spans import width

# The panes keep the terminal's background. Contrast is at least 4.5:1 on white, 4:1 on black.
_ON_ANY = {
    "heading": "#af5f00 bold",
    "accent": "#af5f00",
    "rule": "#767676",
    "dim": "#767676",
    "strong": "bold",
    "good": "#008700 bold",
    "bad": "#d7005f bold",
    "scarlett-ink": "#d7005f",
    "mustard-ink": "#af5f00",
    "peacock-ink": "#5f5fff",
    "plum-ink": "#af00ff",
    "green-ink": "#008700",
    "white-ink": "#767676",
    "own": "#5f5fff bold underline",
}
# Brighter, for a terminal that has said that it is dark.
_ON_DARK = _ON_ANY | {
    "heading": "#af8700 bold",
    "accent": "#af8700",
    "dim": "#808080",
    "good": "#00af5f bold",
    "bad": "#ff005f bold",
    "scarlett-ink": "#ff005f",
    "mustard-ink": "#d7af00",
    "peacock-ink": "#0087ff",
    "plum-ink": "#af5fd7",
    "green-ink": "#00af5f",
    "white-ink": "#9e9e9e",
    "own": "#0087d7 bold underline",
}
# The bars and the board paint their own background.
_PAINTED = {
    "bar": "bg:#303030 #d0d0d0",
    "bar key": "#ffd787 bold",
    "bar dim": "#9e9e9e",
    "asking": "bg:#ffd7af #000000 bold",
    "telling": "bg:#444444 #eeeeee",
    "alarm": "bg:#af0000 #ffffff bold",
    "chosen": "bg:#ff8700 #000000 bold",
    "card": "bg:#ffd7af #000000 bold",
    "back": "bg:#5f0000 #af5f5f",
    "new": "bg:#005f87 #ffffff bold",
    "night": "bg:#121212 #585858",
    "night heading": "#d7af5f",
    "night accent": "#ffd7af",
    "qr": "bg:#000000 #ffffff",
    "die": "bg:#eeeeee #000000 bold",
    "floor": "bg:#3a3a3a #767676",
    "floor odd": "bg:#444444",
    "floor trodden": "bg:#6c6c6c #ffffff",
    "floor lit": "bg:#af875f #000000",
    "floor lit odd": "bg:#d7af87",
    "room": "bg:#005f5f #afd7d7",
    "room wall": "#87afaf",
    "room name": "#ffffff bold",
    "room lit": "bg:#ffd7af #875f00",
    "room lit wall": "#875f00",
    "room lit name": "#000000",
    "scarlett": "bg:#d70000 #ffffff bold",
    "mustard": "bg:#ffd700 #000000 bold",
    "peacock": "bg:#005fff #ffffff bold",
    "plum": "bg:#af00d7 #ffffff bold",
    "green": "bg:#00d75f #000000 bold",
    "white": "bg:#e4e4e4 #000000 bold",
    "yours": "underline",
}
_REVERSED = "asking alarm chosen new card die scarlett mustard peacock plum green white"

COLOUR = Style.from_dict(_ON_ANY | _PAINTED)
COLOUR_ON_DARK = Style.from_dict(_ON_DARK | _PAINTED)
NO_COLOUR = Style.from_dict(_ON_ANY | _PAINTED | dict.fromkeys(_REVERSED.split(), "reverse bold"))

_ASCII = {
    **dict(zip("─│▲▼◄►·•≡░✓×○…↑↓←→█", "-|^v<>.*=:Yxo~^v<>#", strict=True)),
    **dict(zip("▁▂▃▅▆▇▪★", "_..==#o*", strict=True)),
    **dict(zip("ßœ¡’", "so!'", strict=True)),
    **dict.fromkeys("«»„“”", '"'),
    **dict.fromkeys("┌┐└┘╭╮╰╯", "+"),
    **dict.fromkeys("═║╔╗╚╝▀▄", "#"),
}


def in_ascii(text: str) -> str:
    """Returns the text in ASCII, at the same width so that nothing moves."""
    return "".join(c if c.isascii() else _ASCII.get(c) or _unaccented(c) for c in text)


def _unaccented(character: str) -> str:
    letter = unicodedata.normalize("NFKD", character)[0]
    return (letter if letter.isascii() else "?") * width(character)
