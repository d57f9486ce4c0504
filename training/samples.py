"""Generated figures as the network meets them: stretched, mirrored, turned, and sometimes not upright."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from figures.dice import Dice
from figures.generate import generate
from figures.space import IDENTITY, MIRROR, Array, pitch, roll, yaw
from grid import Grid, rasterise, surface_points
from vocabulary import TWINS, UPRIGHT, Body

# Each takes +Y to the axis that has its index.
_STANCES = [roll(-90), roll(90), IDENTITY, roll(180), pitch(90), pitch(-90)]
_WIDEST_HEADING = 50  # Degrees from +Z, within which landmarks are asked for.


class Sample(NamedTuple):
    grid: Grid
    body: Body
    oriented: bool
    up: int
    heading: float  # Degrees.
    landmarks: Array  # In cells; NaN for those that are not asked for.


def _stance(dice: Dice) -> tuple[int, float]:
    """Most are straight, since that is how the core asks for landmarks once it knows the way that a figure stands."""
    u, quarter = dice.uniform, 90.0 * dice.randrange(4)
    if dice.maybe(0.13):
        return dice.choice([0, 1, 3, 4, 4, 5, 5]), dice.sometimes(0.2, 0, 360, quarter)
    headings = {
        0.0: 40.0,
        dice.gauss(0, 6): 15,
        u(-50, 50): 14,
        u(0, 360): 15,
        180 + dice.gauss(0, 3): 17,
        quarter + 1e-3: 6,
    }
    return UPRIGHT, dice.weighted(headings)


def views(seed: int, count: int) -> Iterator[Sample]:
    """Making a figure costs more than looking at it, so each is used several times."""
    figure, dice = generate(seed), Dice(f"views of {seed}")
    points, labels = surface_points(figure.patches)
    for view in range(count):
        up, heading = _stance(dice)
        tilt = pitch(dice.gauss(0, 1.5)) @ roll(dice.sometimes(0.15, -4, 4))
        stretch = np.diag([dice.around(1, 0.06), 1, dice.around(1, 0.08)])
        matrix = _STANCES[up] @ yaw(heading) @ (tilt if dice.maybe(0.5) else IDENTITY) @ stretch
        landmarks = figure.landmarks
        if view % 2:
            matrix, landmarks = matrix @ MIRROR, landmarks[TWINS]
        grid = rasterise(matrix.astype(np.float32) @ points, labels)
        asked = up == UPRIGHT and abs((heading + 180) % 360 - 180) <= _WIDEST_HEADING
        places = (landmarks @ matrix.T - grid.origin) / grid.cell
        yield Sample(grid, figure.body, figure.oriented, up, heading, places if asked else places * np.nan)
