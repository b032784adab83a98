"""What happens at the table, played out in time: walks, staged suggestions, and the ending.

The view is always up to date, and a prompt can be answered at once. An effect is only a run of
pictures drawn over that. How long each lasts depends on public events alone.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from clue_client.table.scenes import Scene, accusation_scene, suggestion_scene
from clue_client.text.story import is_your_token
from clue_protocol import board
from clue_protocol.board import Place
from clue_protocol.cards import Suspect
from clue_protocol.view import View
from clue_protocol.wire import events as e

# How long each picture lasts, in seconds.
_STEP, _LONGEST_WALK = 0.09, 0.8
_SUGGESTING, _PASSING, _SHOWING = 0.5, 0.35, 0.9
_LOOKING, _WRONG = 2.2, 1.8
_OPENING_A_CARD, _CHEERING = 0.75, 0.12
_LINGERING = 3.0  # a finished scene stays this much longer, if nothing follows it
# With this many seconds of pictures queued, effects run at twice the speed, or are dropped.
_BEHIND, _FAR_BEHIND = 1.0, 4.5

_CHEERS = 24


class Picture(NamedTuple):
    """What to draw at one moment, in place of the view's own or over it."""

    tokens: Mapping[Suspect, Place] | None = None  # where they stand, if not as in the view
    trail: tuple[Place, ...] = ()  # the footsteps behind a token that is walking
    scene: Scene | None = None
    opened: int | None = None  # while the envelope is opened: how many of its cards are face up
    cheer: int = 0  # while the winner is celebrated: the frame, from 1


class _Timed(NamedTuple):
    begins: float
    ends: float  # unless another picture begins before that
    picture: Picture


class Effects:
    """The pictures that are playing or still to come. Draw `now()`, and again after `wait`."""

    def __init__(self, view: View, clock: Callable[[], float] = time.monotonic) -> None:
        self._view, self._clock = view, clock
        self._pictures: deque[_Timed] = deque()
        self._free_at = 0.0  # when the next effect may begin
        self._tokens: dict[Suspect, Place] = {}  # as they stood before the latest event
        self._you_are_walking = False

    def now(self) -> Picture:
        """Returns the picture to draw, and drops those that are over."""
        now, pictures = self._clock(), self._pictures
        while pictures and (pictures[0].ends <= now or self._next_begins() <= now):
            pictures.popleft()
        if not pictures:
            return Picture()
        picture = pictures[0].picture
        return picture if len(pictures) > 1 else picture._replace(tokens=None)

    @property
    def wait(self) -> float | None:
        """Returns the seconds until the picture changes, or None if it waits for an event."""
        self.now()
        change = min(self._pictures[0].ends, self._next_begins()) if self._pictures else math.inf
        return None if change == math.inf else max(0.0, change - self._clock())

    @property
    def keeps_the_outcome_back(self) -> bool:
        """Returns whether an accusation or the envelope's opening has yet to finish playing."""
        self.now()
        pictures = (timed.picture for timed in self._pictures)
        return any(p.opened is not None or (p.scene and p.scene.stops_the_table) for p in pictures)

    def skip(self) -> None:
        self._pictures.clear()
        self._free_at = 0.0

    def give_way_to_a_prompt(self) -> None:
        """Skips the effects, except for your own token's walk and the outcome of an accusation."""
        if self._you_are_walking or not self._pictures:
            return
        scene = self._pictures[-1].picture.scene
        playing = self._pictures[-1].ends > self._clock()
        self.skip()
        if playing and scene and scene.kind == "accusation":
            self._add(Picture(scene=scene._replace(stops_the_table=False)), 0, _WRONG + _LINGERING)

    def apply(self, event: e.Event, *, play: bool) -> None:
        """Queues the pictures for an event that the view has just applied, if `play` is set."""
        if not play or isinstance(event, e.Started) or self._lag > _FAR_BEHIND:
            self.skip()
        if play:
            self._play(event)
        if isinstance(event, e.Started | e.Moved):
            self._tokens = dict(self._view.tokens)

    def _play(self, event: e.Event) -> None:
        view = self._view
        match event:
            case e.Moved(piece, to, "walk") if piece in self._tokens:
                self._walk(piece, to)
            case e.Rolled() | e.ClueDrawn():
                self._add(Picture(), 0)
            case e.Suggested():
                self._stage(suggestion_scene(view), _SUGGESTING)
            case e.Passed() | e.Shown() if view.suggestions and view.clue is None:
                scene = suggestion_scene(view)
                passes_on = isinstance(event, e.Passed) and not scene.finished
                self._stage(scene, _PASSING if passes_on else _SHOWING)
            case e.Accused(right=right):
                if not self.keeps_the_outcome_back:
                    self.skip()
                self._add(Picture(scene=accusation_scene(view, event, decided=False)), _LOOKING)
                if not right:
                    self._add(Picture(scene=accusation_scene(view, event, decided=True)), _WRONG)
            case e.Ended(winner=winner):
                for opened in range(len(event.envelope) + 1):
                    self._add(Picture(opened=opened), _OPENING_A_CARD)
                for cheer in range(1, _CHEERS + 1) if winner is not None else ():
                    self._add(Picture(cheer=cheer), _CHEERING)

    def _walk(self, token: Suspect, to: Place) -> None:
        view, before = self._view, self._tokens
        path = board.path(before[token], to, before.values())
        seconds = self._paced(min(_STEP, _LONGEST_WALK / max(1, len(path))))
        for step, place in enumerate(path):
            self._add(Picture({**before, token: place}, tuple(path[:step])), seconds)
        self._you_are_walking = is_your_token(view, token)

    def _stage(self, scene: Scene, seconds: float) -> None:
        lingers = _LINGERING if scene.finished else math.inf
        self._add(Picture(scene=scene), self._paced(seconds), lingers)

    def _add(self, picture: Picture, seconds: float, lingers: float = 0) -> None:
        """Queues a picture for `seconds`. It stays `lingers` longer if no other follows it."""
        self.now()  # drops what is over, even where nobody draws
        begins = max(self._clock(), self._free_at)
        self._free_at, self._you_are_walking = begins + seconds, False
        picture = picture._replace(tokens=picture.tokens or self._tokens)
        self._pictures.append(_Timed(begins, self._free_at + lingers, picture))

    def _paced(self, seconds: float) -> float:
        return seconds / 2 if self._lag > _BEHIND else seconds

    @property
    def _lag(self) -> float:
        return self._free_at - self._clock()

    def _next_begins(self) -> float:
        return self._pictures[1].begins if len(self._pictures) > 1 else math.inf
