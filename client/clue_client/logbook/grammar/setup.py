"""What a log's lines are read against."""

from dataclasses import dataclass

from clue_client.detective import Deck
from clue_client.logbook.grammar.players import Players
from clue_protocol.spelling import CardNames


@dataclass(frozen=True, eq=False)
class TableSetup:
    """The players, the box and the rules of one log."""

    players: Players
    deck: Deck
    card_names: CardNames
    everyone_answers: bool = False
    has_rooms: bool = False  # whether any spare cards lie face down
