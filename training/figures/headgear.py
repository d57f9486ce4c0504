"""Ears, horns, hair and hats. All are made in the space of a skull whose radii are 1, about the origin."""

import numpy as np

from figures.figure import ROUND, Figure
from figures.space import ORIGIN, Array, Y, Z, curve, pitch, roll, vec, yaw
from vocabulary import Label


def _outward(rise: float, back: float) -> Array:
    """A frame whose Z points to the left, and then so many degrees up and back."""
    return roll(rise) @ yaw(90 + back)


def ears(figure: Figure, longest: float) -> None:
    dice, u = figure.dice, figure.dice.uniform
    for _ in figure.sides():
        rise, length = dice.sometimes(0.6, 40, 80, u(0, 40)), dice.ratio(0.4, longest)
        frame, wide = _outward(rise, u(-5, 35)), u(0.18, 0.5)
        if dice.maybe(0.2):
            figure.blob(Label.HAIR, frame @ Z * 1.2, vec(1, u(1, 1.4), 0.3) * u(0.3, 0.8))
            continue
        path = curve(frame @ Z * 0.8, frame, length + 0.2, pitch(dice.sometimes(0.3, 15, 55)), 2)
        widths = wide * np.array([u(0.6, 1.2), u(0.6, 1.1), u(0.05, 0.5)])
        figure.tube(Label.HAIR, path, widths * u(0.3, 0.8), widths, across=Z)


def horns(figure: Figure, antlers: bool) -> None:
    dice, u = figure.dice, figure.dice.uniform
    for _ in figure.sides():
        frame = _outward(u(35, 75) if antlers else u(5, 85), u(-25, 55))
        length, radius = (u(2.5, 6), u(0.1, 0.2)) if antlers else (dice.ratio(0.6, 3), u(0.12, 0.33))
        bend = pitch(u(-15, 0)) @ yaw(u(-10, 10)) if antlers else pitch(u(-35, 25)) @ yaw(u(-25, 25))
        path = curve(frame @ Z * 0.8, frame, length, bend)
        figure.tube(Label.HAIR, path, radius * np.linspace(1, 0.25, 5), across=Z)
        for fork in path[1:4] if antlers else ():
            tine = vec(u(-0.5, 0.6), u(0.3, 1), u(-0.4, 1)) * length * 0.35
            figure.tube(Label.HAIR, [fork, fork + tine], [radius * 0.8, radius * 0.3])


def _tresses(figure: Figure, root: Array, frame: Array, length: float) -> None:
    """A bunch that leaves the head along the frame's Z, and may fall under its weight."""
    u, path = figure.dice.uniform, [root]
    way, fall = frame @ Z, figure.dice.sometimes(0.7, 0.3, 2.5)
    for _ in range(4):
        path.append(path[-1] + way / np.linalg.norm(way) * length / 4)
        way = way - Y * fall
    profile = [u(0.5, 1), 1, 1, u(0.7, 1), u(0.1, 1)]
    figure.tube(Label.HAIR, path, figure.dice.ratio(0.12, 0.5) * np.array(profile), across=frame[:, 0], exponent=ROUND)


def hair(figure: Figure, room: float) -> None:
    """`room` is the figure's height, in the skull's radii."""
    dice, u = figure.dice, figure.dice.uniform
    if dice.maybe(0.55):
        figure.blob(Label.HAIR, vec(0, u(0.15, 0.4), -u(0.1, 0.25)), vec(1, u(0.7, 0.9), 1) * u(1, 1.25))
    if dice.maybe(0.3):
        length = u(0.8, 1.6) if dice.maybe(0.5) else room * u(0.15, 0.5)
        path = [vec(0, 0.3, -0.3), vec(0, -0.6, -u(0.4, 0.7)), vec(0, -max(0.8, length), -u(0.6, 1.5))]
        figure.tube(Label.HAIR, path, [1.05, u(0.9, 1.3), u(0.5, 1.6)], [0.85, u(0.4, 0.8), u(0.1, 0.4)])
    if dice.maybe(0.27):
        for _ in figure.sides():
            frame = _outward(u(-25, 45), u(-5, 40))
            _tresses(figure, frame @ Z * u(0.3, 0.9), frame, 0.6 + room * u(0.08, 0.42))
    if dice.maybe(0.18):
        frame = yaw(180) @ pitch(-u(-20, 60))
        _tresses(figure, frame @ Z * 0.8, frame, 0.4 + room * u(0.05, 0.4))
    if dice.maybe(0.1):
        figure.blob(Label.HAIR, pitch(-u(0, 100)) @ Y * 1.15, u(0.3, 0.6))
    for _ in range(dice.weighted({0: 10.0, 1: 1, 6: 1})):
        way = roll(u(-70, 70)) @ pitch(u(-90, 30)) @ Y
        figure.tube(Label.HAIR, [way * 0.8, way * u(1.3, 2.1)], [u(0.08, 0.4), 0.03])
    if dice.maybe(0.08):  # A beard.
        figure.tube(
            Label.HAIR, [vec(0, -0.5, 0.55), vec(0, -u(1.1, 2.2), u(0.7, 1.2))], [0.65, u(0.1, 0.5)], [0.45, 0.15]
        )


def hat(figure: Figure) -> None:
    dice, u = figure.dice, figure.dice.uniform
    tilt = pitch(dice.gauss(-5, 8))
    with figure.placed(tilt @ Y * u(0.3, 0.7), tilt):
        match dice.weighted({"brimmed": 3.0, "pointed": 2, "cap": 1.5, "helmet": 2.5, "tall": 1}):
            case "brimmed":
                figure.blob(Label.HAIR, ORIGIN, vec(1, 0.05, 1) * u(1.3, 2.5), exponent=ROUND)
                figure.tube(Label.HAIR, [ORIGIN, Y * u(0.4, 1.5)], [1, u(0.7, 1.1)])
            case "pointed":
                figure.blob(Label.HAIR, ORIGIN, vec(1, 0.05, 1) * u(1.1, 2.7), exponent=ROUND)
                path = curve(ORIGIN, pitch(-90), u(1.2, 3), pitch(-u(0, 30)), 3)
                figure.tube(Label.HAIR, path, [1.1, 0.65, 0.33, 0.05], exponent=ROUND)
            case "cap":
                figure.blob(Label.HAIR, Y * 0.1, vec(1.05, 0.6, 1.05))
                figure.blob(Label.HAIR, Z * 0.9, vec(0.75, 0.06, u(0.5, 0.9)))
            case "helmet":
                figure.blob(Label.HAIR, vec(0, -0.3, -0.1), vec(1, 0.95, 1) * u(1.08, 1.35))
                figure.blob(Label.HAIR, vec(0, 0.7, -0.2), vec(0.12, u(0.1, 0.8), u(0.3, 1.1)))
            case _:
                figure.tube(Label.HAIR, [ORIGIN, Y * u(0.5, 1.6)], [u(0.6, 1.05), u(0.6, 1.3)])
