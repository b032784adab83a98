"""Reads a whole log as the detective's knowledge, and finds where it contradicts itself."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from clue_client.detective import (
    Knowledge,
    describe_facts,
    first_clash,
    fits,
    searching_for_at_most,
)
from clue_client.logbook.grammar.deal import every_split, with_hand_size
from clue_client.logbook.grammar.events import read_event
from clue_client.logbook.grammar.heading import heading_lines, read_heading
from clue_client.logbook.grammar.lines import ARROW, BadLine, LogLine, at_line, tidied
from clue_client.logbook.grammar.readings import Reading, TableSetup
from clue_client.logbook.grammar.titles import looks_like_play, names_several_cards
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import harmless, listed

_LONGEST_TITLE = 50  # lines
_WHERE_CARDS_GO = msg(
    'Your own cards go after "hand:", and those that everyone sees after "face up:".'
)
_MOST_QUOTED = 20


class Contradiction(BadLine):
    """No deal fits the log up to `line`, because of what the `earlier` lines say."""

    def __init__(
        self, line: int, earlier: list[int], cause: str, typed: Sequence[str], is_cut_short: bool
    ) -> None:
        self.earlier = earlier
        clashes = plural(
            "This clashes with line {lines}.",
            "This clashes with lines {lines}.",
            len(earlier),
            lines=listed(map(str, earlier)),
        )
        said = [at_line(line, clashes if earlier else msg("This cannot be."))]
        if len(earlier) < _MOST_QUOTED:
            said += [f"{n:>5}  {harmless(typed[n - 1].strip()[:200])}" for n in (*earlier, line)]
            said.append(cause)
        if is_cut_short:
            said.append(msg("The search was cut short, so fewer lines may be to blame."))
        super().__init__(joined(said, "\n"), line, cause)


class GameLog(NamedTuple):
    """A log that has been read. Some deal fits its knowledge, if it `is_checked`."""

    setup: TableSetup
    knowledge: Knowledge
    headings: dict[str, LogLine]
    readings: dict[int, Reading]  # of each line of play, by its number
    titles: list[LogLine]  # the lines above the players that were passed over
    is_checked: bool  # False if the search for a clash was cut short

    @property
    def next_seat(self) -> int | None:
        """Returns whose turn it is, or None before the first turn and once the game is over."""
        turns = [reading for reading in self.readings.values() if reading.turn is not None]
        if not turns or (last := turns[-1].turn) is None or any(turn.won for turn in turns):
            return None
        out = {turn.turn for turn in turns if turn.won is False}
        return next((it for it in (*self.setup.players.after(last), last) if it not in out), None)


def read_lines(typed: Sequence[str], box: str = "classic", search_seconds: float = inf) -> GameLog:
    """Reads a log's lines. It raises only `Unreadable`, which names the line.

    `box` is for a log that names none. At most `search_seconds` go on looking for a clash.
    """
    lines, found = list(tidied(typed)), heading_lines(typed)
    if "players" not in found:
        first = next(filter(looks_like_play, lines), lines[0] if lines else LogLine(1, ""))
        raise Unreadable(  # not a `BadLine`, as the file may be no log at all
            msg(
                'Line {line}: A log begins with its players, as in "players: You, Ann, Bob".',
                line=first.number,
            )
        )
    setup, knowledge = read_heading(found, box)
    taken = {line.number for line in found.values()}
    play = [line for line in lines if line.number not in taken]
    readings, titles = _read_play(play, setup, titles_until=found["players"].number)
    facts, suggestions = [*knowledge.facts], 0
    size_lines = [found["sizes"].number] if "sizes" in found else []
    for line, reading in readings.items():
        if any(fact.number for fact in reading.facts):
            suggestions += 1
        for fact in reading.facts:
            facts.append(fact._replace(number=suggestions if fact.number else 0, line=line))
        if reading.hand_size:
            knowledge = with_hand_size(knowledge, LogLine(line, ""), *reading.hand_size)
            size_lines.append(line)
    knowledge = knowledge.only(sorted(facts, key=lambda fact: fact.line))
    with searching_for_at_most(search_seconds) as limit:
        clash = _clash(knowledge, size_lines)
    if clash:
        raise Contradiction(*clash, typed, is_cut_short=limit.was_reached)
    return GameLog(setup, knowledge, found, readings, titles, is_checked=not limit.was_reached)


def _read_play(
    lines: list[LogLine], setup: TableSetup, titles_until: int
) -> tuple[dict[int, Reading], list[LogLine]]:
    """Reads each line as an event, or else as a title if it may be one. Returns both kinds."""
    readings: dict[int, Reading] = {}
    titles: list[LogLine] = []
    for position, line in enumerate(lines):
        above = line.number < titles_until and position < _LONGEST_TITLE
        line = line._replace(may_be_title=above)
        try:
            reading = read_event(line.text, setup)
        except Unreadable as cause:
            names_cards = above and names_several_cards(line, setup)
            if names_cards and ARROW not in line.text:
                raise line.refusal(joined([str(cause), _WHERE_CARDS_GO])) from None
            if not above or names_cards or looks_like_play(line):
                raise line.refusal(cause) from None
            reading = None
        if reading:
            readings[line.number] = reading
        elif above:
            titles.append(line)
    return readings, titles


def _clash(knowledge: Knowledge, size_lines: list[int]) -> tuple[int, list[int], str] | None:
    """Finds the line after which no deal fits, the earlier ones to blame, and what they say."""
    if not (clash := first_clash(knowledge)):
        return None
    line, culprits = clash
    earlier = {fact.line for fact in culprits.facts} - {line}
    any_sizes = every_split(len(knowledge.names), sum(knowledge.splits[0]))
    if size_lines and fits(replace(culprits, splits=any_sizes)):
        line, *others = sorted([line, *earlier, *size_lines], reverse=True)
        earlier = {*others}
    facts = describe_facts(culprits, culprits.facts)
    return line, sorted(earlier), msg("In no deal is all this true: {facts}.", facts=facts)
