"""The full screen asks its player to second a request for a seat."""

from clue_client import HandOver, Start, Waiting
from clue_client.connection.table import join_table
from clue_client.storage.profile import Profile
from tests.live import HANDS, KNOWN, until
from tests.server.tables.test_seat_moves import goes_away


async def test_a_player_at_the_full_screen_is_asked_to_second_a_hand_over(screens, live):
    ann, bob = await live.lobby(2, rig=KNOWN, rules="speed")
    seating = join_table(Profile.in_memory(), ann.invite, "Cat", can_be_asked=True)
    cat = screens.at(await live._enter(seating))
    await ann.send(Start())
    await bob.next(Waiting)
    await goes_away(live, bob, ann)
    wes = await live.join(ann, "Wes", watch=True)
    await ann.send(HandOver("Bob", "Wes"))
    await cat.shows("Give Bob's seat to Wes?")
    await cat.press("down", "enter")
    await until(wes, lambda view: view.hand == HANDS[1])
