"""Draws the steps before the first turn: the box, the players, the hand and the spare cards."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from clue_client.logbook.grammar.box import LISTS
from clue_client.logbook.grammar.lines import BadLine
from clue_client.logbook.grammar.players import Players
from clue_client.logbook.grammar.reader import read_lines
from clue_client.table.rows import choice_row
from clue_client.table.sheet.cells import HEADINGS
from clue_client.text.translator import native_name
from clue_client.ui.web.actions import Actions, Button, FormRow
from clue_client.ui.web.art_sheet import Picture
from clue_client.ui.web.notes.drafts import OpeningDraft, OpeningStep
from clue_client.ui.web.notes.entries import check_names
from clue_client.ui.web.notes.notebook import Notebook
from clue_client.ui.web.notes.pictures import picture_of
from clue_client.ui.web.regions.panel import Panel
from clue_client.ui.web.rendering import Part, part
from clue_protocol.boxes import BOXES
from clue_protocol.cards import KINDS, Card
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import clean_name

Step = tuple[Part, Panel]

SECRET = "notes"  # with "Hide my hand", one tap uncovers all that has this name
_MOST_PLAYERS, _MOST_FACE_DOWN = 10, 9
_BOX_NAMES = {
    "classic": msg("Classic, in English"),
    "master detective": "Master Detective",
    "garage": msg("With a garage"),
    "2008": msg("With a spa (2008)"),
    "it": "Italiano",
    "nl": "Nederlands",
}


def _box_title(box: str) -> str:
    return _BOX_NAMES.get(box) or native_name(box)


def draw_opening(notebook: Notebook, draft: OpeningDraft, actions: Actions) -> Step:
    steps = _OpeningSteps(notebook, draft, actions)
    draw: Callable[[], Step] = getattr(steps, draft.step)
    page, panel = draw()
    if notebook.game and (draft.is_correction or draft.step == "box"):
        leave = partial(setattr, notebook.drafts, "opening", None)
        panel.others = [*panel.others, actions.button(msg("Cancel"), "cancel@opening", leave)]
    return page, panel


class _OpeningSteps:
    """Has a method that draws each `OpeningStep`."""

    def __init__(self, notebook: Notebook, draft: OpeningDraft, actions: Actions) -> None:
        self._notebook, self._draft, self._actions = notebook, draft, actions

    def box(self) -> Step:
        draft, actions = self._draft, self._actions

        def choose(box: str) -> None:
            draft.box, draft.own_cards = box, {}
            draft.everyone_answers = BOXES[box].everyone_answers

        def button(box: str) -> tuple[Button, list[Picture]]:
            deck = OpeningDraft(box).deck
            cards = [of_kind[-1] for of_kind in deck.kinds.values()]
            note = ", ".join(map(deck.label, cards))
            is_chosen = box == draft.box and not draft.own_cards
            chosen = partial(choose, box)
            pictures = [picture_of(deck, card) for card in cards]
            return actions.button(
                _box_title(box), f"box:{box}", chosen, "", note, is_chosen
            ), pictures

        answers = choice_row(
            msg("Who shows a card?"),
            draft.everyone_answers,
            {False: msg("the first who can"), True: msg("all who can")},
            partial(setattr, draft, "everyone_answers"),
        )
        page = part(
            "notes_boxes",
            boxes=[*map(button, sorted(BOXES, key=lambda box: box != self._notebook.usual_box))],
            row=actions.row(answers._replace(name="answers"), "rule"),
        )
        others = [self._to("own_box", msg("Other cards…"))]
        more = joined(draft.own_cards.values(), ", ") if draft.own_cards else ""
        heading = msg("Which box do you play with?")
        return page, Panel("asking", heading, more, next=self._next("players"), others=others)

    def own_box(self) -> Step:
        draft, deck = self._draft, self._draft.deck

        def submit(values: Mapping[str, str]) -> None:
            lists = {it: ", ".join(filter(None, values.get(it, "").splitlines())) for it in LISTS}
            if any("#" in cards for cards in lists.values()):
                raise ClueError(msg("A card's name cannot have # in it."))
            try:
                replace(draft, own_cards=lists).deck  # noqa: B018 (it reads the lists)
            except BadLine as error:
                raise ClueError(error.cause) from None
            draft.own_cards, draft.step = lists, "box"

        fields = [
            (heading, HEADINGS[kind], "\n".join(map(deck.label, deck.kinds[kind])))
            for heading, kind in zip(LISTS, KINDS, strict=True)
        ]
        page = part("notes_own_box", key=self._actions.form("cards", submit), fields=fields)
        heading = msg("Write your box's cards, one on each line.")
        return page, Panel("asking", heading, others=[self._back("box")])

    def players(self) -> Step:
        draft, longest = self._draft, self._notebook.access.limits.name_length

        def submit(values: Mapping[str, str]) -> None:
            typed = [values.get(f"player{seat}", "") for seat in range(_MOST_PLAYERS)]
            names = [clean_name(name, longest) for name in typed if name.strip()]
            draft.names = names
            if len(names) < 2 or not typed[0].strip():
                raise ClueError(msg("Write your own name, and at least one more."))
            check_names(Players(names).names, draft.rules, draft.deck)
            draft.step = "hand"

        names = [*draft.names, *[""] * _MOST_PLAYERS][:_MOST_PLAYERS]
        key = self._actions.form("players", submit)
        page = part("notes_players", key=key, names=names, longest=longest)
        more = msg("You come first, and then the others in the order of their turns.")
        return page, Panel("asking", msg("Who is playing?"), more, others=[self._back("box")])

    def hand(self) -> Step:
        draft, deck = self._draft, self._draft.deck
        draft.hand &= {*deck.cards}  # the box may have changed
        seats, dealt = len(draft.names), len(deck.cards) - len(KINDS)
        may_have_spare = seats == 2 or dealt % seats or draft.face_up or draft.face_down
        go_on = partial(self._go, "spare") if may_have_spare else self._finish
        others = [self._back("players")]
        if not may_have_spare:
            others.append(self._to("spare", msg("Spare cards…")))
        if draft.hand:
            step = self._actions.button(msg("Go on"), "next:hand", go_on, "next")
        else:
            step = None
            others.append(self._actions.button(msg("I only watch"), "watch", go_on))
        heading = msg("Tap the cards in your hand.")
        more = plural("{count} card is chosen.", "{count} cards are chosen.", len(draft.hand))
        panel = Panel("asking", heading, more, next=step, others=others)
        return self._picker("hand", msg("Your hand"), draft.hand, set()), panel

    def spare(self) -> Step:
        draft = self._draft
        draft.face_up &= {*draft.deck.cards} - draft.hand
        numbers: dict[int | None, str] = {
            number: str(number) for number in range(_MOST_FACE_DOWN + 1)
        }
        usual = "0" if draft.face_up else msg("as usual")
        face_down = choice_row(
            msg("Cards that lie face down"),
            draft.face_down,
            {None: usual, **numbers},
            partial(setattr, draft, "face_down"),
        )
        row = self._actions.row(face_down._replace(name="face_down"), "rule")
        page = self._picker("face-up", msg("Spare cards…"), draft.face_up, draft.hand, row)
        label = msg("Go on") if draft.face_up else msg("None lie face up")
        step = self._actions.button(label, "next:spare", self._finish, "next")
        heading = msg("Do any cards lie face up on the table? Tap them.")
        return page, Panel("asking", heading, next=step, others=[self._back("hand")])

    def sizes(self) -> Step:
        draft, actions, splits = self._draft, self._actions, self._splits()
        fewest, most = min(splits[0]), max(splits[0])
        if len(draft.sizes) != len(draft.names) or {*draft.sizes} - {fewest, most}:
            draft.sizes = (fewest,) * len(draft.names)
        if draft.hand:
            draft.sizes = (len(draft.hand), *draft.sizes[1:])

        def button(seat: int, name: str) -> Button:
            sizes, has_most = [*draft.sizes], draft.sizes[seat] == most
            sizes[seat] = fewest if has_most else most
            change = partial(setattr, draft, "sizes", tuple(sizes))
            note = plural("{count} card", "{count} cards", draft.sizes[seat])
            choice = actions.button(name, f"size:{seat}", change, "", note, has_most)
            return choice._replace(key="") if draft.hand and not seat else choice

        choices = [button(seat, name) for seat, name in enumerate(draft.names)]
        page = part("notes_choice", id="sizes", cards=(), choices=choices)
        save = partial(self._notebook.save_opening, draft)
        step = actions.button(msg("Go on"), "next:sizes", save, "next")
        unknown = partial(self._notebook.save_opening, replace(draft, sizes=()))
        count = splits[0].count(most)
        heading = plural(
            "{count} player holds {size} cards. Tap who.",
            "{count} players hold {size} cards. Tap who.",
            count,
            size=most,
        )
        others = [self._back("spare"), actions.button(msg("I do not know"), "unknown", unknown)]
        return page, Panel(
            "asking", heading, next=step if draft.sizes in splits else None, others=others
        )

    async def _finish(self) -> None:
        """Saves the opening, unless it is still unknown who holds the odd cards."""
        if len(self._splits()) > 1:
            self._go("sizes")
        else:
            await self._notebook.save_opening(replace(self._draft, sizes=()))

    def _splits(self) -> list[tuple[int, ...]]:
        """Lists the sizes that the hands may have, and refuses a hand that fits none."""
        try:
            knowledge = read_lines(replace(self._draft, sizes=()).lines).knowledge
        except BadLine as error:
            raise ClueError(error.cause) from None
        return [it for it in knowledge.splits if len(self._draft.hand) in (0, it[0])]

    def _picker(
        self,
        verb: str,
        heading: str,
        chosen: set[Card],
        barred: set[Card],
        row: FormRow | None = None,
    ) -> Part:
        deck = self._draft.deck

        def button(card: Card) -> Button:
            toggle = partial(chosen.symmetric_difference_update, {card})
            choice = Button(deck.label(card), "", "dim")
            if card not in barred:
                key = self._actions.key(f"{verb}:{card}", toggle)
                choice = Button(deck.label(card), key, pressed=card in chosen)
            return choice.picturing(picture_of(deck, card))

        columns = [(HEADINGS[kind], [*map(button, cards)]) for kind, cards in deck.kinds.items()]
        return part(
            "notes_picker",
            heading=heading,
            verb=verb,
            columns=columns,
            board=None,
            secret=SECRET,
            row=row,
        )

    def _go(self, step: OpeningStep) -> None:
        self._draft.step = step

    def _to(self, step: OpeningStep, label: str) -> Button:
        return self._actions.button(label, f"step:{step}", partial(self._go, step))

    def _next(self, step: OpeningStep) -> Button:
        return self._to(step, msg("Go on"))._replace(style="next")

    def _back(self, step: OpeningStep) -> Button:
        key = f"cancel@{self._draft.step}"
        return self._actions.button(msg("Back"), key, partial(self._go, step))
