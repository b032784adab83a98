"""A folder of named files, on disk or in memory."""

import errno
import os
import secrets
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from clue_protocol.flush import flush_to_disk

T = TypeVar("T")
_SHARING_SECONDS = 2  # how long another process may keep a file from us


class Folder(ABC):
    """Named files, with no folders among them. Whatever fails raises `OSError`."""

    @abstractmethod
    def path(self, name: str) -> Path | None:
        """Returns where the file is on disk, or None if it is in memory."""

    def describe(self, name: str) -> str:
        """Returns what a message should call the file."""
        return str(self.path(name) or name)

    @abstractmethod
    def names(self, suffix: str) -> list[str]:
        """Lists the files whose names end with `suffix`, the latest written first."""

    @abstractmethod
    def exists(self, name: str) -> bool: ...

    @abstractmethod
    def modified(self, name: str) -> float:
        """Returns when the file was last written, in seconds since the epoch."""

    @abstractmethod
    def size(self, name: str) -> int: ...

    @abstractmethod
    def read(self, name: str, most_bytes: int | None = None) -> bytes: ...

    @abstractmethod
    def write(self, name: str, data: bytes) -> None:
        """Replaces a file so that a crash leaves the old one or the new, and never a part."""

    def write_if_absent(self, name: str, data: bytes) -> None:
        """Writes a new file. Of several processes that try at once, only one writes."""
        with self.locked():
            if not self.exists(name):
                self.write(name, data)

    def write_if_unchanged(self, name: str, data: bytes, old: bytes | None) -> bool:
        """Writes only if the file still holds `old`, or is absent. Returns whether it wrote."""
        if unchanged := not self.exists(name) or self.read(name) == old:
            self.write(name, data)
        return unchanged

    @abstractmethod
    def locked(self) -> AbstractContextManager[object]:
        """Makes any other process that locks this folder wait."""

    @abstractmethod
    def append(self, name: str, data: bytes, *, durable: bool) -> None:
        """Adds all the data to a file, or none of it. What is `durable` survives a power cut."""

    @abstractmethod
    def delete(self, name: str) -> None: ...

    @abstractmethod
    def held(self, name: str) -> AbstractContextManager[None]:
        """Makes `is_held` true while it lasts. It keeps nobody out: several may hold one file."""

    @abstractmethod
    def is_held(self, name: str) -> bool: ...


class DiskFolder(Folder):
    """A folder on disk, which several processes may share."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def path(self, name: str) -> Path:
        return self._path / name

    def names(self, suffix: str) -> list[str]:
        written: dict[str, float] = {}
        for path in self._path.glob(f"*{suffix}"):
            with suppress(FileNotFoundError):  # another window has just deleted it
                written[path.name] = path.stat().st_mtime
        return sorted(written, key=written.__getitem__, reverse=True)

    def exists(self, name: str) -> bool:
        return self.path(name).exists()

    def modified(self, name: str) -> float:
        return self.path(name).stat().st_mtime

    def size(self, name: str) -> int:
        return self.path(name).stat().st_size

    def read(self, name: str, most_bytes: int | None = None) -> bytes:
        with _when_free(lambda: self.path(name).open("rb")) as file:
            if most_bytes is None:
                return file.read()
            # Asking for far more than there is would allocate it all first.
            return file.read(min(most_bytes, os.fstat(file.fileno()).st_size))

    def write(self, name: str, data: bytes) -> None:
        write_whole(self.path(name).resolve(), data)  # resolved, so that a link stays a link

    def locked(self) -> AbstractContextManager[object]:
        return FileLock(self.path("lock"), mode=0o600)

    def write_if_unchanged(self, name: str, data: bytes, old: bytes | None) -> bool:
        # Not `locked`, which would leave its file in a folder that may be the user's own.
        path = self.path(name).resolve()
        lock = path.with_name(f".{path.name}.lock")
        with FileLock(lock, mode=0o600):
            try:
                return super().write_if_unchanged(name, data, old)
            finally:
                _remove_lock(lock)  # while it is held, or it could be the next writer's

    def append(self, name: str, data: bytes, *, durable: bool) -> None:
        file = _when_free(lambda: self.path(name).open("ab"))
        size = file.tell()
        try:
            with file:
                file.write(data)
                if durable:
                    flush_to_disk(file)
        except OSError:
            os.truncate(self.path(name), size)  # a part of a line would look like damage
            raise

    def delete(self, name: str) -> None:
        _when_free(lambda: self.path(name).unlink(missing_ok=True))

    @contextmanager
    def held(self, name: str) -> Iterator[None]:
        lock = self.path(name).with_suffix(f".{secrets.token_hex(4)}.lock")
        try:
            with FileLock(lock, mode=0o600, thread_local=False):
                yield
        finally:
            _remove_lock(lock)

    def is_held(self, name: str) -> bool:
        for lock in self._path.glob(f"{Path(name).stem}.*.lock"):
            try:
                with FileLock(lock, blocking=False):
                    pass
            except Timeout:
                return True
            _remove_lock(lock)  # left by a process that was killed
        return False


class MemoryFolder(Folder):
    """A folder that lasts as long as the object does, and never touches the disk."""

    def __init__(self) -> None:
        self._files: dict[str, bytearray] = {}
        self._modified: dict[str, float] = {}  # in the order of writing
        self._holders = Counter[str]()

    def path(self, name: str) -> None:
        return None

    def names(self, suffix: str) -> list[str]:
        return [name for name in reversed(self._modified) if name.endswith(suffix)]

    def exists(self, name: str) -> bool:
        return name in self._files

    def modified(self, name: str) -> float:
        self._require(name)
        return self._modified[name]

    def size(self, name: str) -> int:
        self._require(name)
        return len(self._files[name])

    def read(self, name: str, most_bytes: int | None = None) -> bytes:
        self._require(name)
        return bytes(self._files[name][:most_bytes])

    def write(self, name: str, data: bytes) -> None:
        self.delete(name)
        self.append(name, data, durable=False)

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()

    def append(self, name: str, data: bytes, *, durable: bool) -> None:
        self._files.setdefault(name, bytearray()).extend(data)
        self._modified.pop(name, None)
        self._modified[name] = time.time()

    def delete(self, name: str) -> None:
        self._files.pop(name, None)
        self._modified.pop(name, None)

    @contextmanager
    def held(self, name: str) -> Iterator[None]:
        self._holders[name] += 1
        try:
            yield
        finally:
            self._holders[name] -= 1

    def is_held(self, name: str) -> bool:
        return self._holders[name] > 0

    def _require(self, name: str) -> None:
        if not self.exists(name):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def write_whole(path: Path, data: bytes) -> None:
    """Replaces a file so that a crash leaves the old one or the new, and never a part."""
    handle, draft = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            flush_to_disk(file)
        _when_free(lambda: os.replace(draft, path))
    finally:
        Path(draft).unlink(missing_ok=True)


def _when_free(use: Callable[[], T]) -> T:
    """Retries `use` on Windows, where a file that is open elsewhere is briefly refused."""
    give_up = time.monotonic() + _SHARING_SECONDS
    while True:
        try:
            return use()
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > give_up:
                raise
        time.sleep(0.005)


def _remove_lock(lock: Path) -> None:
    with suppress(OSError):  # on Windows, whoever else has it open will remove it
        lock.unlink()
