"""Keeps a connection that was reset from printing a traceback on Windows.

There asyncio shuts down a socket that the other end has already reset, or finishes accepting one,
and logs the error. No code of ours is in the traceback, so none can catch it.
"""

import logging
import traceback

_NETWORK_NAME_DELETED = 64  # how Windows reports a reset to a pending operation
_WINDOWS_LOOP = ("asyncio.proactor_events", "asyncio.windows_events")


def hide_resets() -> None:
    logging.getLogger("asyncio").addFilter(_is_no_reset)


def _is_no_reset(record: logging.LogRecord) -> bool:
    """Lets every record through, except a reset that arose wholly in asyncio's Windows loop."""
    _, error, trace = record.exc_info or (None, None, None)
    is_reset = (
        isinstance(error, ConnectionError)
        or getattr(error, "winerror", None) == _NETWORK_NAME_DELETED
    )
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(trace)]
    if not (is_reset and modules and modules[-1] in _WINDOWS_LOOP):
        return True
    return not all(module.startswith("asyncio.") for module in modules)
