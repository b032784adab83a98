"""Translates the system's common file errors, which it gives only in English."""

import errno

from clue_protocol.phrases import Phrase, msg

_CAUSES: dict[int | None, str] = {
    errno.ENOENT: msg("No such file or directory"),
    errno.EACCES: msg("Permission denied"),
    errno.EISDIR: msg("Is a directory"),
    errno.ENOTDIR: msg("Not a directory"),
    errno.ENOSPC: msg("No space left on device"),
    errno.EROFS: msg("Read-only file system"),
}


def cause_of(error: OSError) -> str:
    """Returns why the system refused, as a phrase if it is a common trouble with a file."""
    if isinstance(error.strerror, Phrase):
        return error.strerror
    return _CAUSES.get(error.errno) or error.strerror or str(error)
