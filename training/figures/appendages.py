"""Wings and tails, which any kind of body may have."""

import numpy as np

from figures.figure import Figure
from figures.space import Array, X, Z, curve, pitch, roll, yaw
from vocabulary import Label


def wing(figure: Figure, root: Array, frame: Array, span: float, chord: float) -> None:
    """A left wing along the frame's X, whose feathers or membrane trail along its -Z."""
    dice, u = figure.dice, figure.dice.uniform
    out = np.linspace(0, 1, 9)
    wrist = 1 - np.abs(out - (crook := u(0.3, 0.55))) / np.where(out < crook, crook, 1 - crook)
    edge = span * np.stack([out, wrist * u(-0.03, 0.15), wrist * u(0, 0.25) - out * u(-0.1, 0.25)], 1)
    trail = chord * np.interp(out, [0, 0.3, 0.65, 1], [u(0.25, 1), u(0.7, 1), u(0.6, 1.1), u(0.03, 0.5)])
    trail[1::2] *= dice.sometimes(0.5, 0.6, 0.9, 1)
    trailing = edge + trail[:, None] * (X * (out[:, None] * u(-0.2, 0.5)) - Z)
    bone = span * dice.ratio(0.01, 0.05) * np.linspace(1, 0.25, 9)
    with figure.placed(root, frame):
        if dice.maybe(0.3):
            figure.tube(Label.WING, list((edge + trailing) / 2), trail / 2, bone, across=Z)
        else:
            figure.sheet(Label.WING, np.stack([edge, trailing]))
            figure.tube(Label.WING, list(edge[::2]), bone[::2], across=Z)


def spread_wings(figure: Figure, root: Array, span: float, chord: float) -> None:
    """A pair on a level back: flat, raised or swept."""
    dice = figure.dice
    rise, sweep = dice.sometimes(0.5, -15, 70, dice.gauss(2, 4)), dice.sometimes(0.35, 0, 55)
    for _ in figure.sides():
        wing(figure, root, roll(rise) @ yaw(sweep) @ pitch(-dice.sometimes(0.3, 0, 50)), span, chord)


def tail(figure: Figure, root: Array, length: float, radius: float, *, heavy: bool = False) -> list[Array]:
    """Gives seven points along it. A heavy tail tapers from the body's own girth, and bends little."""
    dice, u = figure.dice, figure.dice.uniform
    rise = u(-25, 12) if heavy else dice.sometimes(0.7, -80, 75, dice.gauss(0, 5))
    curl = dice.sometimes(0.5, -4, 8) if heavy else dice.sometimes(0.6, -15, 18) or dice.sometimes(0.3, 20, 45)
    sway = 0 if figure.symmetric else dice.sometimes(0.6, -18, 18)
    path = curve(root, yaw(180) @ pitch(-rise), length, pitch(-curl) @ yaw(sway), 6)
    profiles = [(1, 0.75, 0.45, 0.12), (1, 0.9, 0.85, 0.7), (0.8, 1.9, 2.1, 0.4), (0.8, 0.6, 0.6, 1.4)]
    sizes = np.interp(range(7), [0, 2, 4, 6], profiles[0] if heavy else dice.choice(profiles))
    figure.tube(Label.TAIL, path, radius * sizes)
    return path
