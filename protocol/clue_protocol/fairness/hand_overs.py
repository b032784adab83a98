"""Describes, for a verdict, the seats that changed hands in a game."""

from collections.abc import Iterator, Mapping, Sequence

from clue_protocol.text import listed
from clue_protocol.wire.events import Accused, Event, HandedOver

Owners = Mapping[int, str]  # who made a game's nth hand-over, from 0, where that was seen


def hand_overs(events: Sequence[Event]) -> list[HandedOver]:
    return [event for event in events if isinstance(event, HandedOver)]


def in_brief(events: Sequence[Event], owners: Owners) -> str:
    """Returns words for a verdict's one line, or "" if no seat changed hands."""
    changes = (
        f"{event.name}'s place {_what_happened(event)}"
        + (f" by {owners[n]}" if n in owners else "")
        for n, event in enumerate(hand_overs(events))
    )
    return listed(dict.fromkeys(changes))


def _what_happened(event: HandedOver) -> str:
    return "moved to another device" if event.name == event.to else f"handed to {event.to}"


def in_full(events: Sequence[Event], owners: Owners) -> Iterator[str]:
    """Yields sentences for a verdict's notes."""
    out, number = set(), 0
    for event in events:
        if isinstance(event, Accused):
            out.add(event.seat)
        elif isinstance(event, HandedOver):
            yield f"{event.name}'s place was {_what_happened(event)}."
            if number in owners and event.name == event.to:
                yield f"{owners[number]}, as the owner, chose to show that device the seat's cards."
            elif number in owners:
                yield f"{owners[number]}, as the owner, chose to show {event.to} that seat's cards."
            if event.seat in out and event.name != event.to:
                yield f"That seat was out, so {event.to} was shown the envelope."
            number += 1
