"""The screen of a game in play."""

from collections.abc import Iterator
from functools import partial

from clue_client.actions.conditions import has_hints
from clue_client.actions.offers import Offer, certain_accusation, next_step, offers
from clue_client.table.recap import recap
from clue_client.table.sheet.cells import Cell
from clue_client.ui.screen.dialogs.alerts import AlertDialog
from clue_client.ui.screen.dialogs.answer import answer_dialog
from clue_client.ui.screen.dialogs.sheet import SheetDialog
from clue_client.ui.screen.dialogs.suggest import AccuseDialog, SuggestDialog
from clue_client.ui.screen.panes.layout import GameLayout, dialog_area, plan, scene_area
from clue_client.ui.screen.panes.scene import draw_scene
from clue_client.ui.screen.panes.story import whole_story
from clue_client.ui.screen.screens.table_screen import TableScreen
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.keys import Act, Key, arrows
from clue_protocol.cards import Triple
from clue_protocol.phrases import msg_in


class GameScreen(TableScreen):
    """Draws the game, and has a key for each of the model's offers."""

    @property
    def _is_puzzle(self) -> bool:
        return bool(self.model.coach and not self.view.tokens)

    def layout(self) -> GameLayout:
        model, ui, sheet = self.model, self.ui, self.model.sheet
        return GameLayout(
            self.view,
            sheet,
            ui.story_pane,
            self.banner,
            ui.chat_pane,
            model.walk,
            warned=model.warned,
            picture=self.picture(),
            lit=dict.fromkeys(model.new_marks.cells(sheet), "new"),
            recap=recap(model),
            is_puzzle=self._is_puzzle,
        )

    def draw(self, canvas: Canvas) -> None:
        layout = self.layout()
        layout.draw(canvas, self._open_sheet)
        scene = layout.picture.scene
        if scene and not any(dialog.hides_others for dialog in self.display.dialogs):
            draw_scene(scene_area(canvas, bool(self.view.tokens)), self.view, scene)
        if seconds := self.model.clock.changes_in:
            self.display.terminal.redraw_within(seconds)

    def shows_chat(self, canvas: Canvas) -> bool:
        return plan(canvas, bool(self.view.tokens)).chat is not None

    def dialog_area(self, canvas: Canvas, width: int) -> Canvas:
        if self._is_puzzle and isinstance(self.display.top, AlertDialog):
            width = 0  # beside the sheet, however narrow that is: hints and proofs speak of it
        return dialog_area(canvas, bool(self.view.tokens), width)

    def shared_keys(self) -> list[Key]:
        hinting = has_hints(self.model) and self.model.prompt is not None
        return [
            Key("n", msg_in("key", "sheet"), self._open_sheet),
            Key("h", msg_in("key", "hint") if hinting else "", self._hint),
            *super().shared_keys(),
        ]

    def keys(self) -> list[Key]:
        return [
            *self._offer_keys(),
            *self.ui.story_pane.scroll.page_keys(),
            Key("t", "", lambda: self.display.open(whole_story(self.display, self.model.story))),
            *self.last_keys(),
        ]

    def _offer_keys(self) -> Iterator[Key]:
        """Yields each offer's key. Enter takes the next step, as does Space if it is routine."""
        step, walk = next_step(self.model), self.model.walk
        if solution := certain_accusation(self.model):
            yield Key("enter", msg_in("key", "accuse"), partial(self._accuse, solution))
        for offer in offers(self.model):
            key = Key(*offer.action.key, self._action(offer))
            if offer.word == "accuse" and solution:
                key = key._replace(does="")
            elif offer.word == "quicker":  # it also stands for "slower"
                key = key._replace(does="" if self.model.prompt else key.does, label="+ -")
            elif offer.word == step and key.names != "enter":
                key = key._replace(names=f"enter space {key.names}")
            yield key
            if walk and offer.word == "go":
                yield Key("tab", msg_in("key", "room"), partial(walk.next_room, 1))
                yield Key("s-tab", "", partial(walk.next_room, -1))
                yield from arrows(msg_in("key", "square"), walk.nudge)

    def _action(self, offer: Offer) -> Act:
        dialogs: dict[str, Act] = {
            "show": self._answer,
            "choose": self._answer,
            "suggest": self._suggest,
            "accuse": self._accuse,
        }
        return dialogs.get(offer.word, partial(self.ui.take, offer))

    def _suggest(self) -> None:
        self.display.open(SuggestDialog(self.ui))

    def _hint(self) -> None:
        self.ui.run_command("hint")

    def _answer(self) -> None:
        if dialog := answer_dialog(self.ui):
            self.display.open(dialog)

    def _accuse(self, cards: Triple | None = None) -> None:
        self.display.open(AccuseDialog(self.ui, cards))

    def _open_sheet(self, cell: Cell | None = None) -> None:
        self.display.open(SheetDialog(self.display, self.layout, self.model.notepad, cell))
