"""What a figure holds, and what it stands on."""

import numpy as np

from figures.dice import Dice
from figures.figure import BOX, ROUND, Figure
from figures.space import ORIGIN, Array, X, Y, Z, pitch, roll, vec, yaw
from vocabulary import Label


def _pole(figure: Figure, dice: Dice, below: float, above: float) -> None:
    """A staff, a spear, an axe or a hammer."""
    u, radius = dice.uniform, dice.ratio(0.005, 0.02)
    figure.tube(Label.PROP, [-Y * below, Y * above], [radius, radius * u(0.8, 1.5)])
    if dice.maybe(0.55):
        size = vec(dice.ratio(0.008, 0.06), u(0.03, 0.1), dice.ratio(0.02, 0.12))
        figure.blob(
            Label.PROP, vec(0, above, size[2] * dice.sometimes(0.4, 0.3, 1)), size, yaw(dice.sometimes(0.4, 0, 180))
        )


def _sword(figure: Figure, dice: Dice) -> None:
    length, wide, thick = dice.uniform(0.15, 0.65), dice.ratio(0.01, 0.06), dice.ratio(0.004, 0.015)
    path = [-Y * 0.06, Y * 0.04, Y * 0.05, Y * length * 0.85, vec(0, length, dice.sometimes(0.3, -0.08, 0.08))]
    with figure.placed(ORIGIN, yaw(dice.choice([0, 90, 45]))):
        figure.tube(Label.PROP, path, [0.01, 0.01, thick, thick, 0.002], [0.01, 0.01, wide, wide, 0.002])
        figure.blob(Label.PROP, Y * 0.045, vec(0.012, 0.01, wide + dice.uniform(0, 0.05)))


def hold(figure: Figure, dice: Dice, grip: Array, forearm: Array, shoulder_height: float) -> None:
    """Puts something in a left hand. The forearm's frame has X towards the fingers and Z towards the thumb."""
    u = dice.uniform
    upright = pitch(dice.gauss(0, 6)) @ roll(dice.gauss(0, 6))
    gripped = forearm @ yaw(dice.sometimes(0.6, 0, 80)) @ pitch(90 + dice.sometimes(0.3, -90, 90))
    match dice.weighted({"staff": 3.0, "club": 1.5, "sword": 3, "shield": 2, "gun": 1.3, "bow": 0.7, "thing": 1}):
        case "staff":
            with figure.placed(grip, upright if dice.maybe(0.75) else gripped):
                _pole(figure, dice, max(0.1, (shoulder_height + grip[1]) * u(0.55, 1)), u(0.2, 0.65))
        case "club":
            with figure.placed(grip, gripped):
                _pole(figure, dice, u(0.03, 0.12), u(0.15, 0.45))
        case "sword":
            with figure.placed(grip, gripped if dice.maybe(0.8) else upright):
                _sword(figure, dice)
        case "shield":
            wide = u(0.08, 0.2)
            facing = yaw(u(0, 90)) if dice.maybe(0.6) else forearm @ pitch(-90)
            size = vec(wide, wide * u(1, 1.6), u(0.008, 0.03))
            figure.blob(
                Label.PROP, grip + facing @ Z * u(0.02, 0.05), size, facing, dice.choice([ROUND, ROUND, 3.5, BOX])
            )
        case "gun":
            length, deep = u(0.1, 0.45), u(0.015, 0.045)
            path = [vec(share * length, 0, 0.035) for share in (-u(0.1, 0.45), 0.4, 0.45, 1)]
            with figure.placed(grip, forearm):
                figure.tube(Label.PROP, path, [deep, deep, deep / 2, deep / 2], [deep / 2] * 4, across=Z, exponent=BOX)
        case "bow":
            half, bow = u(0.2, 0.42), u(0.06, 0.14)
            arc = [vec(0, half * t, -bow * t * t) for t in (-1, -0.5, 0, 0.5, 1)]
            with figure.placed(grip, upright @ yaw(u(0, 90)) if dice.maybe(0.5) else gripped):
                figure.tube(Label.PROP, arc, [0.006, 0.01, 0.013, 0.01, 0.006])
                figure.tube(Label.PROP, [arc[0], arc[-1]], [0.002, 0.002])
        case _:
            size = vec(u(0.025, 0.09), u(0.04, 0.1), u(0.03, 0.12))
            figure.blob(
                Label.PROP, grip + Y * size[1] * dice.choice([-1.1, 1]), size, exponent=dice.choice([ROUND, BOX])
            )


def stand_on_base(figure: Figure) -> None:
    """A disc, a slab, a stepped plinth or a rock, under all that is there."""
    dice, u = figure.dice, figure.dice.uniform
    low, high = figure.bounds()
    size = float((high - low).max())
    wide = size * u(0.15, 0.52)
    radii = vec(wide, 0, max(wide * dice.around(1, 0.1), (high[2] - low[2]) * u(0.3, 0.6)))
    top = vec(dice.gauss(0, 0.015), low[1] + u(0, 0.008), (low[2] + high[2]) / 2 * u(0, 1))
    exponent, across = dice.choice([ROUND, ROUND, BOX]), yaw(dice.sometimes(0.15, 0, 90)) @ X
    for _ in range(dice.weighted({1: 4.0, 2: 1})):
        tall = size * dice.sometimes(0.12, 0.1, 0.3, dice.ratio(0.008, 0.1))
        rim = np.array([0, 1, dice.sometimes(0.5, 0.95, 1.2, 1), 0])
        path = [top, top - Y * 1e-3, top - Y * tall, top - Y * (tall + 1e-3)]
        figure.tube(Label.BASE, path, rim * radii[0], rim * radii[2], across=across, exponent=exponent, closed=False)
        top, radii = top - Y * tall, radii * u(1.05, 1.3)
    for _ in range(dice.weighted({0: 6.0, 1: 1, 3: 1})):
        place = vec(u(-0.7, 0.7) * wide, low[1], u(-0.7, 0.7) * wide)
        figure.blob(Label.BASE, place, size * vec(u(0.03, 0.12), u(0.01, 0.05), u(0.03, 0.12)))
