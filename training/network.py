"""A network with one hidden layer, trained by Adam."""

import numpy as np


class Layers:
    """Two matrices, of which the last row of each is the bias."""

    def __init__(self, inputs: int, hidden: int, outputs: int, decay: float, seed: int = 0) -> None:
        chance = np.random.default_rng(seed)
        self.hidden, self.output = (
            chance.standard_normal((rows + 1, columns), np.float32) / rows**0.5
            for rows, columns in ((inputs, hidden), (hidden, outputs))
        )
        self._decay, self._steps = decay, 0
        self._moments = [
            np.zeros((2, *one.shape), np.float32) for one in (self.hidden, self.output)
        ]

    def forward(self, x: np.ndarray) -> np.ndarray:
        self._x, self._active = x, np.maximum(x @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(self._active @ self.output[:-1] + self.output[-1])

    def step(self, error: np.ndarray, rate: float) -> None:
        """`error` is the gradient of the loss by the outputs of the last `forward`."""
        inner = error @ self.output[:-1].T * (self._active > 0)
        self._steps += 1
        layers = (self.hidden, self._x, inner), (self.output, self._active, error)
        for (matrix, given, wrong), (mean, square) in zip(layers, self._moments, strict=True):
            gradient = np.vstack([given.T @ wrong, wrong.sum(axis=0)])
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.999**self._steps)) + 1e-8
            matrix -= rate * mean / (1 - 0.9**self._steps) / size
            matrix[:-1] *= 1 - rate * self._decay
