"""Decides what each intent would do at one table. Nothing here waits, stores or sends."""

import math
from collections.abc import Collection, Iterable
from typing import assert_never

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.hashes import table_id
from clue_protocol.match import Match
from clue_protocol.permissions import intent_refusal, only_watching, stand_in_refusal
from clue_protocol.phrases import msg, plural
from clue_protocol.rules.game import GameState, Over
from clue_protocol.wire import intents as i
from clue_protocol.wire.events import Abandoned, Entry, Event, HandedOver, Played, Turn
from clue_server.referee import (
    deadlines,
    lobby,
    membership,
    names,
    ownership,
    requests,
    seat_moves,
    seat_requests,
    seating,
    seconding,
    seed_exchange,
    stand_ins,
    team_marks,
    wishes,
)
from clue_server.referee.change import Change
from clue_server.referee.chat import RecentChat
from clue_server.referee.settings import RefereeSettings
from clue_server.referee.state import AddressedChat, AlertAddress, Guest, PendingRequest, State


class Referee:
    """Holds one table's state and game, and turns each intent into a `Change` or a `Refusal`."""

    def __init__(
        self,
        code: str,
        settings: RefereeSettings,
        state: State,
        entries: Iterable[Entry],
        lines: Iterable[AddressedChat],
    ) -> None:
        self.table_id = table_id(code)
        self.settings = settings
        self.state = state
        self.guests = {guest.id: guest for guest in self.state.guests}
        self.chat = RecentChat(lines, settings.clock)
        # After a restart, players get this long to reconnect before a seat can be given away.
        self._all_back_at = settings.limits.return_seconds if state.guests else 0  # in uptime
        self.match = self._deal()
        for entry in entries:
            self.game.enter(entry)

    @property
    def game(self) -> Match:
        assert self.match
        return self.match

    @property
    def out(self) -> Collection[int]:
        """The seats that have accused wrongly, and so seen the envelope of the game in play."""
        return self.game.game.out if self.state.phase == "playing" else ()

    @property
    def slow_game(self) -> GameState | None:
        """The game under way, if the table is slow."""
        return self.slow_game_after(Change(self.state))

    def slow_game_after(self, change: Change) -> GameState | None:
        """Returns the slow game that will be under way once a change is applied, if any will."""
        state = change.state
        if not (state.options.is_slow and state.phase == "playing" and state.game):
            return None
        if state.game is not self.state.game:
            return state.game.match(self.settings.key).game
        return (change.outcome or self.game).game

    @property
    def seconds_left(self) -> int | None:
        """The time until a slow game's deadline, if it has one."""
        deadline, now = self.state.deadline, self.settings.running_time()
        return deadlines.seconds_left(deadline, now) if deadline else None

    def _deal(self) -> Match | None:
        return self.state.game.match(self.settings.key) if self.state.game else None

    def apply(self, change: Change) -> list[Event]:
        """Applies a change that has been stored. Returns its events, with their secrets."""
        before, self.state = self.state, change.state
        if self.state is not before:
            self.guests = {guest.id: guest for guest in self.state.guests}
        if change.lines:
            self.chat.add(change.lines)
        if self.state.game is not before.game:
            self.match = self._deal()
            return self.match.events if self.match else []
        return self.game.accept(change.outcome) if change.outcome else []

    def review(self, change: Change, here: Collection[int]) -> Change:
        """Returns the change, with what it means for the requests and for the deadline."""
        change = self._review_requests(change, here)
        if not change.state.options.is_slow:
            return change
        game, now = self.slow_game_after(change), self.settings.running_time()
        state = deadlines.brought_up_to_date(change.state, game, change.outcome, here, now)
        return replace(change, state=state)

    def _review_requests(self, change: Change, here: Collection[int]) -> Change:
        """Returns the change, also ending any request that it makes impossible."""
        if not change.state.requests:
            return change
        out = change.outcome.game.out if change.outcome else self.out
        state = seat_requests.reviewed(
            change.state, here, out if change.state.phase == "playing" else ()
        )
        return replace(change, state=state if state.is_listed else state.without_requests("join"))

    def decide(self, guest: Guest, intent: i.Intent, here: Collection[int]) -> Change:
        """Returns what the intent would do, or raises `Refusal`. `here` has those connected."""
        state = self.state
        if guest.screen and not isinstance(intent, i.Leave):
            raise Refusal("watching", "A big screen can only watch.")
        if isinstance(intent, i.GameMove):
            return self._move(guest, intent)
        owns, plays = guest.id == state.owner, not guest.watching
        if refusal := intent_refusal(type(intent), state.phase, is_owner=owns, is_player=plays):
            raise refusal
        if isinstance(intent, i.OwnerIntent):
            return self._command(guest, intent, here)
        match intent:
            case i.Say():
                longest = self.settings.limits.chat_length
                return Change(state, lines=(self.chat.compose(state, guest, intent, longest),))
            case i.Leave():
                state = membership.leave(state, guest, here, guest.seat in self.out)
                return Change(wishes.grant(state, here))
            case i.WantSeat(wanted):
                state = wishes.want_seat(state, guest, wanted, self.settings.limits)
                return Change(wishes.grant(state, here))
            case i.Rename(name):
                return Change(names.rename(state, guest, name, self.settings.limits))
            case i.AskPause():
                return Change(requests.ask_pause(state, guest, self.settings.random))
            case i.Allow() | i.Deny():
                return self._answer_request(guest, intent, here)
            case i.Hello() | i.AskToJoin() | i.Look() | i.Withdraw():
                raise Refusal("not_now", "You have said hello already.")
            case i.Pick():
                return Change(lobby.pick(state, guest, intent))
            case i.Commit() | i.Open():
                return Change(seed_exchange.contribute(state, guest, intent))
            case i.ShareMark():
                return team_marks.share(state, guest, intent)
            case i.OfferSeat():
                return Change(seat_moves.offer(state, guest, intent, self.settings.clock()))
            case i.Notify(url, language):
                alerts = None if url is None else AlertAddress(url, language or "en")
                return Change(state.changing(guest, alerts=alerts))
            case i.Resign(resigned):
                return Change(state.changing(guest, stand_in="resigned" if resigned else None))
            case i.AnswerForMe(on):
                return Change(state.changing(guest, answer_for_me=on))
            case _:
                assert_never(intent)

    def _command(self, owner: Guest, intent: i.OwnerIntent, here: Collection[int]) -> Change:
        state, random = self.state, self.settings.random
        match intent:
            case i.Configure(changes):
                state = wishes.grant(lobby.configure(state, changes), here)
            case i.AddBot():
                state = lobby.add_bot(state, intent)
            case i.Start():
                state = lobby.with_fitting_pace(lobby.settle_absences(state, intent, here))
                key = self.settings.key.public
                state = seed_exchange.start(state, here, self.table_id, key, random)
            case i.Remove(name):
                state = wishes.grant(membership.remove(state, state.named(name)), here)
            case i.GiveTable(name):
                state = ownership.give(state, owner, state.named(name))
            case i.Lock(locked):
                state = wishes.grant(replace(state, locked=locked), here)
            case i.Announce(announced):
                if announced and not self.settings.can_announce:
                    raise Refusal(
                        "not_allowed", msg("This server announces nothing. Send the invite.")
                    )
                state = replace(state, announced=announced)
            case i.Pause() | i.Resume():
                state = requests.pause(state, isinstance(intent, i.Pause))
            case i.Hurry():
                return Change(state, hurried_by=owner.id)
            case i.StandIn():
                state = self._call_stand_in(intent, here)
            case i.HandOver(name, to):
                state = seat_requests.propose_hand_over(
                    state, state.named(name), state.named(to), here, self.out, random
                )
                return self._agree(state, state.requests[-1], owner, here)
            case i.Abandon():
                return self.enter(state, Abandoned(owner.name))
            case i.Rematch():
                state = lobby.rematch(state, here, random)
            case i.RigGame(rig):
                if not self.settings.allow_rigged:
                    raise Refusal("not_allowed", "Only a server with --allow-rigged rigs games.")
                state = replace(state, rig=rig)
            case _:
                assert_never(intent)
        return Change(state)

    def _call_stand_in(self, call: i.StandIn, here: Collection[int]) -> State:
        guest, seen = self.state.named(call.name), seating.lobby(self.state, here, self.out)
        if refusal := stand_in_refusal(
            seen, self.game.game.waiting, replace(call, name=guest.name)
        ):
            raise refusal
        return self.state.changing(guest, stand_in="gone" if guest.id in here else "away")

    def _answer_request(
        self, guest: Guest, answer: i.Allow | i.Deny, here: Collection[int]
    ) -> Change:
        state = self.state
        if guest.id != state.owner and not guest.can_be_asked:
            raise Refusal("not_owner", msg("Only the table's owner can do that."))
        without_it, request = requests.take(state, answer.number)
        if guest.id != state.owner and guest not in seconding.seconders(state, request, self.out):
            raise Refusal("not_owner", msg("That request is not yours to answer."))
        if isinstance(answer, i.Deny):
            return Change(without_it)
        if request.is_for_a_seat:
            return self._agree(state, request, guest, here)
        if request.kind == "join":
            return Change(without_it, admitted=request.number)
        return Change(requests.pause(without_it, True))

    def _agree(
        self, state: State, request: PendingRequest, guest: Guest, here: Collection[int]
    ) -> Change:
        """Records a yes to a request for a seat, and gives the seat if no other is needed."""
        state, request = seat_requests.agree(state, request, guest, here, self.out)
        holder = self.guests[request.guest]
        self._check_time_to_return(holder)
        if not seconding.is_agreed(state, request, self.out):
            return Change(state)
        state, _ = requests.take(state, request.number)
        if request.to:
            watcher = self.guests[request.to]
            assert holder.seat is not None
            handed_over = HandedOver(holder.seat, holder.name, watcher.name)
            return self.enter(seat_moves.hand_over(state, holder, watcher), handed_over)
        approver = seconding.approver(state, request, self.out)
        assert request.token_hash and approver
        seat_requests.check_return(state, holder, here, self.out)
        state = ownership.note_first_device(state, holder)
        state = seat_moves.give_token(state, holder, request.token_hash)
        state = state.changing(holder, offer=None, let_in_by=self.guests[approver].name)
        return self.record_new_device(state, holder)

    def _check_time_to_return(self, holder: Guest) -> None:
        """Refuses to give away a person's seat in a game just after the server has started."""
        left = math.ceil(self._all_back_at - self.settings.uptime())
        if left > 0 and self.state.phase == "playing" and not holder.bot:
            raise Refusal(
                "not_now",
                plural(
                    "The server has only just started, so {name} may still be reconnecting. "
                    "Try again in {count} second.",
                    "The server has only just started, so {name} may still be reconnecting. "
                    "Try again in {count} seconds.",
                    left,
                    name=holder.name,
                ),
            )

    def record_new_device(self, state: State, guest: Guest) -> Change:
        """Returns the change for a seat that has a new token. A game under way records the move."""
        if state.phase != "playing" or guest.seat is None:
            return Change(state)
        return self.enter(state, HandedOver(guest.seat, guest.name, guest.name))

    def _move(self, guest: Guest, move: i.GameMove) -> Change:
        state = self.state
        state.require("playing", msg("You cannot play now"))
        if guest.seat is None:
            raise only_watching()
        if state.paused:
            raise Refusal("paused", msg("The game is paused, until the table's owner resumes it."))
        current = self.game.prompt.id
        if move.prompt not in (None, current):
            late = self._too_late(guest, self.game.answer_to(move.prompt or 0))
            raise late or Refusal("stale", msg("That prompt no longer stands."))
        if guest.stand_in or guest.missed_deadlines:
            state = state.changing(guest, stand_in=None, missed_deadlines=0)
        try:
            return self.enter(state, Played(guest.seat, guest.name, "person", i.bare(move)))
        except Refusal as refusal:
            # A move that names no prompt may have lost a race with a team-mate's or a stand-in's.
            last = self.game.answer_to(current - 1)
            raced = move.prompt is None and last and type(last.intent) is type(move)
            raise (self._too_late(guest, last) if raced else None) or refusal from None

    def _too_late(self, guest: Guest, first: Played | None) -> Refusal | None:
        """Returns the refusal for a move that someone else in the seat made first, if so."""
        if not first or first.seat != guest.seat:
            return None
        if first.agent == "stand_in":
            return Refusal("stale", msg("A stand-in has made that move for you."))
        if first.by == guest.name:
            return None
        return Refusal("stale", msg("{name} was quicker.", name=first.by))

    def enter(self, state: State, entry: Entry) -> Change:
        """Returns the change that adds an entry to the game, with what follows at the table."""
        if len(self.game.entries) >= self.settings.limits.game_moves:
            # The game ends here instead. Of the entry's changes, only a seat's new token is kept.
            is_new_device = isinstance(entry, HandedOver) and entry.name == entry.to
            if not is_new_device:
                state = self.state
            entry = Abandoned(None)
        outcome = self.game.judge(entry)
        by_stand_in = isinstance(entry, Played) and entry.agent == "stand_in"
        if by_stand_in and stand_ins.answerer(state, self.game.game):
            state = stand_ins.note_answer(state, self.game)
        step = outcome.game.step
        if isinstance(step, Over):
            state = state.changing(*state.guests, stand_in=None)
            for guest in state.players:
                if guest.seat == step.winner:
                    state = state.changing(guest, wins=guest.wins + 1)
            ended = replace(requests.pause(state, False), phase="ended", team_marks=())
            return Change(ended, outcome, self.chat.released(state))
        # A stand-in that was called by the timer plays only to the end of the turn.
        idle = [guest for guest in state.guests if guest.stand_in == "idle"]
        if idle and isinstance(outcome.events[-1], Turn):
            state = state.changing(*idle, stand_in=None)
        return Change(state, outcome)
