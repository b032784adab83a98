"""What only the end of a game can tell: all its events, and each seat's position at any moment."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from clue_client.detective import Knowledge, count_envelopes
from clue_client.text.names import knowledge_of
from clue_protocol.cards import Room
from clue_protocol.match import Match
from clue_protocol.view import View
from clue_protocol.wire import events as e
from clue_protocol.wire.intents import GameMove, Move, Passage, Stay, Suggest

_ABOUT_CARDS = (e.Hand, e.Passed, e.Shown, e.Peeked, e.Revealed, e.Accused)


class Count(NamedTuple):
    """How many answers a seat had left once the game's first `events` had happened."""

    events: int
    answers: int


def whole_game(started: e.Started, ended: e.Ended) -> list[e.Event]:
    """Replays a game that passed its audit, and returns every event with nothing hidden."""
    match = Match.reopened(started, ended)
    for entry in ended.moves:
        match.enter(entry)
    return match.events


def clues(seat: int, events: list[e.Event]) -> list[e.Event]:
    """Returns the events as this seat saw them, without its accusation or the envelope.

    Those would tell the answer, and the review asks when the seat could have deduced it.
    """
    seen = e.seen_by(seat, events)
    return [event for event in seen if not _tells_the_answer(event, seat)]


def _tells_the_answer(event: e.Event, seat: int) -> bool:
    is_own_accusation = isinstance(event, e.Accused) and event.seat == seat
    return is_own_accusation or isinstance(event, e.Envelope | e.Ended)


def view_at(events: list[e.Event], seat: int, count: int) -> View:
    """Returns a view of a seat's `clues` among the game's first `count` events."""
    return View(clues(seat, events[:count]))


def turn_ends(events: list[e.Event]) -> list[int]:
    """Returns how many events had happened by the end of each turn. The deal is turn 0."""
    return [*(at for at, event in enumerate(events) if isinstance(event, e.Turn)), len(events)]


def counts_at(events: list[e.Event], seat: int, moments: list[int]) -> Iterator[Count]:
    """Yields how many answers a seat had left at each moment, which is a number of events.

    Counting is slow, so it is repeated only after news of the cards.
    """
    view, answers, done = View(), 0, 0
    counted: Knowledge | None = None
    for moment in moments:
        new = clues(seat, events[done:moment])
        for clue in new:
            view.apply(clue)
        news = answers != 1 and any(isinstance(clue, _ABOUT_CARDS) for clue in new)
        if news and counted != (knowledge := knowledge_of(view)):
            answers, counted = count_envelopes(knowledge), knowledge
        done = moment
        yield Count(moment, answers)


def rooms_on_offer(events: list[e.Event], seat: int) -> dict[int, set[Room]]:
    """Returns, by the index of each of a seat's suggestions, the rooms that it could have named.

    A stand-in's suggestions are left out, since they were not the player's own.
    """
    started, ended = events[0], events[-1]
    assert isinstance(started, e.Started) and isinstance(ended, e.Ended)
    match, offered, reachable = Match.reopened(started, ended), {}, set[Room]()
    for entry in ended.moves:
        may = match.game.may
        if isinstance(entry, e.Played) and entry.seat == seat:
            if may.stay:
                walks = [Move(place) for place in may.move if isinstance(place, str)]
                ways: list[GameMove] = [Stay(), *walks, *map(Passage, may.passage)]
                after = (match.judge(replace(entry, intent=way)).game for way in ways)
                reachable = {room for game in after for room in game.may.suggest}
            elif isinstance(entry.intent, Suggest) and entry.agent != "stand_in":
                offered[len(match.events)] = {*reachable, *may.suggest}
        match.enter(entry)
    return offered
