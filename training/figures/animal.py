"""The trunk, neck, head, tail and legs that animals share. A trunk is 1 long, from the hips at the origin along +Z."""

from typing import NamedTuple

import numpy as np

from figures import headgear
from figures.appendages import tail
from figures.figure import Figure
from figures.limbs import flesh, pieces
from figures.space import ORIGIN, Array, X, Y, Z, between, curve, pitch, vec, yaw
from vocabulary import Label


class Build(NamedTuple):
    """Sizes are in trunk lengths, and thicknesses are radii."""

    girth: float  # Of the chest, from the back to the belly.
    width: float  # As a share of the girth.
    neck: float
    neck_rise: float  # Degrees above the line of the trunk.
    head: float
    snout: float  # In the head's radii.
    tail: float
    tail_radius: float  # As a share of the girth.
    leg: float  # From the hip to the floor.
    leg_radius: float

    def varied(self, figure: Figure, spread: float) -> "Build":
        return Build(*(figure.dice.around(size, spread) for size in self))


def trunk(figure: Figure, build: Build) -> None:
    dice, u, girth = figure.dice, figure.dice.uniform, build.girth
    plain = figure.exponent > 4 or dice.maybe(0.2)
    rump, waist = (1, 1) if plain else (u(0.72, 1.05), u(0.7, 1.12))
    depths = girth * np.array([rump * (1 if plain else 0.65), rump, waist, 1, 0.95, 1 if plain else 0.65])
    back = girth * (0.55 + (not plain) * np.array([-0.2, 0, u(-0.15, 0.15), u(-0.05, 0.2), u(0, 0.25), -0.1]))
    ahead = [-girth * 0.55, 0, 0.35, 0.7, 0.95, 1 + girth * 0.45]
    figure.tube(
        Label.TORSO, [vec(0, y, z) for y, z in zip(back - depths, ahead, strict=True)], depths * build.width, depths
    )
    figure.mark("animal", hips=ORIGIN, spine=vec(0, -0.05 * girth, 0.42), chest=vec(0, -0.05 * girth, 0.82))


def neck_and_head(figure: Figure, build: Build, slope: float = 0, *, eared: bool, horned: float = 0) -> None:
    """`slope` is how many degrees the trunk rises, which the head undoes. `horned` is the chance of horns."""
    dice, u = figure.dice, figure.dice.uniform
    turn = 0 if figure.symmetric else dice.sometimes(0.5, -35, 35)
    rise = dice.sometimes(0.06, -45, 0, min(build.neck_rise, 88 - slope))
    base = vec(0, -0.1 * build.girth, 1 + 0.15 * build.girth)
    path = curve(base, yaw(turn / 2) @ pitch(-rise), build.neck, pitch(u(-12, 14)), 3)
    thick, thin = build.girth * u(0.5, 0.85), min(build.head * u(0.6, 0.95), build.girth * 0.85)
    depths = np.array([thick, between(thick, thin, 0.55), between(thick, thin, 0.85), thin])
    figure.tube(Label.HEAD, path, depths * min(1, build.width * u(0.8, 1.1)), depths)
    if eared and dice.maybe(0.2):  # A mane.
        crest = [point + pitch(-rise) @ Y * depth * 0.6 for point, depth in zip(path, depths, strict=True)]
        figure.tube(Label.HAIR, crest, depths * dice.sometimes(0.3, 1, 1.5, 0.25), depths * u(0.7, 1.2))
    look = yaw(turn) @ pitch(slope + u(-8, 18) + dice.sometimes(0.7, 10, 40) * (build.neck > 0.45 and eared))
    radii = build.head * vec(u(0.75, 1.15), u(0.85, 1.1), u(0.95, 1.2))
    centre, nose = path[-1] + look @ vec(0, 0.15, 0.5) * build.head, vec(0, -u(0.15, 0.5), 0.8 + build.snout)
    figure.mark("animal", neck=base, head=path[-1], nose=centre + look @ (nose * radii))
    with figure.placed(centre, look * radii):
        figure.blob(Label.HEAD, ORIGIN, 1)
        muzzle, tip = u(0.45, 0.85), u(0.45, 0.9) if eared else u(0.1, 0.8)
        figure.tube(Label.HEAD, [vec(0, -0.2, 0.3), nose], [muzzle, muzzle * tip], [muzzle, muzzle * tip * u(0.7, 1)])
        if dice.maybe(0.2):  # An open jaw.
            figure.tube(Label.HEAD, [-Y * 0.5, nose * 0.9 - Y * u(0.4, 1)], [muzzle, muzzle * tip], [0.3, 0.12])
        if eared and dice.maybe(0.04):  # An elephant's trunk.
            figure.tube(Label.HEAD, curve(nose, pitch(50), u(2, 4), pitch(u(-15, 20))), np.linspace(0.4, 0.15, 5))
        if eared and dice.maybe(0.88):
            headgear.ears(figure, 1.9)
        if dice.maybe(horned):
            headgear.horns(figure, antlers=eared and build.head < 0.22 and dice.maybe(0.5))


def mark_tail(figure: Figure, path: list[Array]) -> None:
    figure.mark("animal", tailBase=path[0], tailMiddle=path[len(path) // 2], tailTip=path[-1])


def rump(figure: Figure, build: Build, slope: float = 0) -> None:
    heavy = build.tail_radius > 0.4
    root = vec(0, -0.25 if heavy else 0.1, -0.6) * build.girth
    if not heavy and figure.dice.maybe(0.1):
        mark_tail(figure, [root])
        return
    with figure.placed(root, pitch(slope * 0.8)):
        mark_tail(figure, tail(figure, ORIGIN, build.tail, build.girth * min(build.tail_radius, 0.85), heavy=heavy))


def spines(figure: Figure, build: Build) -> None:
    tall = figure.dice.uniform(0.3, 1) * build.girth
    for ahead in np.linspace(0, 1, 5):
        root = vec(0, build.girth * 0.45, ahead)
        figure.tube(Label.TORSO, [root, root + vec(0, tall, -0.3 * tall)], [0.03, 0.005], [0.1, 0.01])


def leg(figure: Figure, label: Label, joints: list[Array], radii: list[float], *, jointed: bool = False) -> None:
    """Four joints, the last of which is in the paw."""
    dice, u = figure.dice, figure.dice.uniform
    if jointed:
        pieces(figure, label, joints, radii)
    else:
        flesh(figure, label, joints, radii, depth=u(1, 1.3))
    if figure.exponent < 4 and dice.maybe(0.75):  # The haunch.
        tall = min(float(np.linalg.norm(joints[1] - joints[0])) * 0.8, radii[0] * 2.2)
        figure.blob(label, between(joints[0], joints[1], 0.3), vec(radii[0] * 0.9, tall, radii[0] * u(1.1, 1.6)))
    if dice.maybe(0.8):
        size = radii[3] * vec(u(1, 1.4), u(0.7, 1), u(1.1, 2.2))
        figure.blob(label, joints[3] + Z * (size[2] - radii[3]) * 0.8, size)


def leg_joints(
    figure: Figure, top: Array, floor: float, zigzag: float, *, hind: bool, sprawl: float = 0
) -> list[Array]:
    """A left leg. A knee points ahead and a hock behind; an elbow points behind. One that sprawls goes out first."""
    u, tall = figure.dice.uniform, top[1] - floor
    if hind:
        bends = [(u(0.3, 0.42), 0.15), (u(0.62, 0.74), -0.17), (1, -0.08)]
    else:
        bends = [(u(0.3, 0.44), -0.12), (u(0.68, 0.86), -0.05), (1, 0)]
    outward = [sprawl * 0.75, sprawl * 0.9, sprawl]
    return [top] + [
        top + tall * (X * out - Y * down * (1 - min(0.8, sprawl) * (1 - down)) + Z * ahead * zigzag)
        for (down, ahead), out in zip(bends, outward, strict=True)
    ]
