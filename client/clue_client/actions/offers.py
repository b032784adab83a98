"""The keys, buttons, menus and completions that a person is offered now, from the catalogue."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from clue_client.actions.action import Action, Target, Where
from clue_client.actions.catalogue import ACTIONS, on_offer
from clue_client.table.lobby import LobbyForm
from clue_client.table.model import TableModel
from clue_client.text.names import name_in_lobby
from clue_client.text.people import people
from clue_protocol.cards import Triple
from clue_protocol.phrases import msg

_STEPS = ("show", "choose", "roll", "go", "suggest", "end", "resume")


class Offer(NamedTuple):
    """One key, button or row of a menu.

    Without a `take`, there is more to pick, confirm or read. A front end then opens a dialog of its
    own, or gives the offer to `Dispatcher.choose`.
    """

    action: Action
    label: str
    take: Callable[[], object] | None = None
    target: Target | None = None

    @property
    def word(self) -> str:
        return self.action.word


class PersonOffers(NamedTuple):
    """Someone at the table, and what can be done about them."""

    shown_as: str
    about: str
    offers: list[Offer]


def offers(model: TableModel) -> list[Offer]:
    """Returns the offers that stay in sight during a game or at its end, the drastic ones last."""
    place = {"game": Where.IN_GAME, "game_over": Where.AT_END}.get(model.stage, Where.NOWHERE)
    if model.stage == "game" and model.prompt:
        place |= Where.AS_MOVE
    return sorted(_offers_in(place, model), key=_is_drastic)


def _is_drastic(offer: Offer) -> bool:
    """Returns whether an offer may ask first, and is no ordinary step of a turn."""
    return bool(offer.action.confirm) and offer.word not in _STEPS


def menu_offers(model: TableModel) -> list[Offer]:
    shared = Where.IN_SHARED_MENU if model.joined.invites else Where.NOWHERE
    return _offers_in(Where.IN_MENU | shared, model)


def _offers_in(place: Where, model: TableModel) -> list[Offer]:
    bits = place._value_  # `&` on the flags themselves is ten times slower
    shown = (action for action in ACTIONS.values() if action.shown._value_ & bits)
    return [offer_of(action, model) for action in shown if action.is_offered(model)]


def offer_of(action: Action, model: TableModel) -> Offer:
    label, sends = action.label(model) if callable(action.label) else action.label, action.sends
    if action.press:
        return Offer(action, label, partial(action.press, model))
    if sends and action.usage == action.word:
        intent = sends("", model.view) if callable(sends) else sends
        if not action.confirmation(intent, model):
            return Offer(action, label, partial(model.send, intent))
    return Offer(action, label)


def offers_by_person(model: TableModel) -> dict[str, PersonOffers]:
    """Returns everyone at the table by name, and then those who only ask to join it."""
    form = LobbyForm(model)
    about = {name: form.describe(person) for name, person in people(form.lobby).items()}
    about |= dict.fromkeys(form.lobby.watchers, msg("watching"))
    about |= dict.fromkeys(form.lobby.would_play, msg("watching, and would like to play"))
    about |= dict.fromkeys(form.lobby.screens, msg("a big screen, watching"))
    roster = {
        name: PersonOffers(name_in_lobby(form.lobby, name), facts, [])
        for name, facts in about.items()
    }
    for action in on_offer(model):
        for target in action.targets(model) if action.targets else ():
            stranger = PersonOffers(target.person, msg("is waiting for an answer"), [])
            offer = Offer(action, target.label, target=target)
            roster.setdefault(target.person, stranger).offers.append(offer)
    return roster


def next_step(model: TableModel) -> str | None:
    """Returns the word of the offer to put first. It is "accuse" only when the sheet is certain."""
    if certain_accusation(model):
        return "accuse"
    words = {offer.word for offer in offers(model)}
    return next((word for word in _STEPS if word in words), None)


def certain_accusation(model: TableModel) -> Triple | None:
    """Returns the answer, if the sheet has it and the person may accuse now."""
    return model.sheet.deduced.solution if model.may.accuse else None


def next_words(model: TableModel, typed: Sequence[str]) -> Iterable[str]:
    """Returns the words that can follow these in a command that is on offer."""
    offered = {action.word: action for action in on_offer(model)}
    if not typed:
        return offered
    action, arguments = offered.get(typed[0]), typed[1:]
    choices: Iterable[Iterable[str]] = ()
    if action and action.targets:
        choices = zip(*(target.words for target in action.targets(model)), strict=True)
    elif action and action.completes:
        choices = action.completes(model, arguments)
    by_argument = [*choices]
    return dict.fromkeys(by_argument[len(arguments)]) if len(arguments) < len(by_argument) else ()
