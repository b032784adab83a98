"""The end: the envelope, every hand, the audit's verdict, and who could have known when."""

from collections.abc import Iterator
from functools import partial

from clue_client.actions.offers import offers
from clue_client.actions.practice import begin_own_puzzle
from clue_client.review.ending import Ending
from clue_client.text.story import who
from clue_client.ui.screen.panes.cards import card_rows
from clue_client.ui.screen.panes.confetti import draw_confetti
from clue_client.ui.screen.panes.side import cards_line, name_badge
from clue_client.ui.screen.panes.story import whole_story
from clue_client.ui.screen.screens.replay import ReplayScreen
from clue_client.ui.screen.screens.review import ReviewScreen
from clue_client.ui.screen.screens.table_screen import TableScreen
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.keys import ANY_KEY, Key
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import (
    BLANK,
    Line,
    fit,
    length,
    plain,
    width,
)
from clue_protocol.phrases import msg, msg_in

_CHAT = 6  # rows
_COULD_KNOW, _WINS = msg_in("column", "could know"), msg_in("column", "wins")


class GameOverScreen(TableScreen):
    """Opens the envelope and cheers the winner, and offers the review, a rematch and a replay."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui)
        assert ui.model.ended
        self._ending = Ending(ui.model.view, ui.model.ended)
        self._scroll = Scroll()

    async def run_while_shown(self) -> None:
        await self._ending.review(self.display.redraw)

    def shows_chat(self, canvas: Canvas) -> bool:
        return canvas.height >= 32

    def draw(self, canvas: Canvas) -> None:
        picture, roomy = self.picture(), self.shows_chat(canvas)
        opening = picture.opened is not None
        banner = Banner("telling", msg("The envelope is opened…")) if opening else self.banner
        above = banner.draw(canvas)
        page = above.middle(100)
        if roomy:
            self.ui.chat_pane.draw(page.below(page.height - _CHAT))
            self.model.chat.mark_read()
            page = page.above(page.height - _CHAT).below(1)
        envelope = [*self._envelope(page, 7 if roomy else 5, picture.opened)]
        proof = page.wrapped([(self._ending.proof,)], page.width, 2)
        rest = [BLANK, *self._hands(page), BLANK, *proof]
        if len(envelope) + len(rest) > page.height:
            envelope = [*self._envelope(page, 3, picture.opened)]
        if len(envelope) + len(rest) <= page.height:
            for y, line in enumerate(envelope):  # unpadded, for the confetti to pass
                page.centre(y, line)
            page.below(len(envelope)).lines([] if opening else rest)
        else:
            centred = [(("", " " * ((page.width - length(row)) // 2)), *row) for row in envelope]
            self._scroll.draw(page, centred if opening else centred + rest)
        if picture.cheer:
            draw_confetti(above, picture.cheer)

    def _envelope(self, page: Canvas, height: int, opened: int | None) -> Iterator[Line]:
        """Yields the result. While the envelope opens, lines that would give it away are blank."""
        ending, winner, columns = self._ending, self._ending.ended.winner, page.width
        cards = [
            c if opened is None or at < opened else None
            for at, c in enumerate(ending.ended.envelope)
        ]
        headline = plain(ending.headline, "heading")
        if winner is not None:
            headline = plain(
                f"  ★  {page.translate(ending.headline)}  ★  ", self.view.characters[winner]
            )
        news = page.wrapped([headline, *(plain(text, "dim") for text in ending.last_move)], columns)
        yield from news if opened is None else [BLANK] * len(news)
        yield BLANK
        yield from card_rows(page.translate, cards, columns - 2, height)
        told = page.wrapped([plain(ending.crime, "strong")], columns)
        yield from [BLANK] if height > 3 else []
        yield from told if opened in (None, len(cards)) else [BLANK] * len(told)

    def _hands(self, page: Canvas) -> Iterator[Line]:
        view, ending, columns, words = self.view, self._ending, page.width, page.translate
        names = [words(who(view, seat)) for seat in range(len(view.names))]
        longest = min(max(8, *map(width, names)), columns // max(4, len(names) + 1))
        lead = longest + 2
        heads = _figures(page, _COULD_KNOW, None if ending.team_scores else _WINS)
        room = max(14, columns - lead - len(heads))
        yield _heading(words(msg("Hands")), columns, heads.lstrip())
        for seat, (name, hand) in enumerate(zip(names, ending.ended.hands, strict=False)):
            first, *others = page.wrapped([cards_line(hand)], room)
            wins = ending.wins(seat)
            yield (
                name_badge(view.characters[seat], name, longest),
                ("", "  "),
                ("", fit("".join(text for _, text in first).rstrip(), room)),
                (
                    "accent",
                    _figures(page, ending.could_know(seat), None if wins is None else str(wins)),
                ),
            )
            yield from ((("", " " * lead), *row) for row in others)
        notes = [plain(note) for note in (ending.face_down, ending.team_scores) if note]
        yield from page.wrapped([*notes, plain(ending.about_could_know, "dim")], columns)

    def keys(self) -> list[Key]:
        display, story, keys = self.display, self.model.story, []
        if self.model.effects.keeps_the_outcome_back:
            return [Key("space", msg_in("key", "skip"), self.skip_effects, ANY_KEY)]
        if self._ending.analysis:
            keys.append(Key("enter v", msg_in("key", "review"), self._review))
        for offer in offers(self.model):
            keys.append(Key(*offer.action.key, partial(self.ui.take, offer)))
        if self._ending.events:
            keys.append(Key("s", msg_in("key", "replay"), self._step_through))
        keys.append(Key("p", msg_in("key", "proof"), partial(self.ui.run_command, "proof all")))
        keys.append(Key("q", msg_in("key", "leave"), display.interrupt))
        keys.append(
            Key("t", msg_in("key", "story"), lambda: display.open(whole_story(display, story)))
        )
        return [*keys, *self._scroll.keys(), *(k for k in self.last_keys() if k.names != "q")]

    def _review(self) -> None:
        display, review, audit = self.display, self._ending.analysis, self.view.audit
        assert review and audit
        back = partial(display.show, self)

        def as_puzzle(seat: int) -> None:
            display.spawn(begin_own_puzzle(self.model, review, seat))

        display.show(ReviewScreen(display, review, audit, self._ending.own_seat, back, as_puzzle))

    def _step_through(self) -> None:
        assert self.view.audit
        back = partial(self.display.show, self)
        self.display.show(
            ReplayScreen(self.display, self._ending.events, self.view.audit, None, back)
        )


def _figures(page: Canvas, could_know: str, wins: str | None) -> str:
    """Returns a row of the two columns beside the hands, each as wide as its heading."""
    words = page.translate
    known = words(could_know).rjust(len(words(_COULD_KNOW)) + 2)
    return known if wins is None else known + words(wins).rjust(len(words(_WINS)) + 2)


def _heading(title: str, columns: int, aside: str = "") -> Line:
    aside = aside and f" {aside}"
    rule = "─" * (columns - len(title) - 1 - len(aside))
    return ("heading", f"{title} "), ("rule", rule), ("dim", aside)
