"""Makes up a whole game from one seat's view: it draws a deal, and plays the seen moves on it."""

from dataclasses import replace
from random import Random
from typing import cast

from clue_client.bots.copies import own_copy
from clue_client.detective import Fact, Holder, Knowledge, sample_deal
from clue_protocol.cards import CARDS, Card, Room, Triple
from clue_protocol.match import as_sent
from clue_protocol.rules import GameState, Setup, begin, play
from clue_protocol.rules.deck import DECK, ClueCard
from clue_protocol.rules.game import Over
from clue_protocol.view import View
from clue_protocol.wire.events import (
    Abandoned,
    Accused,
    Challenged,
    ClueDrawn,
    Ended,
    Entry,
    Event,
    HandedOver,
    Moved,
    PassageOpened,
    Played,
    Revealed,
    Rolled,
    Shown,
    Stayed,
    Suggested,
    Turn,
)
from clue_protocol.wire.intents import (
    Accuse,
    Choose,
    EndTurn,
    GameMove,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
)
from clue_protocol.wire.messages import May


def sample_history(view: View, random: Random) -> tuple[GameState, list[Entry], list[Event]]:
    """Returns the position, moves and whole events of a game that fits the seat's view."""
    if view.started is None or view.turn is None:
        raise ValueError("A game can be sampled only once its first turn has begun.")
    seen = [*map(own_copy, view.events)]
    state, made = begin(_setup(view, random), view.characters, view.options)
    entries: list[Entry] = []
    events, place = [seen[0]], 1
    while True:
        place = _merge(made, seen, place, view.you, events)
        if place == len(seen):
            break
        event, seat = seen[place], state.waiting
        if isinstance(event, HandedOver | Abandoned):
            entries.append(event)
            made = [event]
            state = state.at(Over(None)) if isinstance(event, Abandoned) else state
        elif seat is None:
            made = [event]  # the end
        else:
            move = _move_behind(event, state.may, random)
            entries.append(Played(seat, view.members[seat][0], "person", move))
            state, made = play(state, seat, move)
            made = as_sent(made, view.started.rules_version)
    return state, entries, events


def _merge(
    made: list[Event], seen: list[Event], place: int, you: int | None, events: list[Event]
) -> int:
    """Adds a move's events, and returns the next place in `seen`.

    An event that the seat saw whole is kept as it was seen, for the sake of its salt.
    """
    for event in made:
        visible = event.seen_by(you)
        if visible is None or place == len(seen):  # a view may stop in the middle of a move
            events.append(event)
        else:
            events.append(seen[place] if visible is event else event)
            place += 1
    return place


def _move_behind(event: Event, may: May, random: Random) -> GameMove:
    """Returns the move whose first event this is."""
    match event:
        case Turn():
            return EndTurn()
        case Rolled():
            return Roll()
        case Suggested():
            return Suggest(*event.cards)
        case Shown(card=card) if may.show:
            return Show(card or random.choice(may.show))
        case Moved(to=to, how="walk"):
            return Move(to)
        case Stayed():
            return Stay()
        case Moved(to=to, how="passage"):
            return Passage(cast(Room, to))
        case Accused():
            return Accuse(*event.cards)
        case Shown(card=card) | Revealed(card=card):
            return Choose(card or random.choice(may.choose))
        case Moved(to=str(room)) | PassageOpened(room=room):
            return Choose(room)
        case Challenged(to=other):
            return Choose(other)
    raise ValueError(f"No game fits this view: no move leads to {event!r}.")


def _setup(view: View, random: Random) -> Setup:
    assert view.started
    holders = sample_deal(_knowledge(view), random)

    def cards_of(holder: Holder) -> tuple[Card, ...]:
        return tuple([card for card in CARDS if holders[card] == holder])

    known = view.ended.room_cards if view.ended else view.room_cards
    unseen = [card for card in cards_of("rooms") if card not in known.values()]
    random.shuffle(unseen)
    return Setup(
        envelope=cast(Triple, cards_of("envelope")),
        hands=tuple(map(cards_of, range(len(view.characters)))),
        room_cards={room: card or unseen.pop() for room, card in known.items()},
        weapons=dict(view.started.weapons),
        first=next(event.seat for event in view.events if isinstance(event, Turn)),
        deck=_deck(view, random) if view.options.clue_cards else (),
        dice_key=random.randbytes(32),
        salt_key=random.randbytes(32),
        loaded_dice=tuple(event.dice for event in view.events if isinstance(event, Rolled)),
        face_up=view.face_up,
        one_die=view.options.dice == 1,
    )


def _knowledge(view: View) -> Knowledge:
    """Returns what the seat knows, adding that whoever must show can, and how the game ended."""
    knowledge, more = Knowledge.of(view), []
    latest = next(it for it in reversed(view.events) if isinstance(it, Turn | Suggested))
    if isinstance(latest, Suggested) and view.waiting not in (None, latest.seat):
        more.append(Fact("answered", view.waiting, latest.cards))
    match view.events[-1]:
        case Accused(right=True) as accused:
            more.append(Fact("has", "envelope", accused.cards))
        case Ended(hands=hands):
            more += (Fact("has", seat, hand) for seat, hand in enumerate(hands))
    return replace(knowledge, facts=(*knowledge.facts, *more))


def _deck(view: View, random: Random) -> tuple[ClueCard, ...]:
    """Returns the Clue cards drawn so far, in their order, and then the rest, shuffled."""
    undrawn = {(clue.effect, clue.card, clue.kind): clue for clue in DECK}
    draws = [event for event in view.events if isinstance(event, ClueDrawn)][: len(DECK)]
    drawn = [undrawn.pop((event.effect, event.card, event.kind)) for event in draws]
    return (*drawn, *random.sample([*undrawn.values()], len(undrawn)))
