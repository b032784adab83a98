"""The page asks its player to second a request for a seat, and offers only what can be done."""

from clue_client import HandOver, Start, Waiting
from tests.live import HANDS, KNOWN, until
from tests.server.tables.test_seat_moves import goes_away


async def test_a_player_at_the_page_is_waited_for_and_asked(live, site):
    ann, bob = await live.lobby(2, rig=KNOWN, rules="speed")
    cat = await site.seat(ann, "Cat")
    await ann.send(Start())
    await bob.next(Waiting)
    await goes_away(live, bob, ann)
    wes = await live.join(ann, "Wes", watch=True)
    await ann.send(HandOver("Bob", "Wes"))
    await cat.tap("alert:0")  # the opening tip
    await cat.sees("Give Bob's seat to Wes?", "ask")
    for key in ("menu", "command:who", "person:Bob"):
        await cat.tap(key)
    await cat.until(lambda: cat.key("allow:") and cat.key("deny:"))
    await cat.tap("alert:1")
    await until(wes, lambda view: view.hand == HANDS[1])
