"""Says what a person can do now or whom they wait for, and flags each seat's state."""

from typing import Literal, NamedTuple

from clue_client.table.model import TableModel
from clue_client.text.names import seat_names
from clue_client.text.people import describe_wait, people
from clue_client.text.position import question, stays_in_vain, why_no_suggestion
from clue_client.text.story import crime, describe_options, outcome
from clue_protocol.cards import label, the
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View
from clue_protocol.wire.messages import Lobby


class Situation(NamedTuple):
    """The line that always says what is asked of you. It names no key or button."""

    kind: Literal["asking", "telling", "alarm"]
    text: str
    more: str = ""  # to add where there is room
    remedy: Literal["resume", "back", "standin"] | None = None  # the command that ends this wait


def situation(model: TableModel) -> Situation:
    lobby = model.view.lobby
    if model.outage:
        return Situation("alarm", model.outage)
    if lobby is None or model.stage == "waiting":
        return Situation("telling", msg("On the way to the table…"))
    if model.coach:
        return Situation("asking" if model.prompt else "telling", model.coach.instruction)
    if model.stage == "lobby":
        return _in_the_lobby(model, lobby)
    if model.stage == "game_over":
        return _at_the_end(model, lobby)
    return _in_the_game(model, lobby)


def title(model: TableModel) -> str:
    """Returns the title of the window or tab, which calls someone who is looking elsewhere."""
    view = model.view
    if model.coach:
        return model.coach.title
    if model.ended and not model.effects.keeps_the_outcome_back:
        return joined([outcome(model.ended, view), "Clue"], " - ")
    if model.stage == "lobby":
        return msg("Clue: lobby")
    if not model.prompt:
        return "Clue"
    return msg("(!) Your turn - Clue") if view.turn == view.you else msg("(!) Answer - Clue")


def _in_the_lobby(model: TableModel, lobby: Lobby) -> Situation:
    if lobby.phase == "dealing":
        return Situation("telling", msg("Shuffling the cards…"))
    if model.has_new_rules:
        news = msg("{owner} has changed the rules.", owner=lobby.owner_name or "")
        return Situation(
            "asking", news, msg("Now: {rules}.", rules=describe_options(lobby.options))
        )
    if model.is_owner and lobby.options.is_slow:
        return Situation("asking", msg("When everyone has taken a seat, start the game."))
    if model.is_owner and lobby.lent_by:
        loan = msg("You look after the table until {name} is back.", name=lobby.lent_by)
        return Situation("asking", loan, msg("When everyone is here, start the game."))
    if model.is_owner:
        return Situation("asking", msg("When everyone is here, start the game."))
    if model.name in lobby.would_play:
        if lobby.locked:
            return Situation("telling", msg("You will get a seat when the table is unlocked."))
        return Situation("telling", msg("The table is full. You will get the next free seat."))
    if _owner_is_away(lobby):
        text = msg("{name} is away for now.", name=lobby.owner_name)
        return Situation("telling", text, msg("After a minute, a player can start the game."))
    return Situation("asking", msg("{owner} will start the game.", owner=_owner(lobby)))


def _owner(lobby: Lobby) -> str:
    return lobby.owner_name or msg("The owner")


def _owner_is_away(lobby: Lobby) -> bool:
    if lobby.options.is_slow:
        return False
    owner = people(lobby).get(lobby.owner_name or "")
    return owner.away if owner else lobby.owner_name not in (None, *lobby.watchers)


def _at_the_end(model: TableModel, lobby: Lobby) -> Situation:
    audit = model.view.audit
    if audit and not audit.ok:
        return Situation("alarm", plainly(audit.summary))
    if lobby.phase == "lobby":
        return Situation("asking", msg("There is a rematch. Go to the lobby when you are ready."))
    if model.is_owner:
        return Situation("asking", msg("See the review, or play again?"))
    owner = _owner(lobby)
    if model.name in lobby.would_play:
        text = msg("See the review? You will be seated when {owner} calls a rematch.", owner=owner)
        return Situation("asking", text)
    return Situation("asking", msg("See the review? {owner} can call a rematch.", owner=owner))


def _in_the_game(model: TableModel, lobby: Lobby) -> Situation:
    if model.waits_for_a_tip:
        return Situation("telling", msg("The game waits while you read."))
    if lobby.paused and model.is_owner:
        return Situation("asking", msg("The game is paused."), remedy="resume")
    if lobby.paused:
        text = msg("The game is paused. {owner} can resume it.", owner=_owner(lobby))
        return Situation("asking", text)
    if model.is_skipping:
        return Situation("telling", msg("Skipping to the end…"))
    if model.has_stand_in:
        return Situation("asking", msg("A stand-in plays for you."), remedy="back")
    for request in lobby.requests:
        if request.to == model.name and (wait := describe_wait(lobby, request)):
            return Situation("telling", wait)
    now = Situation("asking", *_asked(model)) if model.prompt else _waiting(model.view, lobby)
    if clock := model.clock.in_brackets:
        return now._replace(text=joined([now.text, clock]))
    return now


def _asked(model: TableModel) -> tuple[str, str]:
    view, may = model.view, model.may
    assert view.you is not None
    if may.show:
        return msg("Show {name} a card.", name=seat_names(view)[view.suggestions[-1].seat]), ""
    if may.choose:
        return joined([question(view), "."], ""), ""
    advice = ""
    if solution := model.sheet.deduced.solution:
        if may.accuse:
            return msg("Solved! Accuse {crime}?", crime=crime(solution)), ""
        advice = msg("You know the answer: get into any room, and accuse.")
    if may.roll:
        character = label(view.characters[view.you])
        return msg("Your turn, {character}. Roll the dice.", character=character), advice
    if walk := model.walk:
        if not advice and stays_in_vain(view):
            advice = msg("If you stay, you cannot suggest.")
        elif not advice and view.room and walk.aim != view.room and model.controls != "taps":
            # On the page, a tap on this room is the way to stay.
            advice = msg("Or stay, and suggest in {room}.", room=the(view.room))
        rolled = msg("You rolled {total}.", total=sum(view.dice or ()))
        return joined([rolled, walk.question]), advice
    if may.suggest and view.room:
        offer = msg("You are in {room}. Make a suggestion?", room=the(view.room))
        return offer, msg("It costs nothing to ask.")
    if may.suggest:
        return msg("Your turn. Make a suggestion."), ""
    return msg("End your turn, or accuse if you are sure."), why_no_suggestion(view) or ""


def _waiting(view: View, lobby: Lobby) -> Situation:
    seat = view.waiting
    if seat is None or seat == view.you:
        return Situation("telling", msg("One moment…"))
    now = waiting_for(seat, view, lobby)
    if view.you is None:
        return now._replace(text=joined([msg("You are watching."), now.text]))
    if view.you in view.out:
        return now._replace(text=joined([msg("You are out."), now.text]))
    return now


def waiting_for(seat: int, view: View, lobby: Lobby) -> Situation:
    """Says that the game waits for this seat, and for what."""
    name, chairs = seat_names(view)[seat], lobby.seats
    members = chairs[seat].members if seat < len(chairs) else ()
    is_answered_for = seat != view.turn and all(p.answered_for for p in members if not p.bot)
    if members and all(p.away and not p.stand_in for p in members) and not is_answered_for:
        text = msg("Waiting for {name}, who {name:is|many=are} away.", name=name)
        if _owner_is_away(lobby):
            more = msg("After a minute, a player who is here can call a stand-in.")
        else:
            more = msg("{owner} can call a stand-in.", owner=lobby.owner_name)
        return Situation("telling", text, more, "standin")
    if seat == view.turn:
        text = msg("{name}'s turn.", name=name)
    elif view.clue:
        text = msg("Waiting for {name} to answer the Clue card.", name=name)
    else:
        text = msg("Waiting for {name} to show a card.", name=name)
    return Situation("telling", text)


def seat_states(view: View, seat: int) -> list[str]:
    """Returns those that hold of "out", "auto" (a stand-in plays) and "away"."""
    chairs = view.lobby.seats if view.lobby else ()
    people = [p for p in chairs[seat].members if not p.bot] if seat < len(chairs) else []
    states = [msg_in("seat", "out")] if seat in view.out else []
    if any(person.stand_in for person in people):
        states.append(msg_in("seat", "auto"))
    elif people and all(person.away for person in people):
        states.append(msg_in("seat", "away"))
    return states


def fairness_flag(view: View, warned: bool) -> str:
    """Returns a word to keep in sight throughout a game that may not be fair, or ""."""
    if warned:
        return msg("WARNING")
    return msg("RIGGED") if view.started and view.started.rigged else ""
