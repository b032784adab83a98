"""Runs the full screen: for play, or for a replay. Each imports only the screens that it shows."""

from clue_client.launch.launcher import Entry, Launcher, StartMenu, TableList
from clue_client.practice.puzzle_coach import own_puzzle
from clue_client.review import GameReview
from clue_client.table.joined import JoinedTable
from clue_client.ui.screen.table_flow import TableFlow
from clue_client.ui.screen.widgets.dialogs import DialogAsker
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.terminal import Terminal
from clue_protocol.errors import ClueError
from clue_protocol.text import harmless
from clue_protocol.wire.events import Event
from clue_protocol.wire.messages import Audit


async def run_app(launcher: Launcher, entry: Entry, terminal: Terminal) -> None:
    """Runs one table, or from the start menu one after another until the person quits."""
    terminal.profile = launcher.launch.profile
    display, closing_lines = Display(terminal, launcher.launch.ascii_only), list[str]()

    async def play_at(joined: JoinedTable) -> bool:
        return await TableFlow(display, joined, closing_lines).run()

    async def find_and_play() -> None:
        if not isinstance(entry, StartMenu | TableList):
            await play_at(await entry(launcher, DialogAsker(display)))
            return
        from clue_client.ui.screen.screens.start import StartFlow

        flow, one_table = StartFlow(display, launcher, entry), isinstance(entry, TableList)
        while joined := await flow.find_table():
            try:
                if await play_at(joined) or one_table:
                    return
            except ClueError as error:
                if one_table:
                    raise
                display.tell(str(error), "alarm")

    try:
        await display.run(find_and_play())
    finally:
        for line in closing_lines:
            terminal.output.write(f"{harmless(terminal.translate(line))}\n")
        terminal.output.flush()


async def run_replay(
    events: list[Event], audit: Audit, seat: int | None, terminal: Terminal, *, ascii_only: bool
) -> None:
    """Shows a replay through one seat's eyes or, if `seat` is None, with every card face up."""
    from clue_client.ui.screen.screens.replay import ReplayScreen

    display = Display(terminal, ascii_only)
    await display.run_screen(ReplayScreen(display, events, audit, seat, terminal.stop))


async def run_review(
    review: GameReview, audit: Audit, seat: int, terminal: Terminal, *, ascii_only: bool
) -> None:
    """Shows the review of a game, at first through this seat's eyes."""
    from clue_client.ui.screen.screens.review import ReviewScreen

    display = Display(terminal, ascii_only)

    async def solve(eyes: int) -> None:
        await TableFlow(
            display, await own_puzzle(terminal.profile.settings, review, eyes), []
        ).run()
        display.on_interrupt = terminal.stop
        display.show(screen)

    screen = ReviewScreen(
        display, review, audit, seat, terminal.stop, lambda eyes: display.spawn(solve(eyes))
    )
    await display.run_screen(screen)
