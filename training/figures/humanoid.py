"""People, and all else that stands on two legs and has two arms."""

import numpy as np

from figures import clothes, headgear
from figures.appendages import tail, wing
from figures.figure import BOX, ROUND, Figure
from figures.limbs import arms, legs
from figures.physique import Physique
from figures.space import ORIGIN, Array, X, Y, Z, between, pitch, roll, vec, yaw
from vocabulary import Body, Label


def _trunk(figure: Figure, physique: Physique, lean: Array) -> Array:
    """Builds it up from between the hip joints, at the origin, and gives the base of the neck."""
    dice, u, length = figure.dice, figure.dice.uniform, physique.trunk
    widths, depths = physique.widths, physique.depths
    curved = u(0.6, 1.5) if physique.lifelike else dice.sometimes(0.65, 0, 1.5)
    belly = dice.sometimes(0.2 + physique.licence, 0, 0.3) * depths[1]
    boxy = figure.exponent > 4
    # Each level: its height, how far ahead it is, and its radii. The buttocks and the upper back lie behind.
    levels = [
        (-physique.crotch * 0.75, -0.006 * curved, widths[0] * (1 if boxy else 0.6), depths[0] * (1 if boxy else 0.6)),
        (0.0, -0.012 * curved, widths[0], depths[0]),
        (length * u(0.28, 0.42), 0.006 * curved + belly, widths[1], depths[1]),
        (length * u(0.62, 0.72), 0.006 * curved, widths[2], depths[2]),
        (length * 0.87, -0.008 * curved, widths[3], depths[3]),
        (length * 0.98, -0.012 * curved, widths[3] * (1 if boxy else u(0.4, 0.8)), depths[3] * (1 if boxy else 0.7)),
    ]

    def at(height: float, ahead: float = 0) -> Array:
        point = vec(0, height, ahead)
        return between(point, lean @ point, min(1, max(0, height / length + 0.3)))

    path = [at(height, ahead) for height, ahead, _, _ in levels]
    wide, deep = np.array(levels)[:, 2:].T
    exponent = max(figure.exponent, dice.choice([ROUND, 2.5]))
    if physique.jointed and dice.maybe(0.7):
        figure.tube(Label.TORSO, [path[1], path[3]], [widths[1] * u(0.3, 0.8)] * 2)
        figure.blob(Label.TORSO, path[1], vec(widths[0], physique.crotch, depths[0]))
        figure.tube(Label.TORSO, [at(length * u(0.35, 0.55)), *path[3:]], wide[2:], deep[2:], exponent=exponent)
    else:
        figure.tube(Label.TORSO, path, wide, deep, across=between(X, lean @ X, 0.6), exponent=exponent)
    if physique.busty:
        for _ in figure.sides():
            figure.blob(Label.TORSO, at(length * 0.66, depths[2] * 0.8) + X * widths[2] * 0.45, u(0.022, 0.042))
    neck = at(length, -0.01 * curved)
    figure.mark("humanoid", hips=at(length * 0.08), spine=at(length * 0.27), chest=at(length * 0.52), neck=neck)
    return neck


def _head(figure: Figure, physique: Physique) -> None:
    """The origin is at the base of the neck."""
    dice, u, toon = figure.dice, figure.dice.uniform, physique.toon
    half = physique.head / 2
    chubby = min(1, 2 * toon + (not physique.lifelike) * u(0, 0.6))
    radii = half * vec(dice.around(between(0.7, 1, chubby), physique.licence * 0.6), 1, dice.around(0.9, 0.1))
    # A lifelike head turns on a joint behind its jaw, and a cartoon's on one at its very bottom.
    within = half * between(0.33, 0.1, chubby)
    jutting = dice.sometimes(physique.licence, 0.01, 0.08)
    joint = vec(0, max(physique.neck + within, 0.01), u(0, 0.015) * (1 - toon) + jutting)
    girth = min(dice.around(0.032, physique.licence + 0.05) * (1 + toon * u(0, 1)), radii[0] * 0.85)
    if not physique.lifelike and dice.maybe(0.18):
        girth = min(radii[0], physique.widths[3]) * u(0.8, 1)
    if not physique.jointed or dice.maybe(0.8):
        figure.tube(Label.HEAD, [-Y * 0.01, joint + Y * within], [girth * 1.1, girth])
    look = pitch(dice.gauss(0, 4)) if figure.symmetric else yaw(dice.sometimes(0.6, -45, 45)) @ pitch(dice.gauss(0, 9))
    centre = joint + look @ vec(0, physique.neck + half - joint[1], radii[2] * u(0, 0.3) * (1 - 0.6 * chubby))
    figure.mark("humanoid", head=joint, crown=centre + look @ Y * half)
    with figure.placed(centre, look * radii):
        if dice.maybe(1 - 0.65 * chubby):
            figure.blob(Label.HEAD, vec(0, 0.22, -0.03), vec(1, 0.78, 1))
            figure.blob(Label.HEAD, vec(0, -0.35, u(0.2, 0.35)), vec(u(0.7, 1), 0.65, 0.68))
        else:
            figure.blob(Label.HEAD, ORIGIN, 1, exponent=dice.choice([figure.exponent] * 4 + [ROUND, 3.5, BOX]))
        if dice.maybe(0.6):
            figure.blob(Label.HEAD, vec(0, -0.15, 0.98), dice.ratio(0.1, 0.25))
        if dice.maybe(physique.licence):  # A snout, a beak or a visor.
            path = [vec(0, -0.25, 0.4), vec(0, -u(0.1, 0.6), u(1.1, 2.1))]
            figure.tube(Label.HEAD, path, [u(0.4, 0.9), u(0.15, 0.6)], [u(0.4, 0.6), u(0.1, 0.4)])
        if dice.maybe(0.3):
            for _ in figure.sides():
                figure.blob(Label.HEAD, vec(1, -0.1, -0.1), vec(u(0.1, 0.3), 0.25, 0.15))
        if dice.maybe(0.04 + physique.licence):
            headgear.ears(figure, 2.6 - 1.2 * toon)
        if dice.maybe(0.08):
            headgear.horns(figure, antlers=toon < 0.3 and dice.maybe(0.15))
        if dice.maybe(0.62):
            headgear.hair(figure, 1 / half)
        if dice.maybe(0.24):
            headgear.hat(figure)


def _wings(figure: Figure, physique: Physique) -> None:
    """The origin is at the base of the neck."""
    u = figure.dice.uniform
    root = vec(u(0.01, 0.05), -physique.trunk * u(0.05, 0.35), -physique.depths[2] * u(0.8, 1.15))
    span = u(0.2, 0.85)
    for rise, size in [(u(-15, 50), 1.0), (u(-55, -20), 0.7)][: 1 + figure.dice.maybe(0.15)]:
        for _ in figure.sides():
            frame = yaw(u(3, 50)) @ roll(rise) @ pitch(-u(65, 95))
            wing(figure, root, frame, span * size, min(0.6, span * size * u(0.25, 0.8)))


def humanoid(figure: Figure) -> None:
    figure.body = Body.HUMANOID
    dice = figure.dice
    physique = Physique(dice)
    lean = pitch(dice.sometimes(0.04 + physique.licence * 0.5, 8, 35, dice.gauss(0, 3)))
    if not figure.symmetric and dice.maybe(0.5):
        lean = lean @ yaw(dice.gauss(0, 12)) @ roll(dice.gauss(0, 4))
    neck = _trunk(figure, physique, lean)
    legs(figure, physique)
    # The head and the arms undo most of a stoop, since one looks ahead and the others hang.
    level = pitch(-0.7 * float(np.degrees(np.arcsin(lean[2, 1]))))
    with figure.placed(neck, lean @ level):
        _head(figure, physique)
        arms(figure, physique)
        if dice.maybe(0.16):
            clothes.cape(figure, physique)
    with figure.placed(neck, lean):
        clothes.baggage(figure, physique)
        if dice.maybe(0.13):
            _wings(figure, physique)
    if dice.maybe(0.25):
        clothes.skirt(figure, physique)
    if dice.maybe(0.04 + physique.licence * 0.5):
        heavy = dice.maybe(0.3)
        radius = physique.depths[0] * 0.7 if heavy else dice.ratio(0.01, 0.035)
        tail(figure, -Z * physique.depths[0] * 0.8, dice.uniform(0.1, 0.55), radius, heavy=heavy)
