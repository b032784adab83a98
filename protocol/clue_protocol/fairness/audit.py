"""Gives the verdict on a finished game, by replaying it from its seed and its moves.

Any difference between the replay and what was told raises `Fault`, which is "NOT FAIR". Only a
game with no fault can be merely "not verified", so nothing that a referee adds can soften a lie.
"""

from collections import Counter, deque
from collections.abc import Iterator

from msgspec.structs import replace

from clue_protocol import hashes
from clue_protocol.errors import Refusal
from clue_protocol.fairness import hand_overs
from clue_protocol.fairness.faults import Fault, difference
from clue_protocol.fairness.plain_words import technical
from clue_protocol.fairness.record import NEWER_RULES, Altered, NotUnderstood, read_known_part
from clue_protocol.fairness.stand_ins import StandInMoves
from clue_protocol.fairness.witness import RETOLD, SWAPPED_ENVELOPE, Witness, broken_commitment
from clue_protocol.match import Match
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.rules import check_options, check_seats
from clue_protocol.rules.versions import is_newer
from clue_protocol.text import listed
from clue_protocol.wire.events import (
    Abandoned,
    Ended,
    Entry,
    Event,
    Hand,
    HandedOver,
    Passed,
    Played,
    Rolled,
    Shown,
    Started,
    seen_by,
)
from clue_protocol.wire.fields import Member
from clue_protocol.wire.intents import Accuse
from clue_protocol.wire.messages import Audit

_TAMPERED = msg("The referee tampered with the shuffle.")
_NO_START = msg("the game's start is missing")
_NO_END = msg("the game was never opened, or its end is missing")
_ONE_VIEW = msg(
    "this is what one client was told, and not the whole game. It holds, but only that "
    "client could check what it sent, and what it had been told before"
)


def audit(
    told: list[Event], witness: Witness | None = None, unknown: str | None = None
) -> tuple[Audit, list[Event]]:
    """Returns the verdict, and the events to save: the whole game, or else `told`, as evidence.

    With a witness, `told` is what one client was sent. Without, it is a record: every event whole.
    `unknown` names anything that was dropped in decoding. Such a game is never called fair.
    """
    verdict, events = _judge(told, witness, unknown)
    changes = hand_overs.in_full(told, witness.owners if witness else {})
    return replace(verdict, notes=(*changes, *verdict.notes)), events


def _judge(
    told: list[Event], witness: Witness | None, unknown: str | None
) -> tuple[Audit, list[Event]]:
    started, ended = (told[0], told[-1]) if told else (None, None)
    if not isinstance(started, Started):
        return not_understood(unknown) if unknown else not_verified(_NO_START), told
    if not isinstance(ended, Ended):
        return not_understood(unknown) if unknown else not_verified(_NO_END), told

    verdict = Audit(
        ok=False,
        verdict="false",
        summary="",
        code=hashes.game_code(hashes.game_hash(told[:-1], ended)),
        referee_key=started.referee_key,
        discarded=witness.discarded if witness else 0,
    )
    stood_in = StandInMoves(witness)
    try:
        whole = _check(started, told, ended, witness, stood_in)
    except Fault as fault:
        return replace(verdict, summary=not_fair(str(fault)).summary, problems=(str(fault),)), told
    if whole is None:
        return not_understood(NEWER_RULES), told
    if unknown:
        return not_understood(unknown), told
    if witness and witness.unchecked:
        return not_verified(witness.unchecked), whole
    if not witness and _is_one_view(started, told):
        return not_verified(_ONE_VIEW), told
    return _passed(verdict, started, whole, ended, witness, stood_in), whole


def audit_record(data: bytes) -> tuple[Audit, list[Event]]:
    """Audits a saved record. Raises `Unreadable` for what is no record at all."""
    try:
        events, unknown = read_known_part(data)
    except Altered as altered:
        return not_fair(str(altered)), []
    except NotUnderstood as error:
        return not_understood(str(error)), []
    verdict, events = audit(events, None, unknown)
    return verdict, [] if unknown else events


def not_verified(reason: str) -> Audit:
    problem = f"{reason[0].upper()}{reason[1:]}."
    return Audit(False, "not_verified", msg("Not verified: {reason}.", reason=reason), (problem,))


def not_understood(unknown: str) -> Audit:
    return not_verified(
        msg("the game has {unknown} that this clue does not know, so upgrade clue", unknown=unknown)
    )


def not_fair(fault: str) -> Audit:
    return Audit(False, "false", msg("NOT FAIR: {fault}", fault=fault), (fault,))


def _is_one_view(started: Started, told: list[Event]) -> bool:
    """Says whether a record holds only what one client was told, as a failed audit's does."""
    return started.you is not None or not any(isinstance(event, Hand) for event in told)


def _check(
    started: Started,
    told: list[Event],
    ended: Ended,
    witness: Witness | None,
    stood_in: StandInMoves,
) -> list[Event] | None:
    """Makes every check, and returns the whole game, or None if its rules are too new to replay."""
    if witness:
        witness.check_start(started)
    whole = None
    if not is_newer(started.rules_version):
        if fault := broken_commitment(started, started):
            raise Fault(fault)
        _check_envelope(started, ended)
        _check_shares(started, ended)
        whole = _replay(started, told, ended, witness, stood_in)
    if witness and witness.retold:
        raise Fault(RETOLD)
    return whole


def _reopen(started: Started, ended: Ended) -> Match:
    try:
        check_options(started.options)
        check_seats(started.options, len(started.seats))
        return Match.reopened(started, ended)
    except Refusal as refusal:
        raise Fault(joined([msg("No such game can be dealt."), refusal.message])) from None


def _replay(
    started: Started,
    told: list[Event],
    ended: Ended,
    witness: Witness | None,
    stood_in: StandInMoves,
) -> list[Event]:
    """Plays the recorded moves from the seed, and compares each event with the one told."""
    match = _reopen(started, ended)
    if witness:
        witness.check_lost_seat(told)
    members = [list(side.members) for side in started.seats]
    one_view = witness or _is_one_view(started, told)
    heard = deque(told)

    def upcoming() -> Event | None:
        return heard[0] if heard else None

    def compare(events: list[Event]) -> None:
        for true in seen_by(started.you, events) if one_view else events:
            if upcoming() != true:
                raise Fault(difference(upcoming(), true, match))
            heard.popleft()

    compare(match.events)
    position = len(seen_by(None, match.events))
    for entry in ended.moves:
        prompt = match.prompt
        try:
            outcome = match.judge(entry)
        except Refusal:
            raise Fault(difference(upcoming(), None, match)) from None
        _check_author(entry, members)
        _check_stand_in(entry, match)
        if witness:
            witness.check_entry(entry, prompt, position)
        stood_in.count(entry, match, position)
        events = match.accept(outcome)
        compare(events)
        position += len(seen_by(None, events))
    if not match.over or heard:
        raise Fault(difference(upcoming() or ended, None, match))
    if not hashes.is_signed(started.referee_key, ended.game_hash, ended.signature):
        raise Fault(msg("The referee's signature on the game is false."))
    if witness:
        witness.check_end(members)
    return match.events


def _check_shares(started: Started, ended: Ended) -> None:
    if ended.rig and not started.rigged:
        raise Fault(msg("The game was rigged, and its start did not say so."))
    givers = hashes.contributors(started.terms)
    if not len(givers) == len(ended.shares) == len(started.commitments):
        raise Fault(
            technical(msg("A share of the seed was ignored, or one was added."), plain=_TAMPERED)
        )
    for giver, share, promised in zip(givers, ended.shares, started.commitments, strict=True):
        if hashes.commitment(started.terms, giver, share) != promised:
            fault = (
                msg(
                    "{giver}'s share of the seed is not the one that was committed to.", giver=giver
                )
                if giver
                else msg("The referee's share of the seed is not the one that was committed to.")
            )
            raise Fault(technical(fault, plain=_TAMPERED))


def _check_envelope(started: Started, ended: Ended) -> None:
    if hashes.envelope_hash(ended.salt, ended.envelope) != started.envelope_hash:
        raise Fault(
            technical(
                msg("The envelope was swapped: it does not match the hash from the start."),
                plain=SWAPPED_ENVELOPE,
            )
        )


def _check_author(entry: Entry, members: list[list[Member]]) -> None:
    """Checks that an entry names someone in its seat, and updates `members` for a hand-over."""
    if isinstance(entry, Abandoned):
        return
    seated = members[entry.seat] if entry.seat < len(members) else []
    name = entry.by if isinstance(entry, Played) else entry.name
    member = next((member for member in seated if member.name == name), None)
    if member is None:
        raise Fault(msg("The record puts {name} in a seat where they did not sit.", name=name))
    if isinstance(entry, HandedOver):
        seated[seated.index(member)] = Member(entry.to)
    elif (entry.agent == "bot") != (member.bot is not None):
        raise Fault(msg("The record mistakes whether {name} is a bot.", name=name))


def _check_stand_in(entry: Entry, match: Match) -> None:
    """Refuses a stand-in's wrong accusation, by which a referee could put any player out."""
    match entry:
        case Played(_, name, "stand_in", Accuse(suspect, weapon, room)):
            if (suspect, weapon, room) != match.game.setup.envelope:
                raise Fault(msg("A stand-in accused wrongly for {name}.", name=name))


def _passed(
    verdict: Audit,
    started: Started,
    whole: list[Event],
    ended: Ended,
    witness: Witness | None,
    stood_in: StandInMoves,
) -> Audit:
    kinds = Counter(map(type, whole))
    checked = [msg_in("checked", "envelope"), msg_in("checked", "deal")]
    if kinds[Rolled]:
        checked.append(plural("{count:,} roll", "{count:,} rolls", kinds[Rolled]))
    checked.append(plural("{count:,} answer", "{count:,} answers", kinds[Passed] + kinds[Shown]))
    opening = [msg("Rigged game, for testing") if started.rigged else msg("Fair game")]
    if any(isinstance(entry, Abandoned) for entry in ended.moves):
        opening.append(msg("ended early"))
    if changes := hand_overs.in_brief(whole, witness.owners if witness else {}):
        opening.append(msg_in("verdict", "with {changes}", changes=changes))
    if deals := verdict.discarded:
        opening.append(
            plural(
                "but only after {count} discarded deal",
                "but only after {count} discarded deals",
                deals,
            )
        )
    return replace(
        verdict,
        ok=True,
        verdict="rigged" if started.rigged else "fair",
        summary=msg(
            "{verdict}: {checked} check out.",
            verdict=joined(opening, ", "),
            checked=listed(checked),
        ),
        headline=_headline(started, witness, seats_changed=bool(changes)),
        notes=(*_notes(started, ended, stood_in), *(witness.notes() if witness else ())),
        stand_ins=tuple(stood_in.for_the_absent[seat] for seat in range(len(started.seats))),
    )


def _headline(started: Started, witness: Witness | None, *, seats_changed: bool) -> str:
    """Returns one plain line for a game that holds, which names the main limit of its proof."""
    if started.rigged:
        return msg("Rigged game, for testing: the cards or dice were chosen.")
    if witness and witness.discarded:
        return msg("Fair game, unless the host threw away a deal on purpose.")
    if witness and not witness.gives_share:  # a browser, which is audited by whoever serves it
        return msg("Fair game, says the host's computer, which did the checking.")
    if witness and witness.missed_the_deal:
        return msg("Fair game, as far as can be checked: you were not there for the deal.")
    if not (witness and witness.saw_it_all):
        return msg("Fair game, as far as can be checked from here.")
    if seats_changed:
        return msg("Fair game, though a seat changed hands.")
    return msg("Fair game: the deal and every move were checked.")


def missing_shares(started: Started) -> Iterator[str]:
    """Yields a sentence that names the people who gave no share, if there are any."""
    people = [member for side in started.seats for member in side.members if not member.bot]
    if shareless := [person.name for person in people if not person.share]:
        yield msg("{names} gave no share of the seed.", names=listed(shareless))


def _notes(started: Started, ended: Ended, stood_in: StandInMoves) -> Iterator[str]:
    yield from missing_shares(started)
    if hashes.contributors(started.terms) == [None]:
        yield msg("The referee alone chose the seed.")
    yield from stood_in.notes(started)
    for entry in ended.moves:
        if isinstance(entry, Abandoned):
            yield (
                msg("{by} ended the game early.", by=entry.by)
                if entry.by
                else msg("The limit on its length ended the game early.")
            )
