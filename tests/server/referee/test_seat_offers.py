"""A seat code that is offered again."""

from clue_protocol.wire.fields import OwnMarks
from clue_protocol.wire.intents import OfferSeat
from tests.server.referee.at_table import AtTable


def test_the_same_code_again_brings_new_marks_and_lasts_no_longer():
    table, marks = AtTable("Ann", "Bob"), OwnMarks(1, (("rope", 1, "?"),))
    table.send("Ann", OfferSeat("ABCD2345"))
    expires = table.state.named("Ann").offer.expires
    table.now += 60
    table.send("Ann", OfferSeat("ABCD2345", marks))
    offer = table.state.named("Ann").offer
    assert (offer.marks, offer.expires) == (marks, expires)
    table.send("Ann", OfferSeat("22222222"))
    assert table.state.named("Ann").offer.expires == expires + 60
