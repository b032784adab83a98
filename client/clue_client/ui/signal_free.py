"""Keeps prompt-toolkit from taking the process's signals, for both terminal front ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from prompt_toolkit.application import application

_ATTACH = application.attach_winch_signal_handler


@contextmanager
def without_resize_handler() -> Iterator[None]:
    """Wraps the `await` that runs one application, which then leaves SIGWINCH alone.

    prompt-toolkit has no switch for that signal, so its one call to take it is stubbed. The call
    comes before the application first waits, so no other application can meet the stub.
    """

    def skip_once(handler: Callable[[], None]) -> Any:
        application.attach_winch_signal_handler = _ATTACH
        return nullcontext()

    application.attach_winch_signal_handler = skip_once
    try:
        yield
    finally:
        application.attach_winch_signal_handler = _ATTACH
