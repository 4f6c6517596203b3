"""What training minimizes: a network's loss on some data, plus a penalty on its weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bend.activations import Activation
from bend.checks import Array, examples, non_negative
from bend.losses import choose_loss
from bend.network import Network
from bend.propagation import Backward, Forward, as_columns


def _paired(network: Network, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    inputs = examples("x", x, network.sizes[0], network.stack)
    targets = examples("y", y, network.sizes[-1], network.stack)
    if inputs.shape[-2] != targets.shape[-2]:
        raise ValueError(f"x has {inputs.shape[-2]} rows but y has {targets.shape[-2]} rows")
    if inputs.size == 0:
        raise ValueError("x and y are empty; at least one example is needed")
    return inputs, targets


class Objective:
    """The mean loss on `(x, y)`, plus `l1` times Σ|w| and `l2` times Σw² over the weights."""

    def __init__(
        self,
        network: Network,
        x: ArrayLike,
        y: ArrayLike,
        loss: str | None = None,
        l1: float = 0.0,
        l2: float = 0.0,
    ) -> None:
        self.network = network
        self.x, self.y = _paired(network, x, y)
        self.l1, self.l2 = non_negative("l1", l1), non_negative("l2", l2)
        self._loss = choose_loss(loss, network.output, self.y)
        self.inputs = as_columns(self.x, network.parameters.dtype)
        self.targets = np.array(self.y.mT, network.parameters.dtype, order="C")
        self.gradient = network.copy()
        weights_only = network.copy()
        weights_only.parameters = 0
        for weights in weights_only.weights:
            weights.fill(1)
        self._is_weight = weights_only.parameters

    def loss(self, x: ArrayLike | None = None, y: ArrayLike | None = None) -> Any:
        """The mean loss without the penalty, on the training data or on other examples."""
        own = x is None and y is None
        x, y = (self.x, self.y) if own else _paired(self.network, x, y)  # type: ignore[arg-type]
        with np.errstate(over="ignore", invalid="ignore"):
            return self.loss_of(self.network.scores(x), y)

    def loss_of(self, scores: Array, y: Array) -> Any:
        """The mean loss, given what the network's last layer sums to for each row of `y`."""
        return self._loss.terms(scores.mT, y.mT).mean(axis=(-2, -1))

    def differentiator(self, n: int, activation: Activation) -> Callable[[Array, Array], None]:
        """A function that fills `gradient`, given `n` columns of `inputs` and of `targets`."""
        blocks, parameters = self.network.blocks, self.network.parameters
        forward = Forward(blocks, activation, n)
        backward = Backward(forward, blocks, self.gradient.blocks)
        blame, gradient = np.zeros_like(forward.scores), self.gradient.parameters
        terms, loss_slope, factor = self._loss
        per_term = np.array(factor / np.prod(terms(blame, blame).shape[-2:]), blame.dtype)

        def differentiate(inputs: Array, targets: Array) -> None:
            loss_slope(forward(inputs), targets, blame)
            backward(inputs, np.multiply(blame, per_term, blame))
            if self.l1:
                np.add(gradient, self.l1 * self._is_weight * np.sign(parameters), gradient)
            if self.l2:
                np.add(gradient, 2 * self.l2 * self._is_weight * parameters, gradient)

        return differentiate
