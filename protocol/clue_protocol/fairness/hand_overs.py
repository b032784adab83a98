"""Describes, for a verdict, the seats that changed hands in a game."""

from collections.abc import Iterator, Mapping, Sequence

from clue_protocol.fairness.names import names_of_bots
from clue_protocol.phrases import msg
from clue_protocol.text import listed
from clue_protocol.wire.events import Accused, Event, HandedOver, Started

Owners = Mapping[int, str]  # who made a game's nth hand-over, from 0, where that was seen


def hand_overs(events: Sequence[Event]) -> list[HandedOver]:
    return [event for event in events if isinstance(event, HandedOver)]


def in_brief(events: Sequence[Event], owners: Owners) -> str:
    """Returns words for a verdict's one line, or "" if no seat changed hands."""
    bots = _bots(events)
    changes = (_in_brief(it, owners.get(n), bots) for n, it in enumerate(hand_overs(events)))
    return listed(dict.fromkeys(changes))


def _bots(events: Sequence[Event]) -> Mapping[str, str]:
    return names_of_bots(side for it in events[:1] if isinstance(it, Started) for side in it.seats)


def _in_brief(event: HandedOver, owner: str | None, bots: Mapping[str, str]) -> str:
    name, to = bots.get(event.name, event.name), event.to
    if name == to and owner:
        return msg("{name}'s place moved to another device by {owner}", name=name, owner=owner)
    if name == to:
        return msg("{name}'s place moved to another device", name=name)
    if owner:
        return msg("{name}'s place handed to {to} by {owner}", name=name, to=to, owner=owner)
    return msg("{name}'s place handed to {to}", name=name, to=to)


def in_full(events: Sequence[Event], owners: Owners) -> Iterator[str]:
    """Yields sentences for a verdict's notes."""
    out, number = set(), 0
    for event in events:
        if isinstance(event, Accused):
            out.add(event.seat)
        elif isinstance(event, HandedOver):
            if event.name == event.to:
                yield msg("{name}'s place was moved to another device.", name=event.name)
            else:
                name = _bots(events).get(event.name, event.name)
                yield msg("{name}'s place was handed to {to}.", name=name, to=event.to)
            if number in owners and event.name == event.to:
                yield msg(
                    "{owner}, as the owner, chose to show that device the seat's cards.",
                    owner=owners[number],
                )
            elif number in owners:
                yield msg(
                    "{owner}, as the owner, chose to show {to} that seat's cards.",
                    owner=owners[number],
                    to=event.to,
                )
            if event.seat in out and event.name != event.to:
                yield msg("That seat was out, so {to} was shown the envelope.", to=event.to)
            number += 1
