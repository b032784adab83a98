"""Randomness drawn from a key, the same in every Python. docs/programmers/proof.md defines it."""

import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def derive(key: bytes, label: str) -> bytes:
    """Returns 32 bytes that say nothing about the key, or about any other label's bytes."""
    return hmac.digest(key, label.encode(), "sha256")


class Chance:
    """A stream of random draws, fixed by a key and a label. A draw has at most 256 outcomes."""

    def __init__(self, key: bytes, label: str) -> None:
        self._key, self._label = key, label
        self._blocks, self._bytes = 0, iter(b"")

    def below(self, bound: int) -> int:
        """Draws evenly from 0 to `bound` - 1, skipping bytes that would favour low numbers."""
        while True:
            for byte in self._bytes:
                if byte < 256 - 256 % bound:
                    return byte % bound
            self._bytes = iter(derive(self._key, f"{self._label}:{self._blocks}"))
            self._blocks += 1

    def die(self) -> int:
        return 1 + self.below(6)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
