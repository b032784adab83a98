"""The help of `clue notes`: an example of each kind of line, with the cards of the box in use."""

from clue_client.detective import Deck
from clue_client.logbook.keywords import as_typed
from clue_protocol.phrases import Translate, joined, msg, msg_in


def help_lines(deck: Deck, translate: Translate) -> list[str]:
    examples = {as_typed(line, translate): note for line, note in _examples(deck).items()}
    column = max(map(len, examples))
    return [
        msg("Type each turn as it is played. Tab completes names and cards."),
        *(joined([f"  {line:<{column}}", note], "  ") for line, note in examples.items()),
        msg("Commands: why CARD, hint [ROOM], sheet, log, edit N, delete N, undo, help, quit"),
    ]


def _examples(deck: Deck) -> dict[str, str]:
    """Returns what each example means. They name the shortest cards, to fit on a small screen."""
    who, what, where = (min(map(deck.label, cards), key=len) for cards in deck.kinds.values())
    asked = f"{who}, {what}, {where}"
    return {
        f"Ann: {asked} -> Bob shows": msg_in("example", "a card that you did not see"),
        f"I: {asked} -> Bob shows {what}": msg_in("example", "your turn, so you saw it"),
        f"Ann: {asked} -> nobody": msg_in("example", "nobody showed a card"),
        f"{who} {what} {where} bob".lower(): msg_in("example", "the next turn, for short"),
        f"Ann accuses {asked} -> wrong": msg_in("example", "a wrong accusation"),
        "Ann: passes": msg_in("example", "a turn with no suggestion"),
        f"Bob has {where}": msg_in("example", "Bob holds this card"),
        f"Bob has {who} or {what}": msg_in("example", "one of the two"),
        "Bob has 4 cards": msg_in("example", "where the hands are uneven"),
    }
