"""One game from its deal to its opening: the rules, the moves so far, and the commitments.

The server, the simulator and the audit all play through this.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from clue_protocol import hashes
from clue_protocol.chance import derive
from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.rules import GameState, Setup, begin, deal, play
from clue_protocol.rules.game import Over
from clue_protocol.rules.versions import check_version
from clue_protocol.wire.events import Abandoned, ClueDrawn, Ended, Entry, Event, Played, Started
from clue_protocol.wire.fields import Rig, Terms
from clue_protocol.wire.intents import EndTurn
from clue_protocol.wire.messages import Prompt

_PROMPTS_A_GAME = 100_000
NO_HASH, _NO_SIGNATURE = "0" * 64, "0" * 128


def prompt_id(attempt: int, played: int) -> int:
    return attempt * _PROMPTS_A_GAME + played


def as_sent(events: list[Event], rules_version: int) -> list[Event]:
    """Empties each Clue card's text after version 1, since a hashed sentence cannot be reworded."""
    if rules_version == 1:
        return events
    return [replace(event, text="") if isinstance(event, ClueDrawn) else event for event in events]


def unsigned_end(
    setup: Setup,
    winner: int | None,
    entries: Sequence[Entry],
    shares: tuple[str, ...] = (),
    rig: Rig | None = None,
) -> Ended:
    return Ended(
        winner=winner,
        envelope=setup.envelope,
        salt=setup.salt("envelope"),
        hands=setup.hands,
        room_cards=setup.room_cards,
        shares=shares,
        rig=rig,
        moves=tuple(entries),
        game_hash=NO_HASH,
        signature=_NO_SIGNATURE,
    )


class Outcome(Struct, frozen=True):
    """What an entry would do. Nothing has happened until the match accepts it."""

    entry: Entry
    game: GameState
    events: list[Event]


class Match:
    """A dealt game with its moves and events so far, which signs its start and its end."""

    def __init__(
        self,
        terms: Terms,
        shares: Sequence[str],
        sign: Callable[[str], str] | None,
        rig: Rig | None = None,
    ) -> None:
        """Deals the game. Signing is slow: with no `sign`, the signatures and hash are zeros."""
        check_version(terms)
        self.terms, self.shares, self.rig = terms, tuple(shares), rig
        self._sign = sign
        self._seed = hashes.seed_of(terms, shares, rig)
        setup = deal(self._seed, len(terms.seats), terms.options, rig)
        self.game, opening = begin(setup, [side.character for side in terms.seats], terms.options)
        self.events: list[Event] = [self._started(), *opening]
        self.entries: list[Entry] = []
        # For each event that tells a stand-in's move: the event's index, and the seat.
        self.stood_in: dict[int, int] = {}
        self._played = 0

    @classmethod
    def reopened(cls, started: Started, ended: Ended) -> Self:
        """Deals a finished game again. It copies the referee's signatures, and checks neither."""
        signatures = iter((started.signature, ended.signature))
        return cls(started.terms, ended.shares, lambda _: next(signatures), ended.rig)

    @property
    def over(self) -> bool:
        return isinstance(self.game.step, Over)

    @property
    def prompt(self) -> Prompt:
        """The prompt for the seat that is waited for. Its id only counts the moves so far."""
        return Prompt(prompt_id(self.terms.attempt, self._played), self.game.may)

    def answer_to(self, prompt: int) -> Played | None:
        """Returns the move that answered an earlier prompt of this game, if there is one."""
        ago = self.prompt.id - prompt
        played = (entry for entry in reversed(self.entries) if isinstance(entry, Played))
        return next(islice(played, ago - 1, None), None) if 0 < ago <= self._played else None

    def bot_seed(self, seat: int) -> int:
        """Returns a seed that makes a seat's bot repeatable, and tells it nothing of the deal."""
        return int.from_bytes(derive(self._seed, f"bot:{seat}")[:8])

    def judge(self, entry: Entry) -> Outcome:
        """Works out what an entry would do. Raises `Refusal` if it breaks a rule."""
        if isinstance(entry, Played):
            game, events = play(self.game, entry.seat, entry.intent)
            return Outcome(entry, game, as_sent(events, self.terms.rules_version))
        if self.over:
            raise Refusal("not_now", msg("The game is over."))
        game = self.game.at(Over(None)) if isinstance(entry, Abandoned) else self.game
        return Outcome(entry, game, [entry])

    def accept(self, outcome: Outcome) -> list[Event]:
        """Applies an outcome, and returns its events whole: pass them through `seen_by`."""
        self.game = outcome.game
        self.entries.append(outcome.entry)
        if isinstance(outcome.entry, Played) and outcome.entry.agent == "stand_in":
            self._note_stand_in(outcome.entry, outcome.events)
        self.events += outcome.events
        if isinstance(outcome.entry, Played):
            self._played += 1
        if isinstance(self.game.step, Over):
            self.events.append(self._ended(self.game.step.winner))
            return [*outcome.events, self.events[-1]]
        return outcome.events

    def _note_stand_in(self, move: Played, events: list[Event]) -> None:
        # The end of a turn has no event of its own, and nor have some answers to a Clue card.
        is_told = events and getattr(events[0], "seat", move.seat) == move.seat
        if is_told and not isinstance(move.intent, EndTurn):
            self.stood_in[len(self.events)] = move.seat

    def enter(self, entry: Entry) -> list[Event]:
        """Judges an entry and applies it at once."""
        return self.accept(self.judge(entry))

    def _started(self) -> Started:
        terms, setup = self.terms, self.game.setup
        started = Started(
            you=None,
            **asdict(terms),
            hand_sizes=tuple(map(len, setup.hands)),
            tokens=dict(self.game.tokens),
            weapons=setup.weapons,
            card_rooms=tuple(setup.room_cards),
            envelope_hash=hashes.envelope_hash(setup.salt("envelope"), setup.envelope),
            hand_hashes=tuple(
                hashes.hand_hash(setup.salt(f"hand:{seat}"), seat, cards)
                for seat, cards in enumerate(setup.hands)
            ),
            room_hashes={
                room: hashes.room_hash(setup.salt(f"room:{room}"), room, card)
                for room, card in setup.room_cards.items()
            },
            commitments=tuple(
                hashes.commitment(terms, who, share)
                for who, share in zip(hashes.contributors(terms), self.shares, strict=True)
            ),
            signature=_NO_SIGNATURE,
            face_up=setup.face_up,
        )
        if self._sign is None:
            return started
        return replace(started, signature=self._sign(hashes.start_hash(started)))

    def _ended(self, winner: int | None) -> Ended:
        ended = unsigned_end(self.game.setup, winner, self.entries, self.shares, self.rig)
        if self._sign is None:
            return ended
        digest = hashes.game_hash(self.events, ended)
        return replace(ended, game_hash=digest, signature=self._sign(digest))
