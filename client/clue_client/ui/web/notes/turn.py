"""Draws the steps of one turn: whose it is, its three cards, and who showed."""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from clue_client.table.sheet.cells import HEADINGS
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.notes.drafts import TurnStep
from clue_client.ui.web.notes.entries import EntryKind
from clue_client.ui.web.notes.notebook import Notebook, OpenGame
from clue_client.ui.web.notes.opening import SECRET, Step
from clue_client.ui.web.notes.pictures import picture_of
from clue_client.ui.web.regions.panel import Panel
from clue_client.ui.web.regions.panes import card_note
from clue_client.ui.web.rendering import Part, part
from clue_protocol.cards import Card, Kind
from clue_protocol.phrases import msg

Saving = Coroutine[Any, Any, None]


class TurnSteps:
    """Draws the step that the latest draft of a turn has reached."""

    def __init__(self, notebook: Notebook, game: OpenGame, actions: Actions) -> None:
        self._notebook, self._game, self._actions = notebook, game, actions
        self._knowledge, self._turn = game.log.knowledge, notebook.drafts.turns[-1]
        # The suffix of each key that saves, so that a late tap cannot enter the next turn too.
        self._scope = f"{len(game.play)}.{self._turn.corrects}"

    def draw(self) -> Step:
        turn = self._turn
        seat = self._game.log.next_seat if turn.seat is None else turn.seat
        if seat is None or turn.step == "who":
            return self._who(seat)
        if turn.step == "cards":
            return self._cards(seat)
        if turn.is_accusation:
            return self._verdict(seat)
        return self._answer(seat) if turn.showing is None else self._shown(seat, turn.showing)

    def _who(self, chosen: int | None) -> Step:
        turn, actions = self._turn, self._actions

        def choose(seat: int) -> None:
            turn.seat, turn.step = seat, "cards"
            turn.shows.pop(seat, None)

        choices = [
            actions.button(name, f"who:{seat}", partial(choose, seat), pressed=seat == chosen)
            for seat, name in enumerate(self._knowledge.names)
        ]
        heading = msg("Who accuses?") if turn.is_accusation else msg("Whose turn is it?")
        panel = Panel("asking", heading)
        if chosen is not None:
            panel.others = [self._back("cards")]
        elif any(reading.won for reading in self._game.log.readings.values()):
            again = actions.button(msg("New game"), "new", self._notebook.begin_game, "next")
            panel = Panel("asking", msg("The game is over."), next=again)
            choices = []
        return self._choice("who", choices, shows_cards=False), panel

    def _cards(self, seat: int) -> Step:
        turn, actions, deck = self._turn, self._actions, self._knowledge.deck

        def button(kind: Kind, card: Card) -> Button:
            tone, note = card_note(self._notebook.sheet, card)
            name, is_named = partial(turn.name, kind, card), card in turn.named
            choice = actions.button(deck.label(card), f"name:{card}", name, tone, note, is_named)
            return choice.picturing(picture_of(deck, card))

        def change_kind() -> None:
            turn.is_accusation = not turn.is_accusation
            if turn.is_accusation and turn.corrects is None:
                turn.step = "who"  # the accuser is often whoever has just suggested

        name = self._knowledge.names[seat]
        if turn.is_accusation:
            heading, other_kind = msg("Whom does {name} accuse?", name=name), msg("Suggestion")
        else:
            heading, other_kind = msg("What does {name} suggest?", name=name), msg("Accusation")
        nothing = partial(self._save, "no_suggestion", seat)
        others = [
            self._to("who", msg("Someone else")),
            actions.button(msg("No suggestion"), f"nothing@{self._scope}", nothing),
            actions.button(other_kind, "kind", change_kind),
        ]
        panel = Panel("asking", heading, others=others)
        if turn.has_all_cards:
            panel.next = self._to("answer", msg("Go on"))._replace(style="next")
        if turn.corrects is not None:
            cancel = self._notebook.drafts.turns.pop
            others.append(actions.button(msg("Cancel"), "cancel@correction", cancel))
        columns = [
            (HEADINGS[kind], [button(kind, card) for card in cards])
            for kind, cards in deck.kinds.items()
        ]
        verb = f"turn-{turn.corrects}"  # a new id makes the page bring the picker forward
        return part(
            "picker", heading=heading, verb=verb, columns=columns, board=None, secret=SECRET
        ), panel

    def _answer(self, asker: int) -> Step:
        turn, actions, knowledge = self._turn, self._actions, self._knowledge

        def choose(seat: int) -> Saving | None:
            if knowledge.everyone_answers and seat in turn.shows:
                del turn.shows[seat]
            elif asker == knowledge.you:
                turn.showing = seat
            else:
                return self._show(asker, seat, None)
            return None

        def nobody() -> Saving:
            turn.shows = {}
            return self._save("suggestion", asker)

        def button(seat: int) -> Button:
            note = knowledge.deck.label(card) if (card := turn.shows.get(seat)) else ""
            key, name = f"shows:{seat}@{self._scope}", knowledge.names[seat]
            return actions.button(name, key, partial(choose, seat), "", note, seat in turn.shows)

        choices = [*map(button, self._game.log.setup.players.after(asker))]
        choices.append(actions.button(msg("Nobody"), f"nobody@{self._scope}", nobody, "nobody"))
        heading = msg("Who showed {name} a card?", name=knowledge.names[asker])
        panel = Panel("asking", heading, others=[self._back("cards")])
        if knowledge.everyone_answers:
            panel.more = msg("Tap everyone who did.")
        if turn.shows:
            save = partial(self._save, "suggestion", asker)
            panel.next = actions.button(msg("Note it"), f"save@{self._scope}", save, "next")
        return self._choice("answer", choices), panel

    def _shown(self, asker: int, seat: int) -> Step:
        actions, deck = self._actions, self._knowledge.deck

        def button(label: str, card: Card | None) -> Button:
            show = partial(self._show, asker, seat, card)
            choice = actions.button(label, f"shown:{card or ''}@{self._scope}", show)
            return choice.picturing(card and picture_of(deck, card))

        choices = [button(deck.label(card), card) for card in self._turn.named]
        heading = msg("Which card did {name} show you?", name=self._knowledge.names[seat])
        others = [self._back("answer"), button(msg("I do not know"), None)]
        return self._choice("shown", choices, shows_cards=False), Panel(
            "asking", heading, others=others
        )

    def _verdict(self, seat: int) -> Step:
        verdicts: dict[EntryKind, str] = {"wrong": msg("No"), "right": msg("Yes")}
        choices = [
            self._actions.button(label, f"{kind}@{self._scope}", partial(self._save, kind, seat))
            for kind, label in verdicts.items()
        ]
        heading = msg("Was {name} right?", name=self._knowledge.names[seat])
        panel = Panel("asking", heading, others=[self._back("cards")])
        return self._choice("verdict", choices), panel

    def _show(self, asker: int, seat: int, card: Card | None) -> Saving | None:
        """Notes who showed. Unless others may answer too, that ends the turn."""
        turn, everyone_answers = self._turn, self._knowledge.everyone_answers
        turn.shows, turn.showing = {**(turn.shows if everyone_answers else {}), seat: card}, None
        return None if everyone_answers else self._save("suggestion", asker)

    def _save(self, kind: EntryKind, seat: int) -> Saving:
        self._turn.seat = seat  # if it clashes, mending another entry must not change whose it is
        return self._notebook.save_entry(self._turn.entry(kind, seat), self._turn)

    def _choice(self, step: str, choices: list[Button], shows_cards: bool = True) -> Part:
        deck = self._knowledge.deck
        named = self._turn.named if shows_cards else ()
        cards = [(picture_of(deck, card), deck.label(card)) for card in named]
        return part("notes_choice", id=step, cards=cards, choices=choices)

    def _go(self, step: TurnStep) -> None:
        self._turn.step, self._turn.showing = step, None

    def _to(self, step: TurnStep, label: str) -> Button:
        return self._actions.button(label, f"step:{step}", partial(self._go, step))

    def _back(self, step: TurnStep) -> Button:
        return self._actions.button(msg("Back"), f"cancel@{step}", partial(self._go, step))
