"""The message that a host pastes to friends."""

from types import SimpleNamespace

import pytest

from clue_client.invitations.invitation import message_to_paste
from clue_client.invitations.pasted_code import read_pasted_code
from clue_client.invitations.ways_in import WaysIn
from clue_client.text.catalogues import languages
from clue_client.text.translator import translator_for
from clue_protocol.invite import Invite, read_invite

CODE = "ABCDEFGHJKLM"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("by_tunnel", [False, True])
def test_the_invite_is_found_in_the_message_in_any_language(language, by_tunnel):
    invite = Invite("clue.example", 443, CODE, "A" * 26, by_tunnel)
    browser = SimpleNamespace(links=[f"https://clue.example/#{CODE}"])
    english = message_to_paste(WaysIn(invites=[invite], browser=browser))
    lines = [*map(translator_for(language), english)]
    assert language == "en" or not {*lines} & {*english}
    assert read_invite("\n".join(lines)) == invite
    assert read_pasted_code("\n".join(lines)).code == CODE
