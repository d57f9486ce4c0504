"""Vectors and turns. Angles are in degrees."""

import math

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]

IDENTITY: Array = np.eye(3)
ORIGIN: Array = np.zeros(3)
X: Array = IDENTITY[0]
Y: Array = IDENTITY[1]
Z: Array = IDENTITY[2]
MIRROR: Array = np.diag([-1.0, 1.0, 1.0])


def vec(x: float, y: float, z: float) -> Array:
    return np.array((x, y, z), np.float64)


def _cos_sin(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def pitch(degrees: float) -> Array:
    """About X: +Y tips towards +Z, and +Z dips."""
    c, s = _cos_sin(degrees)
    return np.array(((1, 0, 0), (0, c, -s), (0, s, c)))


def yaw(degrees: float) -> Array:
    """About Y: +Z turns towards +X, and +X goes back."""
    c, s = _cos_sin(degrees)
    return np.array(((c, 0, s), (0, 1, 0), (-s, 0, c)))


def roll(degrees: float) -> Array:
    """About Z: +X rises."""
    c, s = _cos_sin(degrees)
    return np.array(((c, -s, 0), (s, c, 0), (0, 0, 1)))


def between[T: (float, Array)](start: T, end: T, share: float) -> T:
    return start + (end - start) * share


def curve(start: Array, frame: Array, length: float, bend: Array, steps: int = 4) -> list[Array]:
    """Points that set out along the frame's Z, which turns by `bend` after each step."""
    points = [start]
    for _ in range(steps):
        points.append(points[-1] + frame[:, 2] * (length / steps))
        frame = frame @ bend
    return points
