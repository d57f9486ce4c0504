"""Turns a surface into the network's input, as the core does with a mesh."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figures.space import Array
from vocabulary import Label

type Points = NDArray[np.float32]  # [axis, point]
type Labels = NDArray[np.int8]

SPAN = 62  # Cells along the figure's longest side.
MULTIPLE = 16  # Of each side of the grid, since the network halves it four times.
NO_SURFACE = -1
_SPACING = 0.55  # Between the points that stand for a surface, in cells.


class Grid(NamedTuple):
    solid: NDArray[np.bool_]
    labels: Labels  # NO_SURFACE where the surface does not pass.
    origin: Array
    cell: float


def surface_points(patches: list[tuple[Array, Label]]) -> tuple[Points, Labels]:
    """A lattice on each quadrilateral. The body comes last, so it names any cell that it shares with clothes."""
    patches = sorted(patches, key=lambda patch: -patch[1])
    parts = [(p[:-1, :-1], p[1:, :-1], p[:-1, 1:], p[1:, 1:]) for p, _ in patches]
    a, b, c, d = (
        np.concatenate([part[k].reshape(-1, 3) for part in parts], dtype=np.float32).T.copy() for k in range(4)
    )
    labels = np.repeat(np.array([label for _, label in patches], np.int8), [part[0].size // 3 for part in parts])
    step = _SPACING * np.ptp(np.concatenate([a, d], 1), axis=1).max() / SPAN

    def count(one: Points, other: Points) -> NDArray[np.int32]:
        longer = np.sqrt(np.maximum((one * one).sum(0), (other * other).sum(0)))
        return np.asarray(longer / step, np.int32) + 1

    rows, columns = count(b - a, d - c), count(c - a, d - b)
    counts = rows * columns
    index = (np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)).astype(np.float32)
    terms = np.concatenate([a, b - a, c - a, d - c - b + a, [rows, columns]], dtype=np.float32).repeat(counts, 1)
    row = np.floor((index + 0.5) / terms[13])
    u, v = (row + 0.5) / terms[12], (index - row * terms[13] + 0.5) / terms[13]
    return terms[:3] + u * terms[3:6] + v * (terms[6:9] + u * terms[9:12]), labels.repeat(counts)


def _enclosed(surface: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells with surface on both sides along all three axes, which hides inner faces and most holes."""
    solid = np.ones_like(surface)
    for axis, size in enumerate(surface.shape):
        place = np.arange(1, size + 1, dtype=np.uint8).reshape([-1 if k == axis else 1 for k in range(3)])
        for counted in (place, size + 1 - place):
            solid &= counted <= (surface * counted).max(axis, keepdims=True)
    return solid


def rasterise(points: Points, labels: Labels) -> Grid:
    low, high = points.min(1).astype(np.float64), points.max(1).astype(np.float64)
    cell = float((high - low).max()) / SPAN
    size = MULTIPLE * np.ceil(((high - low) / cell + 1) / MULTIPLE).astype(int)
    origin = (low + high - cell * size) / 2
    x, y, z = ((points - origin[:, None].astype(np.float32)) / cell).astype(np.int32)
    named = np.full(size, NO_SURFACE, np.int8)
    named.reshape(-1)[(x * size[1] + y) * size[2] + z] = labels
    return Grid(_enclosed(named != NO_SURFACE), named, origin, cell)
