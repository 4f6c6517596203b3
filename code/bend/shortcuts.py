"""The quickest way to each result, which depends on the sizes and on where Python is running.

Nothing here changes the mathematics. NumPy in the browser has no BLAS and no vector instructions,
and on small arrays the cost of a call matters more than the arithmetic.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from bend.activations import ACTIVATIONS, Activation
from bend.checks import Array

IN_BROWSER = sys.platform == "emscripten"
# The winners change at about these lengths of an axis, and this number of values in an array.
_SHORT, _LONG, _MANY = 32, 100, 5000

Product = Callable[[Array, Array, Array], Any]


def quickest_product(sums: Array) -> Product:
    """A function that writes `a @ b` into `out`, for a pass that computes these hidden sums."""
    # `dot` is the cheapest to call, but without BLAS it is a little slower at the arithmetic.
    if sums.ndim == 2 and (max(sums.shape) <= _SHORT or not IN_BROWSER):
        return np.ndarray.dot
    return np.matmul if sums.size < _MANY else _large_product


def _large_product(a: Array, b: Array, out: Array) -> Any:
    """`einsum` wins on a column times a row and, without BLAS, along a long stretch of memory."""
    terms = a.shape[-1]
    long_sums = terms >= _LONG and b.strides[-2] == b.itemsize
    long_rows = out.ndim == 2 and out.shape[-1] >= _LONG
    if terms == 1 or (IN_BROWSER and (long_sums or long_rows)):
        return np.einsum("...ui,...in->...un", a, b, out=out)
    return np.matmul(a, b, out)


def for_training(activation: Activation, n: int, units: int) -> Activation:
    """The activation in its quickest form, for batches of `n` examples on this many units."""
    if IN_BROWSER and activation == ACTIVATIONS["tanh"] and n >= _LONG:
        return activation._replace(function=_tanh_from_exp)
    if not IN_BROWSER and activation == ACTIVATIONS["relu"] and n * units >= _MANY:
        return activation._replace(function=_relu_by_clipping, slope=_relu_slope_by_comparing)
    return activation


def _tanh_from_exp(z: Array, out: Array) -> Any:
    """`2 / (1 + exp(-2z)) - 1`. Its error near 0 is a rounding of 1, which training cannot feel."""
    decay = np.exp(np.multiply(z, -2.0, out), out)
    return np.subtract(np.divide(2.0, np.add(decay, 1.0, out), out), 1.0, out)


def _relu_by_clipping(z: Array, out: Array) -> Any:
    return z.clip(0, np.inf, out)


def _relu_slope_by_comparing(z: Array, a: Array, out: Array) -> None:
    out[...] = z > 0
