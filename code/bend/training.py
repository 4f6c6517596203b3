"""Training: many small steps downhill, which can be paused and resumed."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bend.checks import Array, whole_number
from bend.network import Network
from bend.objective import Objective
from bend.optimizers import GradientDescent
from bend.shortcuts import for_training
from livecells import progress

# No run that is still learning has a parameter this large.
_DIVERGED_SIZE = 1e12
# Between checks for divergence: about this many steps, or multiplications if that is sooner.
_STEPS_PER_STRETCH, _WORK_PER_STRETCH = 128, 50_000_000


class Diverged(ArithmeticError):
    """The parameters grew without bound. The network is left as it was shortly before."""


class History(NamedTuple):
    """A measurement at some epochs. `values` has one row for each of `epochs`."""

    epochs: Array
    values: Array


class Trainer:
    """Trains a network, or a stack of them, in place. Short runs add up exactly to a long one.

    Args:
        network: What to train.
        x: Inputs of shape `(n, inputs)`, or `(k, n, inputs)` to give each of a stack its own.
        y: Targets of shape `(n, outputs)`, or `(k, n, outputs)`.
        optimizer: `GradientDescent`, `Momentum` or `Adam`. Its `rate` may be changed mid-run.
        loss: squared_error or cross_entropy. The default suits the network's output function.
        batch_size: Examples in each step, reshuffled every epoch. The default is all of them.
        l1: The penalty on the sum of the weights' absolute values.
        l2: The penalty on the sum of the weights' squares.
        seed: Fixes the order of the batches, which a stack shares.
        allow_divergence: Carry on when some of a stack diverge; `diverged` then says which.
    """

    def __init__(
        self,
        network: Network,
        x: ArrayLike,
        y: ArrayLike,
        optimizer: GradientDescent | None = None,
        *,
        loss: str | None = None,
        batch_size: int | None = None,
        l1: float = 0.0,
        l2: float = 0.0,
        seed: int = 0,
        allow_divergence: bool = False,
    ) -> None:
        self.network = network
        self.objective = Objective(network, x, y, loss, l1, l2)
        self.optimizer = GradientDescent() if optimizer is None else optimizer
        if not isinstance(self.optimizer, GradientDescent):
            raise TypeError(f"the optimizer must be one such as Adam(0.001), not {optimizer!r}")
        self.allow_divergence = allow_divergence
        self.steps = 0
        self._rng = np.random.default_rng(whole_number("the seed", seed, least=0))
        self._start_optimizer()

        n = self.objective.x.shape[-2]
        size = n if batch_size is None else min(n, whole_number("batch_size", batch_size))
        # Batches are fixed windows on two arrays, whose columns are shuffled every epoch.
        self._inputs, self._targets = self.objective.inputs.copy(), self.objective.targets.copy()
        units = math.prod(network.stack) * sum(network.sizes[1:-1])
        activation = for_training(network.activation, size, units)
        differentiators = {
            m: self.objective.differentiator(m, activation) for m in {size, n % size or size}
        }
        self._batches = [
            (
                differentiators[min(size, n - start)],
                self._inputs[..., start : start + size],
                self._targets[..., start : start + size],
            )
            for start in range(0, n, size)
        ]
        work = size * network.parameters.size
        self._stretch = min(_STEPS_PER_STRETCH, 1 + _WORK_PER_STRETCH // work)

    @property
    def steps_per_epoch(self) -> int:
        return len(self._batches)

    @property
    def epoch(self) -> int:
        """How many passes through the data are complete."""
        return self.steps // self.steps_per_epoch

    @property
    def diverged(self) -> Any:
        """Whether the network, or each of a stack, has diverged."""
        return ~(np.abs(self.network.parameters).max(axis=-1) < _DIVERGED_SIZE)

    def loss(self, x: ArrayLike | None = None, y: ArrayLike | None = None) -> Any:
        """The mean loss, without penalties, on the training data or on other examples."""
        return self.objective.loss(x, y)

    def step(self, steps: int = 1) -> None:
        """Take this many steps, each on one batch."""
        end = self.steps + whole_number("steps", steps, least=0)
        while self.steps < end:
            before = self.network.parameters.copy()
            with np.errstate(all="ignore"):
                self._descend(min(self._stretch, end - self.steps))
            if not self.allow_divergence and self.diverged.any():
                raise self._retreat(before)

    def run(self, epochs: int = 1) -> None:
        """Train for this many more epochs."""
        steps = whole_number("epochs", epochs, least=0) * self.steps_per_epoch
        self._step_within(steps, self.steps, steps)

    def record(
        self, epochs: int, every: int | None = None, measure: Callable[[], Any] | None = None
    ) -> History:
        """Train on, measuring at the start, after `every` epochs each time, and at the end.

        By default it measures the training loss, about a hundred times.
        """
        epochs = whole_number("epochs", epochs, least=0)
        every = whole_number("every", max(1, epochs // 100) if every is None else every)
        measure = measure or self.loss
        first_step, per_epoch = self.steps, self.steps_per_epoch
        marks, values = [self.epoch], [np.array(measure())]
        for done in range(0, epochs, every):
            self._step_within(min(every, epochs - done) * per_epoch, first_step, epochs * per_epoch)
            marks.append(self.epoch)
            values.append(np.array(measure()))
        return History(np.array(marks), np.array(values))

    def _step_within(self, steps: int, job_start: int, job_steps: int) -> None:
        """Take steps, reporting progress through the longer job that they belong to."""
        for done in range(0, steps, self._stretch):
            self.step(min(self._stretch, steps - done))
            progress((self.steps - job_start) / job_steps, "Training")

    def _descend(self, steps: int) -> None:
        batches, count, move = self._batches, len(self._batches), self._move
        for step in range(self.steps, self.steps + steps):
            if count > 1 and step % count == 0:
                self._shuffle()
            differentiate, inputs, targets = batches[step % count]
            differentiate(inputs, targets)
            move()
        self.steps += steps

    def _shuffle(self) -> None:
        order = self._rng.permutation(self._inputs.shape[-1])
        self.objective.inputs.take(order, axis=-1, out=self._inputs)
        self.objective.targets.take(order, axis=-1, out=self._targets)

    def _start_optimizer(self) -> None:
        gradient = self.objective.gradient.parameters
        self._move = self.optimizer.start(self.network.parameters, gradient)

    def _retreat(self, parameters: Array) -> Diverged:
        stack = self.network.stack
        which = f" in {self.diverged.sum()} of {stack[0]} networks" if stack else ""
        self.network.parameters = parameters
        self._start_optimizer()
        return Diverged(
            f"training diverged{which} by epoch {max(self.epoch, 1)}: the steps overshot, and the "
            f"weights grew without bound. Lower the learning rate (now {self.optimizer.rate:g}), "
            "or standardize the data."
        )


def train(
    network: Network,
    x: ArrayLike,
    y: ArrayLike,
    optimizer: GradientDescent | None = None,
    *,
    epochs: int,
    every: int | None = None,
    **settings: Any,
) -> History:
    """Train a network in place and return its losses. `settings` go to `Trainer`."""
    return Trainer(network, x, y, optimizer, **settings).record(epochs, every)


def gradients(network: Network, x: ArrayLike, y: ArrayLike, **settings: Any) -> Network:
    """The gradient, laid out like the network: read its `weights`, `biases` or `parameters`.

    `settings` may give the `loss`, and the penalties `l1` and `l2`.
    """
    objective = Objective(network, x, y, **settings)
    differentiate = objective.differentiator(objective.x.shape[-2], network.activation)
    with np.errstate(over="ignore"):
        differentiate(objective.inputs, objective.targets)
    return objective.gradient
