"""Every shortcut, for either platform, gives what the plain call gives."""

import numpy as np
import pytest

import bend
from bend import shortcuts
from bend.activations import ACTIVATIONS

PLATFORMS = pytest.mark.parametrize("in_browser", [False, True])


def descend_by_the_textbook(net, x, y, rate, steps):
    """Gradient descent on the squared error, with examples in rows and nothing reused."""
    bend_, slope = {
        "tanh": (np.tanh, lambda a: 1 - a**2),
        "relu": (lambda z: np.maximum(z, 0), lambda a: a > 0),
    }[net.activation.name]
    for _ in range(steps):
        values = [x]
        for weights, biases in zip(net.weights[:-1], net.biases[:-1], strict=True):
            values.append(bend_(values[-1] @ weights + biases))
        blame = 2 * (values[-1] @ net.weights[-1] + net.biases[-1] - y) / y.size
        for weights, biases, below in list(zip(net.weights, net.biases, values, strict=True))[::-1]:
            earlier_blame = blame @ weights.T * slope(below)
            weights -= rate * below.T @ blame
            biases -= rate * blame.sum(axis=0)
            blame = earlier_blame


@PLATFORMS
@pytest.mark.parametrize("activation", ["relu", "tanh"])
@pytest.mark.parametrize("seed", [0, range(3)], ids=["one", "stack"])
@pytest.mark.parametrize(
    ("sizes", "n"), [([2, 4, 1], 7), ([3, 30, 30, 1], 150), ([1, 200, 120, 2], 20)]
)
def test_training_matches_the_textbook(monkeypatch, in_browser, activation, seed, sizes, n):
    monkeypatch.setattr(shortcuts, "IN_BROWSER", in_browser)
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(n, sizes[0])), rng.normal(size=(n, sizes[-1]))
    trained = bend.Network(sizes, activation, seed=seed)
    expected = trained.copy()
    bend.Trainer(trained, x, y, bend.GradientDescent(0.05)).run(5)
    for net in map(expected.member, seed) if expected.stack else [expected]:
        descend_by_the_textbook(net, x, y, 0.05, 5)
    np.testing.assert_allclose(trained.parameters, expected.parameters, rtol=0, atol=1e-13)


@pytest.mark.parametrize(("name", "in_browser"), [("relu", False), ("tanh", True)])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_quick_bend_agrees_at_the_extremes(monkeypatch, name, in_browser, dtype):
    monkeypatch.setattr(shortcuts, "IN_BROWSER", in_browser)
    plain = ACTIVATIONS[name]
    quick = shortcuts.for_training(plain, 1000, 1000)
    assert quick.function is not plain.function
    z = np.array([-np.inf, -1e30, -800, -1, -1e-9, 0, 1e-9, 1, 800, 1e30, np.inf, np.nan], dtype)
    with np.errstate(over="ignore"):
        values = quick.function(z, np.empty_like(z))
    np.testing.assert_allclose(values, plain.function(z), rtol=0, atol=2 * np.finfo(dtype).eps)


@PLATFORMS
def test_tiny_signals_and_their_gradients_keep_their_digits(monkeypatch, in_browser):
    monkeypatch.setattr(shortcuts, "IN_BROWSER", in_browser)
    net, x = bend.Network([1, 50, 1], "tanh"), np.full((200, 1), 1e-30)
    signal = 1e-30 * net.weights[0]
    np.testing.assert_allclose(net.hidden(x)[0][:1], signal)
    gradient = bend.gradients(net, x, np.ones_like(x))
    np.testing.assert_allclose(gradient.weights[1], -2 * signal.T)
