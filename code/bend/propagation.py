"""The forward pass and the backward pass, for any depth and for a stack of networks at once.

Two conventions make them short and fast. Each *column* of an array is one example, so that the
long axis is contiguous. And every layer's input ends in a row of ones, so that the biases are one
more row of the weight matrix: a *block*, of shape `(inputs + 1, outputs)`.
"""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from bend.activations import Activation
from bend.checks import Array
from bend.shortcuts import quickest_product


def as_columns(x: Array, dtype: Any) -> Array:
    """Turn `(n, inputs)` into `(inputs + 1, n)`, with ones in the last row."""
    columns = np.ones((*x.shape[:-2], x.shape[-1] + 1, x.shape[-2]), dtype)
    columns[..., :-1, :] = x.mT
    return columns


def _in_memory_order(array: Array) -> Array:
    """NumPy starts sooner on an array whose axes come in the order in which they are stored."""
    return array.swapaxes(0, -2)


class Forward:
    """The forward pass for batches of `n` examples. It keeps what each layer computed."""

    def __init__(self, blocks: list[Array], activation: Activation, n: int) -> None:
        stack, dtype = blocks[0].shape[:-2], blocks[0].dtype
        self.activation = activation
        self._edges = [0, *accumulate(block.shape[-2] for block in blocks[1:])]
        # In memory the unit comes before the stack, so that a layer is one unbroken stretch.
        self.sums = np.moveaxis(np.zeros((self._edges[-1], *stack, n), dtype), 0, -2)
        self.values = np.ones_like(self.sums)
        self.product = quickest_product(self.sums)
        self.scores = np.empty((*stack, blocks[-1].shape[-1], n), dtype)
        self.hidden = self.by_layer(self.values)
        self.padded = [self.values[..., top:end, :] for top, end in pairwise(self._edges)]
        *matrices, self._last_matrix = (block.mT for block in blocks)
        sums = self.by_layer(self.sums)
        bends = zip(map(_in_memory_order, sums), map(_in_memory_order, self.hidden), strict=True)
        self._layers = list(zip(matrices, sums, bends, self.padded, strict=True))

    def by_layer(self, array: Array) -> list[Array]:
        """Split an array with a row for every hidden unit, leaving out the rows of ones."""
        return [array[..., top : end - 1, :] for top, end in pairwise(self._edges)]

    def __call__(self, inputs: Array) -> Array:
        product, bend = self.product, self.activation.function
        for matrix, sums, sums_and_values, values_and_ones in self._layers:
            product(matrix, inputs, sums)
            bend(*sums_and_values)
            inputs = values_and_ones
        product(self._last_matrix, inputs, self.scores)
        return self.scores


class Backward:
    """Backpropagation through what a forward pass has just computed."""

    def __init__(self, forward: Forward, blocks: list[Array], gradients: list[Array]) -> None:
        self.forward = forward
        self.slopes = np.empty_like(forward.sums)
        self._first_gradient = gradients[0]
        weights = [block[..., :-1, :] for block in blocks[1:]]
        slopes, blames = forward.by_layer(self.slopes), forward.by_layer(np.empty_like(self.slopes))
        layers = zip(forward.padded, gradients[1:], weights, slopes, blames, strict=True)
        self._layers = list(layers)[::-1]

    def __call__(self, inputs: Array, blame: Array) -> None:
        """Fill the gradients, given `blame`: the derivative of the loss by the scores."""
        forward, product = self.forward, self.forward.product
        forward.activation.slope(forward.sums, forward.values, self.slopes)
        for values_and_ones, gradient, weights, slopes, earlier_blame in self._layers:
            product(values_and_ones, blame.mT, gradient)
            blame = product(weights, blame, earlier_blame)
            blame *= slopes
        product(inputs, blame.mT, self._first_gradient)
