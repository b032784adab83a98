"""Completion for typed commands. It offers only what is legal now."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from clue_client.actions.catalogue import on_offer
from clue_client.actions.deduction import MARKS, NOTES_TOPICS
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.options import VALUES
from clue_client.table.options import BOT_LEVELS
from clue_client.text.names import seat_names
from clue_client.text.people import everyone
from clue_client.text.position import steps_to_rooms
from clue_protocol.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from clue_protocol.hand_over import possible_hand_overs


class CommandCompleter(Completer):
    """Completes a command's name and each of its arguments."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *done, partial = document.text_before_cursor.lstrip().lower().split(" ")
        for word in self._next_words([word for word in done if word]):
            if word.lower().startswith(partial):
                yield Completion(word, -len(partial))

    def _next_words(self, done: list[str]) -> Iterable[str]:
        dispatcher, view = self._dispatcher, self._dispatcher.view
        may, offered = view.may, on_offer(view, dispatcher.joined.table.name)
        if not done or done[0] not in offered:
            return () if done else offered
        chairs = view.lobby.seats if view.lobby else ()
        requests = [str(request.number) for request in view.lobby.requests] if view.lobby else []
        hand_overs = [*possible_hand_overs(view.lobby, view.out)] if view.lobby else []
        arguments: dict[str, list[Iterable[str]]] = {
            "go": [steps_to_rooms(view)],
            "passage": [may.passage],
            "suggest": [SUSPECTS, WEAPONS, may.suggest if len(may.suggest) > 1 else ()],
            "show": [may.show],
            "choose": [[seat_names(view)[v] if isinstance(v, int) else v for v in may.choose]],
            "accuse": [SUSPECTS, WEAPONS, ROOMS],
            "notes": [[*NOTES_TOPICS, *seat_names(view)]],
            "story": [seat_names(view)],
            "brief": [("on", "off")],
            "proof": [["all"]],
            "why": [CARDS, dispatcher.deduction.holders()],
            "mark": [CARDS, dispatcher.deduction.holders(), MARKS],
            "review": [seat_names(view)],
            "deduction": [seat_names(view)],
            "level": [dispatcher.joined.notepad.allowed_levels],
            "pick": [[s for s in SUSPECTS if all(chair.character != s for chair in chairs)]],
            "side": [("1", "2")],
            "bot": [BOT_LEVELS],
            "set": [VALUES, VALUES.get(done[-1], ())],
            "allow": [requests],
            "deny": [requests],
            "remove": [everyone(view.lobby)],
            "standin": [everyone(view.lobby)],
            "handover": [dict(hand_overs), ["to"], dict.fromkeys(to for _, to in hand_overs)],
        }
        return next(iter(arguments.get(done[0], [])[len(done) - 1 :]), ())
