"""A live game in which Cat draws a Clue card that reveals a card, and Ann draws the next."""

from msgspec.structs import replace

from clue_client import Roll, Stay
from clue_protocol.rules import setup
from clue_protocol.rules.deck import DECK
from tests.live import KNOWN, move

OPTIONS = {"clue_cards": True}
RIG = replace(KNOWN, first=2, dice=((1, 2),) * 9)


def stack_deck(monkeypatch, *tops):
    """Each is the card, the kind or the effect of a Clue card."""
    deck = [next(c for c in DECK if top in (c.card, c.kind, c.effect)) for top in tops]
    shuffled = setup.Chance.shuffled
    monkeypatch.setattr(
        setup.Chance, "shuffled", lambda self, pack: deck if pack is DECK else shuffled(self, pack)
    )


async def draw_both(ann, cat):
    await move(cat, Roll())
    await move(cat, Stay())
    await ann.send(Roll())
    await ann.send(Stay())
