"""A verdict has one wording for programs, and a plain one for people."""

from clue_client.text.translator import translator_for
from clue_protocol.fairness.names import name_of_side, names_of_bots
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.phrases import joined, plural
from clue_protocol.text import listed
from clue_protocol.wire.fields import Member, Side

BOT = Side("Bot 1", "plum", (Member("Bot 1", "easy"),))
TEAM = Side("Mia & Bot 2", "green", (Member("Mia"), Member("Bot 2", "easy")))


def test_a_bot_is_named_plainly_however_deep_in_a_text():
    text = joined(["Ann", listed(names_of_bots([BOT, TEAM]).values())], ": ")
    assert text == "Ann: Bot 1 and Bot 2"
    assert plainly(text) == "Ann: Plum and Green's bot"


def test_a_plain_sentence_keeps_its_plural_and_is_translated():
    one, many = (
        "A stand-in made {count:,} move for {name}.",
        "A stand-in made {count:,} moves for {name}.",
    )
    note = plainly(plural(one, many, 2, name=name_of_side(TEAM)))
    assert note == "A stand-in made 2 moves for Green."
    assert "Prado" in translator_for("es")(note)
