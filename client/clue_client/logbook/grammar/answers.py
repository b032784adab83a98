"""Reads what follows a suggestion's cards: "Left passes; Across shows me the Dagger".

answer = clause, with any others after it
clause = players PASSES | EVERYONE [ELSE] PASSES | NOBODY [ELSE]
       | player [ANSWERS] [asker] [card | UNSEEN] [TO player]
       | [card] SHOWN_BY player [TO player]
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.readings import Reading, Show, suggestion
from clue_client.logbook.grammar.scanner import Scanner
from clue_protocol.cards import Card
from clue_protocol.phrases import msg
from clue_protocol.text import listed

_DOUBT_OR_UNSEEN = msg(
    'This "?" could be a doubt, or a card that you did not see. For such a card, take it '
    "out. A log holds only what is certain."
)


class _Clause(NamedTuple):
    """One part of an answer, such as "Bob passes". `end` is the place after it."""

    end: int
    passed: tuple[int, ...] = ()
    show: Show | None = None
    rest: Literal["all", "else"] | None = None  # that everyone passed, or everyone else
    has_verb: bool = True

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.show[0],) if self.show else self.passed

    @property
    def is_just_a_name(self) -> bool:
        return not self.has_verb and self.show is not None and self.show[1] is None


class AnswerReader:
    """Finds each way to read the answer to one suggestion."""

    def __init__(self, line: Scanner, asker: int, cards: tuple[Card, ...]) -> None:
        self._line, self._setup, self._asker, self._cards = line, line.setup, asker, cards
        self._names = line.setup.players.names
        self._order = line.setup.players.after(asker)

    def readings(self, at: int, before: tuple[_Clause, ...] = ()) -> Iterator[Reading]:
        line = self._line
        if line.ends(line.filler(at, phrases.THEN)) and before:
            yield from self._meaning(before)
            return
        start = line.maybe(phrases.THEN, at)
        parted = not before or start > at or line.is_parted(at)
        if not parted:
            line.fail_as_unknown(at)
        said = {seat for clause in before for seat in clause.seats}
        for clause in dict.fromkeys(self._clauses(start, not before, parted)):
            if twice := said.intersection(clause.seats):
                line.fail(clause.end, msg("{name} answers twice.", name=self._names[twice.pop()]))
            elif not before or self._may_follow(before, clause, parted):
                yield from self.readings(clause.end, (*before, clause))

    def _may_follow(self, before: tuple[_Clause, ...], clause: _Clause, parted: bool) -> bool:
        """Tells whether a clause can follow these. It is `parted` by punctuation, or by "and"."""
        last = before[-1]
        if clause.rest:
            return sum(bool(earlier.rest) for earlier in before) < 2  # "all pass, nobody shows"
        if not clause.show:
            # In "Bob, Cat pass" both pass. In "Bob shows Plum, Green passes" Plum is a card.
            return not last.is_just_a_name and (parted or len(clause.passed) == 1)
        shows = [earlier for earlier in before if earlier.show]
        if not self._setup.everyone_answers:
            return not shows or all(each.has_verb for each in (*shows, clause))
        return parted or clause.has_verb or not (last.show and last.has_verb and not last.show[1])

    def _clauses(self, at: int, first: bool, parted: bool) -> Iterator[_Clause]:
        line = self._line
        if not line.named_player(at):
            yield from self._about_everyone(at, first)
        yield from self._passes(at, ())
        for seat, end in line.players(at):
            verb = line.phrase(phrases.ANSWERS, end)
            for card, after in self._what_was_shown(verb or end):
                yield _Clause(after, show=(seat, card), has_verb=bool(verb))
            for stop in {end, verb or end}:
                if line.is_parted(stop) and line.named_player(stop):  # who may be called Can
                    yield _Clause(stop, show=(seat, None), has_verb=stop > end)
        for card, end in [(None, line.maybe(phrases.UNSEEN, at)), *self._suggested_card(at)]:
            # In "Bob has Rope, shown by Cat", the Rope is Bob's.
            is_own_clause = first or (parted and not (card and line.is_parted(end)))
            if is_own_clause and (by := line.phrase(phrases.SHOWN_BY, end)):
                for seat, after in line.players(by):
                    yield _Clause(self._after_recipient(after), show=(seat, card))

    def _about_everyone(self, at: int, first: bool) -> Iterator[_Clause]:
        line = self._line
        if nobody := line.phrase(phrases.NOBODY, at):
            others = line.phrase(phrases.ELSE, nobody)
            end = others or nobody
            while not line.is_parted(end) and (after := line.phrase(phrases.AFTER_NOBODY, end)):
                end = after
            yield _Clause(self._after_filler(end), rest="else" if others else "all")
        everyone = line.phrase(phrases.EVERYONE, at)
        others = everyone and line.phrase(phrases.ELSE, everyone)
        if (everyone or first) and (
            passes := line.phrase(phrases.PASSES, others or everyone or at)
        ):
            yield _Clause(passes, rest="else" if others else "all")

    def _passes(self, at: int, seats: tuple[int, ...]) -> Iterator[_Clause]:
        line = self._line
        for seat, end in line.players(at):
            if seat in seats:
                continue
            if verb := line.phrase(phrases.PASSES, end):
                yield _Clause(verb, passed=(*seats, seat))
            yield from self._passes(line.maybe(phrases.THEN, end), (*seats, seat))

    def _what_was_shown(self, at: int) -> Iterator[tuple[Card | None, int]]:
        """Yields each reading of what follows "Bob shows": any card that was seen, and the end."""
        line = self._line
        starts = [at]
        player = line.named_player(at)
        to_asker = line.phrase(phrases.SOMEONE, at)
        if player and player[0] == self._asker:
            to_asker = player[1]
        # In "shows Plum", Plum is the card, whoever asked. But the asker's name beats a prefix.
        is_card = player and self._is_suggested(line.text[at : player[1]])
        if to_asker and not is_card:
            starts = [to_asker]
        elif to_asker and [*self._suggested_card(to_asker)]:
            starts.append(to_asker)
        elif (after := self._after_recipient(at)) > at:
            starts = [after]
        for start in starts:
            if start > at and line.filler(start, phrases.ANSWERS) > start:
                continue  # in "Bob, Ann shows", Ann is not being shown a card
            unseen = self._after_filler(line.maybe(phrases.UNSEEN, start))
            yield None, self._after_recipient(self._after_query(unseen))
            for card, end in self._suggested_card(unseen):
                end = line.maybe(phrases.AFTER_CARD, end)
                # In "shows, Plum and Green pass", Plum is a player.
                if not (player and start == at and "," in line.gap(at) and not line.is_end(end)):
                    yield card, self._after_recipient(end)

    def _after_filler(self, at: int) -> int:
        return self._line.filler(at, phrases.FILLER_IN_ANSWER)

    def _after_query(self, at: int) -> int:
        """Passes over a question mark that stands apart, which means a card that was not seen."""
        line, start = self._line, self._line.skip(at)
        if not line.text.startswith("?", start):
            return at
        if start == at:
            line.fail(at + 1, _DOUBT_OR_UNSEEN)
            return at
        return len(line.text) - len(line.text[start:].lstrip("?"))

    def _is_suggested(self, typed: str) -> bool:
        names = self._setup.card_names
        return names.is_whole(typed) and names.fitting(typed)[0] in self._cards

    def _suggested_card(self, at: int) -> Iterator[tuple[Card, int]]:
        if found := self._line.card(at, self._cards):
            if found.card in self._cards:
                yield found.card, found.end
            else:
                label = self._setup.deck.label
                wanted = listed(map(label, self._cards), "or")
                cause = msg(
                    "The card shown must be {cards}, and not {card}.",
                    cards=wanted,
                    card=label(found.card),
                )
                self._line.fail(found.end, cause)

    def _after_recipient(self, at: int) -> int:
        """Passes over a phrase such as "to Ann", if one comes next."""
        line, at = self._line, self._after_filler(at)
        if to := line.phrase(phrases.TO, at):
            players = (end for _, end in line.players(to))
            if end := next(players, None) or line.phrase(phrases.SOMEONE, to):
                if not (line.is_parted(end) or line.is_end(end)):
                    line.fail_as_remark(end, line.skip(end) + 0.25)  # likelier than a name
                return line.filler(end, phrases.FILLER_AFTER_RECIPIENT)
        return at

    def _meaning(self, clauses: tuple[_Clause, ...]) -> Iterator[Reading]:
        shows = dict(clause.show for clause in clauses if clause.show)
        said_to_pass = {seat for clause in clauses for seat in clause.passed}
        rest = next((clause.rest for clause in clauses if clause.rest), None)
        if fault := self._fault(shows, said_to_pass, rest):
            self._line.reject(fault)
            return
        asked = self._order if rest else self._asked(shows)
        passed = [seat for seat in asked if seat not in shows]
        in_order = [(seat, shows[seat]) for seat in asked if seat in shows]
        yield suggestion(self._setup, self._asker, self._cards, passed, in_order)

    def _asked(self, shows: dict[int, Card | None]) -> list[int]:
        """Lists the seats that were asked, in order: up to the last who showed, or else all."""
        if self._setup.everyone_answers or not shows:
            return self._order
        return self._order[: max(map(self._order.index, shows)) + 1]

    def _fault(self, shows: dict[int, Card | None], passed: set[int], rest: str | None) -> str:
        """Says why these answers cannot all have been given, or returns "" if they can."""
        names, seen = self._names, [card for card in shows.values() if card]
        if self._asker in shows:
            return msg(
                "{name} made this suggestion, and so cannot answer it.", name=names[self._asker]
            )
        if shows and rest == "all":
            return msg('Name the player who did show a card, or write "nobody".')
        if len({*seen}) < len(seen):
            return msg("Two players cannot show the same card.")
        asked = self._asked(shows)
        late = [seat for seat in self._order if seat not in asked and (seat in passed or rest)]
        if shows and self._asker in passed:
            late.append(self._asker)
        if late:
            return msg(
                '{name} cannot have passed before {shower} showed. Is the "players" line '
                'in turn order? If everyone answers, add "answers: all".',
                name=names[late[0]],
                shower=names[[*shows][-1]],
            )
        silent = [names[seat] for seat in asked if seat not in passed]
        if silent and not (shows or rest or self._setup.everyone_answers):
            return msg(
                'Say whether {names} showed a card, or "nobody".', names=listed(silent, "or")
            )
        return ""
