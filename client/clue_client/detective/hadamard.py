"""Computes XOR convolutions, by the Walsh-Hadamard transform. Nothing here knows about cards."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_RADIX = 16
# BLAS starts threads for larger products, and they cost far more than they save on a busy machine.
_BLOCK = 512


def all_but_one(rows: Floats) -> Floats:
    """Returns, for each row, the XOR convolution of all the other rows. Overwrites `rows`."""
    spectra, products = _transform(rows, np.empty_like(rows))
    products[0] = 1 / rows.shape[1]
    for row in range(1, len(rows)):
        np.multiply(products[row - 1], spectra[row - 1], out=products[row])
    for row in reversed(range(len(rows) - 1)):
        products[row] *= spectra[row + 1]
        spectra[row] *= spectra[row + 1]
    return _transform(products, spectra)[0]


def _transform(rows: Floats, spare: Floats) -> tuple[Floats, Floats]:
    """Transforms each row, a few index bits at a time. Returns the result and the spare array."""
    length = rows.shape[1]
    done = 1
    while done < length:
        radix = min(_RADIX, length // done)
        if done == 1:
            shape: tuple[int, ...] = (-1, min(_BLOCK, length // radix), radix)
            np.matmul(rows.reshape(shape), _matrix(radix), out=spare.reshape(shape))
        else:
            block = min(_BLOCK, done)
            shape = (-1, radix, done // block, block)
            source, target = (array.reshape(shape).swapaxes(1, 2) for array in (rows, spare))
            np.matmul(_matrix(radix), source, out=target)
        rows, spare, done = spare, rows, done * radix
    return rows, spare


@cache
def _matrix(size: int) -> Floats:
    index = np.arange(size)
    return np.where(np.bitwise_count(index[:, None] & index) % 2, -1.0, 1.0)
