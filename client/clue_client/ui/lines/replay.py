"""A finished game told again in sentences, a turn at a time."""

from contextlib import suppress

from clue_client.launch.asker import Cancelled
from clue_client.text.story import sentences
from clue_client.ui.lines.console import Console
from clue_protocol.phrases import msg, msg_in
from clue_protocol.spelling import plain
from clue_protocol.view import View
from clue_protocol.wire.events import Event, Turn, seen_by
from clue_protocol.wire.messages import Audit


async def retell(events: list[Event], audit: Audit, seat: int | None, console: Console) -> None:
    """Tells a game through one seat's eyes or, if `seat` is None, with every card face up."""
    view = View()
    stepping = console.interactive
    with suppress(Cancelled):
        for event in events if seat is None else seen_by(seat, events):
            if stepping and isinstance(event, Turn):
                answer = await console.ask(
                    msg("Enter for the next turn, all for the rest, or quit:")
                )
                if _begins(answer, msg_in("typed", "quit"), console):
                    return
                stepping = not _begins(answer, msg_in("typed", "all"), console)
            view.apply(event)
            console.say(sentences(event, view))
        console.say(sentences(audit, view))


def _begins(answer: str, word: str, console: Console) -> bool:
    """Returns whether the answer begins as the word does, in English or translated."""
    return plain(answer)[:1] in (word[0], plain(console.translate(word))[0])
