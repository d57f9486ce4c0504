"""A figure under construction: labelled patches of quadrilaterals, and landmarks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np

from figures.dice import Dice
from figures.space import IDENTITY, MIRROR, ORIGIN, Array, X
from vocabulary import LANDMARKS, Body, Label

ROUND, BOX = 2.0, 30.0  # Exponents of a superellipse.
_NEXT, _LAST = [1, 2, 0], [2, 0, 1]


@cache
def _ring(exponent: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 9 if exponent > 4 else 11)
    ring = np.stack([np.cos(angles), np.sin(angles)], 1)
    return np.asarray(ring / np.linalg.norm(ring, exponent, axis=1, keepdims=True))


@cache
def _ball(exponent: float) -> Array:
    ring = _ring(exponent)
    ball = np.array([np.insert(ring * np.sin(a), 1, np.cos(a), 1) for a in np.linspace(0, np.pi, 9)])
    return np.asarray(ball / np.linalg.norm(ball, exponent, axis=2, keepdims=True))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.sqrt((rows * rows).sum(1, keepdims=True) + 1e-12))


class Figure:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        self.pose = Dice(self.dice.getrandbits(64))  # For what may differ between the two sides.
        self.symmetric = self.dice.maybe(0.6)
        self.exponent = self.dice.weighted({ROUND: 0.58, 2.5: 0.15, 3.5: 0.1, 6.0: 0.07, BOX: 0.1})
        self.body = Body.CREATURE
        self.oriented = True  # Whether it has an up and a front.
        self.patches: list[tuple[Array, Label]] = []  # Each is [row, column, axis].
        self.landmarks: Array = np.full((len(LANDMARKS), 3), np.nan)
        self._origin, self._frame = ORIGIN, IDENTITY

    @contextmanager
    def placed(self, origin: Array, frame: Array = IDENTITY) -> Iterator[None]:
        """Within this, places are given from that origin and in that frame, which may also scale."""
        outer = self._origin, self._frame
        self._origin, self._frame = self._origin + self._frame @ origin, self._frame @ frame
        yield
        self._origin, self._frame = outer

    def sides(self) -> Iterator[str]:
        """Runs a loop's body, written for the left, on each side: the dice repeat, and so does a symmetric pose."""
        shape, pose = self.dice.getrandbits(64), self.pose.getrandbits(64)
        for side, frame in (("left", IDENTITY), ("right", MIRROR)):
            self.dice.seed(shape)
            self.pose.seed(pose + (side == "right" and not self.symmetric))
            with self.placed(ORIGIN, frame):
                yield side

    def mark(self, prefix: str, **places: Array) -> None:
        for name, place in places.items():
            self.landmarks[LANDMARKS.index(f"{prefix}.{name}")] = self._origin + self._frame @ place

    def sheet(self, label: Label, points: Array) -> None:
        self.patches.append((points @ self._frame.T + self._origin, label))

    def blob(
        self, label: Label, centre: Array, radii: Array | float, frame: Array = IDENTITY, exponent: float | None = None
    ) -> None:
        self.sheet(label, (_ball(exponent or self.exponent) * radii) @ frame.T + centre)

    def tube(
        self,
        label: Label,
        path: Sequence[Array],
        widths: Sequence[float] | Array,
        depths: Sequence[float] | Array | None = None,
        *,
        across: Array = X,
        exponent: float | None = None,
        closed: bool = True,
    ) -> None:
        """Widths are radii along `across`, and depths are radii square to it and to the path."""
        exponent = exponent or self.exponent
        centres, wide = np.array(path), np.array(widths)
        deep = wide if depths is None else np.array(depths)
        steps = _unit(centres[1:] - centres[:-1])
        along = _unit(np.concatenate([steps[:1], steps[1:] + steps[:-1], steps[-1:]]))
        across = across + 1e-3  # So that it is never quite along the path.
        first = _unit(across - along * (along @ across)[:, None])
        second = first[:, _NEXT] * along[:, _LAST] - first[:, _LAST] * along[:, _NEXT]
        rings = _ring(exponent) @ np.stack([first * wide[:, None], second * deep[:, None]], 1)
        if not closed:
            self.sheet(label, centres[:, None] + rings)
            return
        domes = np.minimum(wide, deep)[:, None] * along * (1.4 / exponent**2)
        ends = [
            centres[0] - 1.4 * domes[0],
            centres[0] - domes[0],
            centres[-1] + domes[-1],
            centres[-1] + 1.4 * domes[-1],
        ]
        centres = np.concatenate([ends[:2], centres, ends[2:]])
        rings = np.concatenate([0 * rings[:1], 0.65 * rings[:1], rings, 0.65 * rings[-1:], 0 * rings[:1]])
        self.sheet(label, centres[:, None] + rings)

    def bounds(self) -> tuple[Array, Array]:
        points = np.concatenate([patch.reshape(-1, 3) for patch, _ in self.patches])
        return points.min(0), points.max(0)
