"""Animals on four legs, some with wings."""

from figures import animal
from figures.animal import Build
from figures.appendages import spread_wings
from figures.figure import Figure
from figures.space import ORIGIN, Array, between, pitch, vec
from vocabulary import Body, Label

# girth, width, neck, neck's rise, head, snout, tail, tail's radius, leg, leg's radius
_BUILDS = {
    "dog": Build(0.27, 0.8, 0.35, 35, 0.19, 0.9, 0.7, 0.2, 0.95, 0.06),
    "cat": Build(0.22, 0.85, 0.25, 25, 0.19, 0.3, 0.95, 0.18, 0.8, 0.06),
    "horse": Build(0.3, 0.82, 0.65, 48, 0.15, 1.7, 0.7, 0.18, 1.15, 0.05),
    "deer": Build(0.26, 0.75, 0.55, 55, 0.14, 1.1, 0.2, 0.2, 1.2, 0.036),
    "giraffe": Build(0.32, 0.8, 1.15, 65, 0.15, 1.0, 0.35, 0.12, 1.35, 0.055),
    "cow": Build(0.35, 0.85, 0.3, 15, 0.19, 1.0, 0.55, 0.08, 0.85, 0.065),
    "pig": Build(0.42, 0.95, 0.2, 8, 0.3, 0.6, 0.2, 0.08, 0.7, 0.085),
    "bear": Build(0.42, 0.9, 0.3, 12, 0.25, 0.6, 0.12, 0.15, 0.95, 0.135),
    "toy": Build(0.45, 1, 0.3, 45, 0.52, 0.3, 0.6, 0.2, 0.85, 0.13),
    "rodent": Build(0.33, 0.95, 0.18, 15, 0.23, 0.8, 1.1, 0.12, 0.5, 0.05),
    "frog": Build(0.36, 1.25, 0.12, 10, 0.33, 0.3, 0.03, 0.1, 0.45, 0.06),
    "lizard": Build(0.17, 1.25, 0.25, 10, 0.15, 1.2, 1.5, 0.7, 0.3, 0.045),
    "turtle": Build(0.38, 1.45, 0.55, 15, 0.17, 0.4, 0.3, 0.15, 0.52, 0.1),
    "dinosaur": Build(0.4, 0.85, 0.8, 28, 0.18, 0.9, 1.7, 0.65, 0.95, 0.115),
    "dragon": Build(0.27, 0.95, 0.7, 35, 0.18, 1.3, 1.8, 0.6, 0.8, 0.07),
}
_COMMON = {
    "dog": 3.0,
    "cat": 2,
    "horse": 2,
    "deer": 1.6,
    "cow": 1.5,
    "toy": 2.5,
    "dragon": 2.5,
    "frog": 0.7,
    "turtle": 0.5,
}
_HORNED = {"deer": 0.75, "cow": 0.7, "dragon": 0.7, "dinosaur": 0.3}
_SCALY = ("frog", "lizard", "turtle", "dinosaur", "dragon")
_SITTERS = ("dog", "cat", "toy", "rodent", "bear")
_SITTING_SLOPE = 35  # Degrees.
_SPRAWLING = ("frog", "lizard", "turtle")


def _stepped(joints: list[Array], swing: float, fold: float) -> list[Array]:
    """Swings a leg about its top, and folds it at its third joint, by so many degrees."""
    folded = [*joints[:3], joints[2] + pitch(fold) @ (joints[3] - joints[2])]
    return [joints[0] + pitch(swing) @ (joint - joints[0]) for joint in folded]


def _legs(figure: Figure, build: Build, kind: str, slope: float) -> None:
    dice, pose, u = figure.dice, figure.pose, figure.dice.uniform
    sprawl = u(0.6, 1.4) if kind in _SPRAWLING else dice.sometimes(0.25, 0, 0.2)
    zigzag = dice.sometimes(0.8, 0.5, 1.4) * (0.3 if figure.exponent > 4 else 1) * (2 if kind == "frog" else 1)
    floor, jointed = -max(build.leg, build.girth * 1.65), dice.maybe(0.06)
    sitting = slope >= _SITTING_SLOPE
    if sitting:
        floor = -build.girth * u(0.9, 1.2)
    stride = 0 if sitting or figure.symmetric else dice.sometimes(0.8, 8, 30)
    thin = build.leg_radius
    thick = thin * u(1, 1.3) if dice.maybe(0.25) else max(thin * 1.3, build.girth * u(0.33, 0.48))
    out = max(build.girth * build.width * u(0.5, 0.75), thin * 1.1)
    for side in figure.sides():
        for hind in (False, True):
            top = vec(out, -build.girth * 0.25, 0.02) if hind else pitch(-slope) @ vec(out, -build.girth * 0.5, 0.97)
            joints = animal.leg_joints(figure, top, floor + thin, zigzag, hind=hind, sprawl=sprawl)
            if kind == "frog" and hind:
                joints[1:3] = top + vec(0.45, 0, 0.4), vec(out + 0.2, floor + thin, -0.1)
            elif sitting and hind:
                joints[1:] = top + vec(0.08, 0.05, 0.38), vec(out, floor + thin, 0), vec(out + 0.05, floor + thin, 0.35)
            swing = dice.gauss(0, 4) + stride * pose.uniform(-1, 1)
            joints = _stepped(joints, swing, stride * pose.sometimes(0.35, 0, 3) * (-0.5 if hind else 1))
            upper = thick * (1.15 if hind else 0.95)
            radii = [upper, between(upper, thin, 0.55), thin, thin * u(0.8, 1.1)]
            animal.leg(figure, Label.LEG if hind else Label.ARM, joints, radii, jointed=jointed)
            names = ("hip", "knee", "hock", "hindPaw") if hind else ("shoulder", "elbow", "wrist", "frontPaw")
            figure.mark(f"animal.{side}", **dict(zip(names, joints, strict=True)))


def quadruped(figure: Figure) -> None:
    figure.body = Body.QUADRUPED
    dice, u = figure.dice, figure.dice.uniform
    kind = dice.weighted({name: _COMMON.get(name, 1) for name in _BUILDS})
    build = _BUILDS[kind].varied(figure, u(0.08, 0.27))
    if kind != "toy" and dice.maybe(0.2):
        build = build._replace(head=build.head * u(1.2, 1.9))
    slope = u(10, 30) if kind == "frog" else dice.sometimes(0.12, -8, 20, dice.gauss(1, 3))
    if kind in _SITTERS and dice.maybe(0.14):
        slope = u(_SITTING_SLOPE, 55)
    _legs(figure, build, kind, slope)
    with figure.placed(ORIGIN, pitch(-slope)):
        animal.trunk(figure, build)
        animal.neck_and_head(figure, build, slope, eared=kind not in _SCALY, horned=_HORNED.get(kind, 0.06))
        animal.rump(figure, build, slope)
        if kind in _SCALY and dice.maybe(0.3):
            animal.spines(figure, build)
        if dice.maybe(0.14):  # A hump, a shell, a fleece or a saddle.
            size = vec(build.girth * build.width * u(0.7, 1.3), build.girth * u(0.5, 1.1), u(0.2, 0.6))
            label = Label.CLOTH if size[2] < 0.35 else Label.TORSO
            figure.blob(label, vec(0, build.girth * u(-0.1, 0.4), u(0.4, 0.7)), size)
        if dice.maybe(0.85 if kind == "dragon" else 0.04):
            span = dice.ratio(0.8, 4.2 if kind == "dragon" else 2)
            root = vec(build.girth * build.width * 0.5, build.girth * 0.35, u(0.7, 0.95))
            spread_wings(figure, root, span, min(1.4, span * u(0.3, 0.7)))
