"""Bodies that are neither humanoids nor quadrupeds."""

import numpy as np

from figures import animal, headgear
from figures.animal import Build
from figures.appendages import spread_wings, wing
from figures.figure import Figure
from figures.limbs import flesh
from figures.space import IDENTITY, ORIGIN, Array, X, Y, Z, between, curve, pitch, roll, vec, yaw
from vocabulary import Label


def _two_legs(figure: Figure, build: Build, thigh: float) -> None:
    dice, thin = figure.dice, build.leg_radius
    tucked = dice.sometimes(0.12, 20, 70)
    for side in figure.sides():
        top = vec(build.girth * build.width * dice.uniform(0.45, 0.8), -0.3 * build.girth, 0.15)
        joints = animal.leg_joints(figure, top, -max(build.leg, build.girth * 1.6), dice.uniform(0.4, 1.6), hind=True)
        swing = pitch(tucked + figure.pose.gauss(0, 4 if figure.symmetric else 14))
        hip, knee, hock, paw = joints = [top + swing @ (joint - top) for joint in joints]
        animal.leg(figure, Label.LEG, joints, [thigh, between(thigh, thin, 0.5), thin, thin])
        toe = dice.uniform(0.15, 0.4)
        for fan in (-30, 0, 30):
            figure.tube(Label.LEG, [paw, paw + swing @ yaw(fan) @ Z * toe], [thin * 0.8, thin * 0.4])
        figure.mark(f"animal.{side}", hip=hip, knee=knee, hock=hock, hindPaw=paw)


def bird(figure: Figure) -> None:
    """In flight or standing; bats too."""
    dice, u = figure.dice, figure.dice.uniform
    neck = dice.sometimes(0.2, 0.7, 1.6, 0.35)
    flying = dice.maybe(0.6)
    build = Build(0.33 if flying else 0.5, 1, neck, 20 if flying else 45, 0.27, 0.9, 0.7, 0.4, 0.95, 0.04).varied(
        figure, 0.27
    )
    slope = dice.sometimes(0.3, 10, 60) if flying else u(5, 65)
    _two_legs(figure, build, build.girth * u(0.15, 0.4))
    with figure.placed(ORIGIN, pitch(-slope)):
        figure.blob(Label.TORSO, vec(0, -0.25 * build.girth, 0.5), vec(build.girth * build.width, build.girth, 0.8))
        figure.mark("animal", hips=ORIGIN, spine=Z * 0.42, chest=Z * 0.82)
        animal.neck_and_head(figure, build, slope, eared=dice.maybe(0.1))
        path = curve(-Z * 0.15, yaw(180) @ pitch(-u(-10, 20) - slope * u(0, 1.2)), build.tail, IDENTITY, 2)
        figure.tube(
            Label.TAIL, path, build.girth * np.array([0.6, u(0.5, 1), u(0.2, 1.5)]), [build.girth * 0.4, 0.05, 0.02]
        )
        animal.mark_tail(figure, path)
        root = vec(build.girth * build.width * 0.7, 0.1 * build.girth, 0.85)
        if flying:
            spread_wings(figure, root, dice.ratio(1.1, 4.5), u(0.55, 1.2))
        else:
            for _ in figure.sides():
                wing(figure, root + X * 0.3 * root[0], yaw(u(45, 88)) @ pitch(-u(60, 95)), u(0.7, 1.3), u(0.3, 0.6))


def raptor(figure: Figure) -> None:
    """A dinosaur on two legs, or a wyvern."""
    dice, u = figure.dice, figure.dice.uniform
    build = Build(0.38, 0.85, 0.5, 28, 0.27, 1.2, 2, 0.75, 1.25, 0.085).varied(figure, 0.2)
    slope, winged = u(0, 42), dice.maybe(0.35)
    _two_legs(figure, build, build.girth * u(0.45, 0.7))
    with figure.placed(ORIGIN, pitch(-slope)):
        animal.trunk(figure, build)
        animal.neck_and_head(figure, build, slope, eared=False, horned=0.6 if winged else 0.1)
        animal.rump(figure, build._replace(tail_radius=max(0.5, build.tail_radius)), slope)
        if dice.maybe(0.25):
            animal.spines(figure, build)
        shoulder = vec(build.girth * build.width * 0.75, 0, 0.9)
        if winged:
            spread_wings(figure, shoulder, dice.ratio(1.5, 5), u(0.8, 1.6))
            return
        for _ in figure.sides():
            way, length = roll(-u(0, 85)), u(0.18, 0.4)
            top = shoulder - Y * build.girth * 0.6
            elbow = top + way @ X * length
            flesh(figure, Label.ARM, [top, elbow, elbow + way @ yaw(-u(10, 80)) @ X * length], [0.075, 0.05, 0.035])


def _mark_backbone(figure: Figure, path: list[Array]) -> None:
    """For a body with no limbs to go by, whose path runs from the nose to the tail's tip in even steps."""
    shares = {"nose": 0, "head": 0.1, "neck": 0.18, "chest": 0.28, "spine": 0.4, "hips": 0.52}
    for name, share in {**shares, "tailBase": 0.6, "tailMiddle": 0.8, "tailTip": 0.999}.items():
        step, within = divmod(share * (len(path) - 1), 1)
        figure.mark("animal", **{name: between(path[int(step)], path[int(step) + 1], within)})


def _long_body(figure: Figure, path: list[Array], widths: Array, depths: Array) -> None:
    head, hips = max(1, round(0.15 * len(path))), round(0.58 * (len(path) - 1))
    for label, part in (
        (Label.HEAD, slice(head + 1)),
        (Label.TORSO, slice(head, hips + 1)),
        (Label.TAIL, slice(hips, None)),
    ):
        figure.tube(label, path[part], depths[part], widths[part], across=Y + 0.2 * Z)
    _mark_backbone(figure, path)


def _fin(figure: Figure, label: Label, root: Array, way: Array, chord: float) -> None:
    tip = root + way - Z * figure.dice.uniform(0.2, 1) * float(np.linalg.norm(way))
    figure.sheet(
        label, np.array([[root + Z * chord, root - Z * chord], [tip, tip - Z * chord * figure.dice.uniform(0, 1)]])
    )


def fish(figure: Figure) -> None:
    """Sharks, whales and rays too."""
    dice, u = figure.dice, figure.dice.uniform
    deep = dice.ratio(0.07, 0.28)
    wide = min(0.22, deep * u(0.35, 1.15))
    path = curve(ORIGIN, yaw(180), 1, yaw(0 if figure.symmetric else u(-6, 6)), 8)
    profile = np.array([u(0.15, 0.6), u(0.65, 0.9), 0.97, 1, u(0.85, 1), u(0.6, 0.8), u(0.35, 0.55), 0.25, 0.14])
    _long_body(figure, path, wide * profile, deep * profile)
    flukes = X if dice.maybe(0.25) else Y
    for way in (flukes * u(0.1, 0.22), -flukes * u(0.08, 0.18)):
        _fin(figure, Label.TAIL, path[-1], way, 0.05)
    for step, way, chance in ((3, Y, 0.85), (6, Y, 0.3), (5, -Y, 0.4)):
        if dice.maybe(chance):
            _fin(figure, Label.WING, path[step] + way * deep * profile[step] * 0.9, way * u(0.04, 0.18), u(0.04, 0.15))
    for step in (2, 5)[: 1 + dice.maybe(0.4)]:
        with figure.placed(path[step]):
            for _ in figure.sides():
                span = dice.sometimes(0.1, 0.3, 0.6, u(0.08, 0.25)) * (1 if step == 2 else 0.4)
                _fin(figure, Label.WING, vec(wide, -deep * 0.5, 0) * 0.75, roll(-u(0, 50)) @ X * span, span * 0.35)


def snake(figure: Figure) -> None:
    """Straight, winding or rearing; worms too."""
    dice, u = figure.dice, figure.dice.uniform
    radius, wind, waves, phase = dice.ratio(0.012, 0.06), dice.sometimes(0.6, 15, 85), u(1, 2.5), u(0, 6.3)
    rear, path = dice.sometimes(0.35, 30, 85), [ORIGIN]
    for step in range(20):
        heading = wind * np.sin(phase + waves * step * np.pi / 10) * min(1, step / 4)
        path.append(path[-1] + yaw(180 + heading) @ pitch(rear * (2 <= step < 7)) @ Z / 20)
    sizes = radius * np.interp(range(21), [0, 1, 2, 7, 13, 20], [0.6, u(1, 1.7), u(0.7, 1), 1, u(0.8, 1), 0.15])
    _long_body(figure, path, sizes, sizes * u(0.8, 1))


def bug(figure: Figure) -> None:
    """Spiders, insects, crabs and scorpions."""
    dice, u = figure.dice, figure.dice.uniform
    thorax = vec(dice.ratio(0.1, 0.3), u(0.08, 0.15), u(0.15, 0.3))
    belly, head = vec(1, u(0.7, 1), u(1, 1.8)) * u(0.08, 0.28), u(0.06, 0.14)
    waist, face, back = -Z * thorax[2], Z * (thorax[2] + head * 0.5), pitch(u(-15, 30)) @ -Z * belly[2]
    figure.blob(Label.TORSO, ORIGIN, thorax)
    figure.blob(Label.TAIL, waist + back * 0.9, belly)
    figure.blob(Label.HEAD, face, head)
    path = [waist, waist + back * 0.9, waist + back * 1.8]
    if dice.maybe(0.15):
        path = curve(path[1], yaw(180) @ pitch(-20), u(0.6, 1.1), pitch(-32), 6)
        figure.tube(Label.TAIL, path, np.linspace(0.07, 0.025, 7))
    animal.mark_tail(figure, path)
    figure.mark(
        "animal", hips=waist * 0.7, spine=ORIGIN, chest=-waist * 0.5, neck=-waist, head=face, nose=face + Z * head
    )
    pairs, reach, radius, fan = dice.choice([3, 4]), u(0.3, 0.9), dice.ratio(0.012, 0.045), u(30, 65)
    knee, floor = reach * u(0, 0.5), thorax[1] + reach * u(0.1, 0.55)
    for _ in figure.sides():
        for share in np.linspace(-1, 1, pairs):
            root, way = thorax * (0.7, -0.2, -0.6 * share), yaw(fan * share + figure.pose.gauss(0, 6)) @ X * reach
            joints = [
                root,
                root + 0.4 * way + Y * knee,
                root + 0.8 * way + Y * (knee - floor) * 0.4,
                root + way - Y * floor,
            ]
            figure.tube(Label.LEG, joints, radius * np.array([1.2, 1.1, 0.9, 0.4]), across=yaw(90) @ way / reach)
        if dice.maybe(0.6):  # Feelers or fangs.
            feeler = curve(face, yaw(u(10, 45)) @ pitch(u(-60, 30)), u(0.15, 0.45), pitch(20), 2)
            figure.tube(Label.HAIR, feeler, [0.02, 0.015, 0.008])
        if dice.maybe(0.25):
            claw = curve(thorax * (0.6, 0, 0.8), yaw(60), u(0.4, 0.7), yaw(-35), 3)
            figure.tube(Label.ARM, claw, [0.035, 0.035, u(0.05, 0.11), 0.03], across=Y)
    if dice.maybe(0.2):
        spread_wings(figure, thorax * (0.3, 0.8, 0.3), u(0.5, 1), u(0.2, 0.5))


def lump(figure: Figure) -> None:
    """A slime, a ghost, an octopus or a flying head."""
    dice, u = figure.dice, figure.dice.uniform
    radii = vec(1, dice.ratio(0.7, 1.7), u(0.8, 1.15))
    with figure.placed(ORIGIN, IDENTITY * radii):
        figure.tube(Label.TORSO, [-Y * 0.6, ORIGIN, Y * 0.5, Y * 0.8], [u(0.6, 1.2), 1, u(0.7, 0.95), u(0.3, 0.6)])
        for _ in figure.sides():
            figure.blob(Label.HEAD, vec(0.35, 0.3, 0.8), u(0.15, 0.3))
        if dice.maybe(0.3):
            headgear.horns(figure, antlers=False)
    if dice.maybe(0.45):
        length, radius, dip, curl = u(1.5, 4), u(0.12, 0.3), u(20, 85), u(-22, 0)
        for heading in np.linspace(0, 360, dice.randint(5, 8), endpoint=False):
            root = yaw(heading) @ vec(0, -0.6 * radii[1], 0.6)
            path = curve(root, yaw(heading) @ pitch(dip), length, pitch(curl + dice.gauss(0, 3)))
            figure.tube(Label.LEG, path, radius * np.linspace(1, 0.3, 5), across=yaw(heading) @ X)
    elif dice.maybe(0.4):
        spread_wings(figure, X * 0.8, u(1, 3), u(0.7, 1.4))
