"""What is said of a table before a name is given."""

from clue_client.connection.handshake import look_at
from clue_protocol.invite import read_invite
from clue_protocol.options import OptionChanges
from clue_protocol.wire import codec
from clue_protocol.wire.intents import AddBot, Configure, Pick
from clue_protocol.wire.messages import TableSummary
from clue_server.net.summary import summarise
from tests.live import refused
from tests.server.referee.at_table import AtTable


async def test_a_look_needs_the_code_and_keeps_to_the_limit_on_wrong_codes(live):
    await live.start(limits={"wrong_codes_per_minute": 2})
    [ann] = await live.lobby(1)
    invite = read_invite(ann.invite)
    for _ in range(3):  # a right code is no guess
        assert await look_at(invite) == TableSummary("Ann", "lobby")
    for code in ("", "A" * 12):
        with refused("no_such_table"):
            await look_at(invite.to(code))
    with refused("limit"):
        await look_at(invite)


def test_the_answer_can_be_read_when_the_game_waits_for_the_largest_team():
    team = ("Ann", *"BCDEFGHIJK")
    at = AtTable("Ann")
    at.send("Ann", Configure(OptionChanges(teams=True, first_turn="scarlett")))
    at.send("Ann", Pick("scarlett", team=0))
    at.send("Ann", AddBot(team=1))
    for name in team[1:]:
        at.join(name)
        at.send(name, Pick(team=0))
    at.start()
    answer = codec.frame([codec.pack(summarise(at.referee, at.state.named("Ann")))])
    [summary] = codec.read_frame(answer)
    assert summary.awaited.names == team
