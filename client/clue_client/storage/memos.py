"""The format of a seat file: its header, and the memos that follow it, one to a line.

A memo holds one thing that the audit or the player will need after a restart.

Version 2 adds the memos `served`, in place of `hosted`, and `asked_to_take_over`. Version 3 adds
`asked_to_rename`, `gap`, `voided`, `found_lie`, `read_chat`, `saw_slow_table` and
`chose_who_answers`. A file's version rises only when it gets such a memo.
"""

from typing import Any

import msgspec
from msgspec import Struct

from clue_client.storage.network import NetworkSettings, from_version_1
from clue_protocol.cards import Card
from clue_protocol.fairness.witness import ChoseWhoAnswers, Gap, Opened, TookOver
from clue_protocol.phrases import as_plain_text
from clue_protocol.wire.fields import Terms
from clue_protocol.wire.intents import Abandon, GameMove

NEWEST_VERSION = 3


class Header(Struct, frozen=True, tag_field="format", tag="clue-seat"):
    """The first line of a seat file."""

    version: int
    name: str = ""
    token: str = ""


class Joined(Struct, frozen=True, omit_defaults=True, tag="joined"):
    """The person joined the table, by this invite."""

    invite: str
    watching: bool
    wants_seat: bool = False


class Left(Struct, frozen=True, omit_defaults=True, tag="left"):
    """The person left the table, with no game to come back to."""

    for_good: bool = False  # the table has gone, or will not have this device back


class Created(Struct, frozen=True, tag="created"):
    """The person opened this table."""


class LastSeen(Struct, frozen=True, tag="last_seen"):
    """Whose table it is and each person's wins there, as the list of known tables shows them."""

    host: str
    wins: dict[str, int]


class OfferedSeat(Struct, frozen=True, tag="offered_seat"):
    """The person got a code for their seat, so this game may end on another device."""

    attempt: int


class AskedToTakeOver(Struct, frozen=True, tag="asked_to_take_over"):
    """The person asked, from this device, for a seat that another device had."""


class AskedToRename(Struct, frozen=True, tag="asked_to_rename"):
    """The person asked for this name, in the lobby that followed this deal."""

    name: str
    attempt: int


class Hosted(Struct, frozen=True, tag="served"):
    """The table's server ran inside this client, from this folder and with these settings."""

    data: str
    solo: bool
    network: NetworkSettings


class ServedPage(Struct, frozen=True, tag="served_page"):
    """This client served the table's page for browsers, on this port and address."""

    port: int
    bind: str | None


class _HostedInVersion1(Struct, frozen=True, tag="hosted"):
    data: str
    solo: bool
    flags: dict[str, Any]


class Declined(Struct, frozen=True, tag="declined"):
    """The person was offered this unfinished game, and began another."""


class SawSlowTable(Struct, frozen=True, tag="saw_slow_table"):
    """The table was seen to be slow, or to be slow no longer, at some time after this deal."""

    is_slow: bool
    attempt: int


class Drew(Struct, frozen=True, tag="drew"):
    """The share of the seed that this client drew for a deal."""

    terms: Terms
    share: str


class Sent(Struct, frozen=True, tag="sent"):
    """A move that this client sent, for the audit to compare with the record."""

    attempt: int
    intent: GameMove | Abandon


class Refused(Struct, frozen=True, tag="refused"):
    """The referee refused this move, so it may not play it later."""

    sent: Sent


class Retold(Struct, frozen=True, tag="retold"):
    """The referee told this game in two different ways."""

    attempt: int


class Heard(Struct, frozen=True, tag="heard"):
    """The hash of a game's first `events` events, as they were told to this seat."""

    attempt: int
    seat: int | None
    events: int
    digest: str


class SawHandOver(Struct, frozen=True, tag="saw_hand_over"):
    """Who owned the table at a game's nth hand-over, which its event does not say."""

    attempt: int
    number: int
    owner: str


class Finished(Struct, frozen=True, tag="finished"):
    """This game has ended, and has been audited."""

    attempt: int


class MissedEnd(Struct, frozen=True, tag="missed_end"):
    """This device saw the game begin, and it was over when the person came back."""

    attempt: int


class WasVoided(Struct, frozen=True, tag="voided"):
    """The referee said that it had lost this game to a restored backup, and the person was told."""

    attempt: int


class FoundLie(Struct, frozen=True, tag="found_lie"):
    """The referee was caught in this lie during a game, whose end may never come."""

    attempt: int
    fault: str


class Marked(Struct, frozen=True, tag="marked"):
    """The player's own mark on their sheet. An empty one rubs it out."""

    attempt: int
    card: Card
    holder: int | str
    mark: str


class ReadChat(Struct, frozen=True, tag="read_chat"):
    """The person has read the chat as far as the line that was said at this time."""

    at: int


Memo = (
    Joined
    | Left
    | Created
    | LastSeen
    | OfferedSeat
    | AskedToTakeOver
    | AskedToRename
    | TookOver
    | Hosted
    | ServedPage
    | Declined
    | SawSlowTable
    | Drew
    | Opened
    | Sent
    | Refused
    | Heard
    | Gap
    | Retold
    | SawHandOver
    | Finished
    | MissedEnd
    | WasVoided
    | FoundLie
    | Marked
    | ReadChat
    | ChoseWhoAnswers
)
_VERSION_NEEDED = {
    Hosted: 2,
    AskedToTakeOver: 2,
    Gap: 3,
    WasVoided: 3,
    FoundLie: 3,
    SawSlowTable: 3,
    AskedToRename: 3,
    ReadChat: 3,
    ChoseWhoAnswers: 3,
}
encode_memo = msgspec.json.Encoder(enc_hook=as_plain_text).encode
_decode = msgspec.json.Decoder(Memo | _HostedInVersion1).decode


def version_needed(memo: Memo) -> int:
    """Returns the lowest version of the format that has this memo."""
    return _VERSION_NEEDED.get(type(memo), 1)


def decode_memo(line: bytes) -> Memo:
    """Reads a memo of any version. Raises `ValueError` if the line is damaged."""
    memo: Memo | _HostedInVersion1 = _decode(line)
    if isinstance(memo, _HostedInVersion1):
        return Hosted(memo.data, memo.solo, from_version_1(memo.flags))
    return memo
