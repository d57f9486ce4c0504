"""Flesh on a chain of joints, and a humanoid's arms and legs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from figures.dice import Dice
from figures.figure import BOX, Figure
from figures.physique import Physique
from figures.props import hold
from figures.space import ORIGIN, Array, X, Y, Z, between, pitch, roll, vec, yaw
from vocabulary import Label


def flesh(
    figure: Figure,
    label: Label,
    joints: Sequence[Array],
    radii: Sequence[float],
    *,
    across: Array = X,
    muscle: float = 0,
    depth: float = 1,
    behind: Array = ORIGIN,
) -> None:
    """One skin. Each bone's muscle swells near its upper end, towards `behind` if that is given, as a calf does."""
    path, sizes = [joints[0]], [radii[0]]
    for (start, end), (first, last) in zip(pairwise(joints), pairwise(radii), strict=True):
        swell = muscle * first * (0.5 if len(path) == 1 else 1.5)
        path += [between(start, end, 0.33) + behind * swell * (-0.5 if len(path) == 1 else 1), end]
        sizes += [between(first, last, 0.33) + swell, last]
    figure.tube(label, path, sizes, np.array(sizes) * depth, across=across)


def pieces(figure: Figure, label: Label, joints: Sequence[Array], radii: Sequence[float], across: Array = X) -> None:
    """A piece for each bone, with a ball, a strut or a gap between them."""
    dice = figure.dice
    gap, ball = dice.uniform(0.03, 0.2), dice.sometimes(0.7, 0.5, 1.3)
    for (start, end), (first, last) in zip(pairwise(joints), pairwise(radii), strict=True):
        sizes = np.array([dice.around(first, 0.25), dice.around(last, 0.25)])
        path = [between(start, end, gap), between(start, end, 1 - gap)]
        figure.tube(label, path, sizes, sizes * dice.around(1, 0.2), across=across)
        if ball:
            figure.blob(label, start, first * ball)


def _arm_pose(pose: Dice, kind: str) -> tuple[float, float, float, float]:
    """Degrees below level, ahead, of twist about the upper arm, and of bend at the elbow."""
    u = pose.uniform
    match kind:
        case "level":
            return pose.gauss(1, 3), pose.gauss(-1, 3), 0, pose.sometimes(0.4, 0, 12)
        case "sloping":
            return u(15, 65), pose.gauss(0, 6), u(-20, 20), pose.sometimes(0.65, 0, 35)
        case "hanging":
            return u(62, 88), pose.gauss(0, 7), u(-10, 40), pose.sometimes(0.7, 0, 35)
        case "bent":
            return u(25, 80), u(-20, 25), u(-20, 40), u(10, 100)
        case "guard":
            return u(45, 80), u(10, 55), u(-20, 40), u(75, 135)
        case "akimbo":
            return u(35, 55), u(-20, 0), u(60, 90), u(70, 105)
        case _:
            return u(-65, 80), u(-30, 90), u(-90, 50), pose.sometimes(0.7, 0, 110)


def _hand(figure: Figure, length: float, wrist: float, lifelike: bool) -> Array:
    """Makes a hand along X from the origin, with its thumb ahead, and gives its tip."""
    dice = figure.dice
    kind = dice.weighted({"flat": 6.0 if lifelike else 2.5, "fist": 1 if lifelike else 2, "fingers": 1.5, "stump": 0.8})
    if kind == "stump":
        figure.tube(Label.ARM, [ORIGIN, X * length * 0.55], [wrist, wrist * dice.uniform(0.7, 1.05)], across=Z)
        return X * length * 0.6
    if kind == "fist":
        radius = max(length * 0.33, wrist * dice.uniform(1, 1.4))
        figure.blob(Label.ARM, X * radius * 0.85, radius * vec(1.1, dice.uniform(0.7, 1), 1))
        return X * radius * 1.9
    wide, thick = max(length * dice.uniform(0.2, 0.3), wrist), max(length * 0.09, wrist * dice.uniform(0.5, 0.8))
    knuckle = X * length * 0.5
    tip = knuckle + roll(-dice.sometimes(0.5, 0, 55)) @ X * length * 0.5
    if kind == "flat":
        figure.tube(Label.ARM, [ORIGIN, knuckle, tip], [wrist, wide, wide * 0.7], [wrist, thick, thick * 0.6], across=Z)
    else:
        figure.tube(Label.ARM, [ORIGIN, knuckle], [wrist, wide], [wrist, thick], across=Z)
        for fan in Z * wide * np.array([[-0.7], [0], [0.7]]):
            figure.tube(Label.ARM, [knuckle + fan, tip + 1.9 * fan], [thick * 0.7, thick * 0.4], across=Z)
    thumb = vec(length * 0.5, -dice.uniform(0, 0.25) * length, wide + length * dice.uniform(0.05, 0.3))
    figure.tube(Label.ARM, [X * length * 0.1, thumb], [thick, thick * 0.5], across=Y)
    return tip


def arms(figure: Figure, physique: Physique) -> None:
    """The origin is at the base of the neck."""
    dice, u, radii = figure.dice, figure.dice.uniform, physique.arm_radii
    chances = {"level": 5.0, "sloping": 5, "hanging": 3.5, "bent": 1, "guard": 0.5, "akimbo": 0.3, "free": 0.7}
    if not figure.symmetric:
        chances = {"level": 1, "sloping": 3, "hanging": 3, "bent": 4, "guard": 1.2, "akimbo": 0.4, "free": 2.5}
    kind, armed = dice.weighted(chances), dice.maybe(0.3)
    holders = dice.weighted({("right",): 3.0, ("left",): 1, ("left", "right"): 2}) if armed else ()
    drop = radii[0] * u(0.8, 1.4) + dice.sometimes(physique.licence, 0, 0.2) * physique.trunk
    for side in figure.sides():
        own_kind = figure.pose.weighted(chances) if not figure.symmetric and figure.pose.maybe(0.35) else kind
        down, ahead, twist, bend = _arm_pose(figure.pose, own_kind)
        # An arm may lie against the trunk, but does not pass into it.
        bulge = max(physique.widths[:3]) - physique.shoulder
        down = min(down, 90 - float(np.degrees(np.arctan2(bulge + 0.5 * radii[1], 0.6 * physique.trunk))))
        beside = physique.jointed or figure.exponent == BOX
        shoulder = vec(physique.shoulder + beside * radii[0] * u(0.2, 0.9) * (down > 40), -drop, u(-0.012, 0.004))
        upper = roll(-down) @ yaw(-ahead) @ pitch(twist)
        lower = upper @ yaw(-bend)
        elbow = shoulder + upper @ X * physique.arm * physique.upper_arm_share
        wrist = elbow + lower @ X * physique.arm * (1 - physique.upper_arm_share)
        collar = vec(0.22 * shoulder[0], -0.7 * drop, 0.005)
        if physique.jointed:
            pieces(figure, Label.ARM, [shoulder, elbow, wrist], radii, upper @ Y)
        else:
            figure.tube(Label.TORSO, [vec(0, -0.5 * drop, -0.01), shoulder], [radii[0], radii[0] * 0.9], across=Z)
            flesh(figure, Label.ARM, [shoulder, elbow, wrist], radii, across=upper @ Y, muscle=physique.muscle)
        if dice.maybe(0.75) and not beside:
            figure.blob(Label.ARM, shoulder + upper @ X * radii[0] * 0.3, radii[0] * u(0.95, 1.2))
        if dice.maybe(0.15):  # A shoulder pad.
            pad = radii[0] * u(1.3, 2.2) * vec(u(1, 1.4), u(0.6, 1), 1)
            figure.blob(Label.ARM, shoulder + vec(u(0, 0.8), u(0.2, 0.8), 0) * radii[0], pad, roll(-down * u(0, 0.6)))
        if dice.maybe(0.25):  # A sleeve, a cuff or a gauntlet.
            start, end = dice.choice([(shoulder, elbow), (elbow, wrist), (elbow, wrist)])
            path = [between(start, end, u(0, 0.5)), between(start, end, u(0.65, 1.05))]
            figure.tube(Label.ARM, path, [radii[1] * u(1, 1.6), radii[1] * u(1.1, 2.1)], across=upper @ Y)
        palm = lower @ roll(figure.pose.gauss(0, 8)) @ pitch(dice.sometimes(0.3, -90, 30))
        with figure.placed(wrist, palm):
            tip = wrist + palm @ _hand(figure, physique.hand, radii[2], physique.lifelike)
        # Riggers set a stylised shoulder well inside the trunk, and keep the elbow about halfway down the arm.
        inset = X * physique.shoulder * (0.04 if physique.lifelike or physique.jointed else 0.17)
        elbow = elbow - upper @ inset / 2
        figure.mark(
            f"humanoid.{side}", collar=collar, shoulder=shoulder - inset, elbow=elbow, wrist=wrist, fingertip=tip
        )
        if side in holders:
            hold(
                figure, Dice(f"{dice.random()}{side}"), between(wrist, tip, 0.45), lower, physique.hip + physique.trunk
            )


def _foot(figure: Figure, physique: Physique) -> Array:
    """Makes a foot under an ankle at the origin, and gives its ball."""
    dice, u = figure.dice, figure.dice.uniform
    ankle, length, radius = physique.ankle, physique.foot, physique.leg_radii[2]
    if not physique.lifelike and dice.maybe(0.16):  # A stump, a hoof or a point.
        figure.tube(Label.LEG, [ORIGIN, -Y * ankle], [radius, radius * u(0.4, 1.3)])
        return vec(0, -0.7 * ankle, 0.6 * radius)
    if not physique.lifelike and dice.maybe(0.25):
        size = vec(max(radius * u(1, 1.4), 0.03), ankle * u(0.55, 0.9), max(length * u(0.3, 0.55), radius * 1.2))
        centre = vec(0, size[1] - ankle, (size[2] - radius) * u(0.4, 1))
        figure.blob(Label.LEG, centre, size)
        return vec(0, -0.7 * ankle, centre[2] + 0.4 * size[2])
    wide, heel = max(length * u(0.16, 0.23), radius * u(0.9, 1.15)), max(radius * 0.85, length * 0.17)
    reach, toe = max(length * 0.75, radius * 1.5), ankle * u(0.2, 0.4 + physique.toon * 0.4)
    raised = dice.sometimes(0.15, 0.01, 0.035)  # By a high heel.
    path = [vec(0, -0.5 * ankle, -heel), vec(0, -0.35 * ankle, 0.2 * reach)]
    path += [vec(0, toe - ankle - raised, share * (reach - raised)) for share in (0.68, 0.97)]
    figure.tube(Label.LEG, path, wide * np.array([0.75, 0.9, 1, 0.7]), [0.5 * ankle, 0.65 * ankle, toe, 0.8 * toe])
    return path[2]


def legs(figure: Figure, physique: Physique) -> None:
    """The origin is between the hip joints."""
    dice, pose, radii = figure.dice, figure.pose, physique.leg_radii
    u = dice.uniform
    stride = 0 if figure.symmetric else dice.sometimes(0.65, -32, 32)
    crouch = dice.sometimes(0.04 + 0.4 * physique.licence, 8, 38) or dice.sometimes(0.01, 60, 90)
    hocked = dice.sometimes(physique.licence * 0.25, 10, 35)  # Degrees that a bird-like lower leg doubles back by.
    splay = dice.sometimes(0.2, 4, 18, u(-1.5, 5))
    for side in figure.sides():
        step = stride if side == "left" else -stride
        ahead = crouch + u(-3, 4) + step * (1 if step > 0 else pose.uniform(0.2, 0.9))
        bend = min(95, crouch * u(1.5, 2.1)) + u(0, 10) + abs(step) * pose.uniform(0, 1.5)
        turned_out = yaw(dice.sometimes(0.5, 0, 20))
        upper = roll(splay) @ turned_out @ pitch(-ahead)
        length, thigh = physique.hip - physique.ankle, dice.around(0.495, 0.04)
        hip = X * physique.stance
        knee = hip - upper @ Y * length * thigh
        ankle = knee - upper @ pitch(bend) @ Y * length * (1 - thigh)
        joints, sizes = [hip, knee, ankle], list(radii)
        if hocked:
            knee = hip + pitch(-hocked) @ (knee - hip) * 0.85
            hock = ankle + pitch(-hocked) @ Y * length * 0.3
            joints, sizes = [hip, knee, hock, ankle], [*radii, radii[2]]
        if physique.jointed:
            pieces(figure, Label.LEG, joints, sizes)
        else:
            flesh(figure, Label.LEG, joints, sizes, muscle=physique.muscle, depth=u(1, 1.15), behind=-Z)
        if dice.maybe(0.25) and not hocked:  # A boot, or the leg of wide trousers.
            top, girth = between(ankle, knee, u(0.3, 1.05)), max(radii[1:])
            figure.tube(Label.LEG, [top, ankle], [girth * u(1.05, 1.5), girth * u(0.8, 1.5)])
        if dice.maybe(0.15):  # Shorts.
            figure.tube(Label.LEG, [hip, between(hip, knee, u(0.4, 1))], [radii[0] * 1.1, radii[0] * u(0.95, 1.35)])
        if dice.maybe(0.08):
            figure.blob(Label.LEG, knee + Z * radii[1] * 0.6, radii[1] * u(0.7, 1.1))
        sole = turned_out @ pitch((bend - ahead) * pose.uniform(0.3, 1) if step else 0)
        with figure.placed(ankle, sole):
            toes = ankle + sole @ _foot(figure, physique)
        figure.mark(f"humanoid.{side}", hip=hip, knee=knee, ankle=ankle, toes=toes)
