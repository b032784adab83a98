"""What a first game explains, each once."""

from clue_client.text.rules import who_shows
from clue_protocol.options import Options

TIPS = {
    "goal": (
        "One suspect, one weapon and one room are hidden in the envelope. Be first to name them.",
        "The other cards are dealt out, so each one that you see is ruled out. Your sheet keeps "
        "track.",
    ),
    "suggesting": (
        "To suggest is to ask, and costs nothing: {who_shows} must show you one.",
        "To accuse is your final answer. Right wins, and wrong puts you out.",
    ),
    "own_cards": (
        "You may name cards that you hold. Nobody else can show those, so the answer must be "
        "about the card that you really want to test.",
    ),
}


def tip_paragraphs(name: str, options: Options) -> list[str]:
    return [text.format(who_shows=who_shows(options)) for text in TIPS[name]]
