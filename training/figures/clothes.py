"""What hangs on a humanoid's trunk."""

import numpy as np

from figures.figure import BOX, ROUND, Figure
from figures.physique import Physique
from figures.space import Array, X, Y, Z, pitch, roll, vec
from vocabulary import Label


def _drape(figure: Figure, top: Array, hem: Array, first: Array, last: Array, arc: float) -> None:
    """Cloth between two ellipses, given by their centres and radii, that reaches `arc` degrees each way from behind."""
    dice = figure.dice
    angles, down = np.radians(np.linspace(-arc, arc, 17)), np.linspace(0, 1, 5)[:, None, None]
    around = np.stack([np.sin(angles), np.zeros(17), -np.cos(angles)], 1)
    around /= np.linalg.norm(around, min(figure.exponent, 5), axis=1, keepdims=True)
    folds = 1 + dice.sometimes(0.4, 0.02, 0.12) * down * np.cos(np.arange(17) * np.pi)[:, None]
    ragged = 1 + dice.sometimes(0.3, -0.3, 0.3) * np.cos(angles * dice.choice([1, 2, 7]))[:, None]
    radii = first + (last - first) * down ** dice.ratio(0.45, 1.5)
    figure.sheet(Label.CLOTH, top + (hem - top) * down * ragged + around * radii * folds)


def skirt(figure: Figure, physique: Physique) -> None:
    """A skirt, a robe or the tails of a coat. The origin is between the hip joints."""
    dice, u = figure.dice, figure.dice.uniform
    first = vec(physique.widths[0], 0, physique.depths[0]) * u(0.95, 1.2)
    drop, flare = physique.hip * dice.sometimes(0.45, 0.7, 0.98, u(0.18, 0.7)), dice.ratio(0.02, 0.2)
    top, hem = Y * physique.trunk * u(0.05, 0.35), vec(0, -drop, -dice.sometimes(0.3, 0, 0.05))
    last = first + flare * vec(1, 0, u(0.7, 1.2))
    if dice.maybe(0.25):  # Solid, as a scan or a sculpture has it.
        figure.tube(
            Label.CLOTH, [top, hem], [first[0], last[0]], [first[2], last[2]], exponent=max(figure.exponent, 3.5)
        )
    else:
        _drape(figure, top, hem, first, last, dice.sometimes(0.25, 90, 160, 180))


def cape(figure: Figure, physique: Physique) -> None:
    """The origin is at the base of the neck."""
    dice, u = figure.dice, figure.dice.uniform
    drop, wide = (physique.hip + physique.trunk) * u(0.35, 0.97), physique.shoulder
    back, top = max(physique.depths[2:]) + u(0, 0.025), -Y * u(0, 0.05)
    blown = vec(
        0 if figure.symmetric else dice.sometimes(0.4, -0.3, 0.3), -1, -dice.sometimes(0.25, 0.3, 0.8, u(0, 0.25))
    )
    hem = blown / np.linalg.norm(blown) * drop
    if dice.maybe(0.6):
        first, last = vec(wide * u(0.5, 1.1), 0, u(0, 0.03)), vec(wide * u(1, 2.8), 0, u(0, 0.09))
        _drape(figure, top - Z * (back - first[2]), hem - Z * (back - first[2]), first, last, 85)
    else:
        first = vec(wide * u(0.8, 1.3), 0, back)
        _drape(figure, top, hem * vec(1, 1, 0.5), first, first + vec(u(0.03, 0.18), 0, u(0.02, 0.12)), u(60, 130))


def baggage(figure: Figure, physique: Physique) -> None:
    """Packs, slung weapons, belts and collars. The origin is at the base of the neck."""
    dice, u = figure.dice, figure.dice.uniform
    back, trunk = -Z * physique.depths[2], physique.trunk
    if dice.maybe(0.14):
        size = vec(physique.widths[2] * u(0.6, 1.3), trunk * u(0.25, 0.6), u(0.03, 0.11))
        centre = back - vec(0, trunk * u(0.2, 0.5), size[2] * 0.8)
        figure.blob(Label.CLOTH, centre, size, exponent=dice.choice([ROUND, 3.5, BOX]))
    if dice.maybe(0.08):
        centre, way = back - vec(0, trunk * 0.4, 0.02), roll(u(-50, 50)) @ Y * u(0.15, 0.4)
        figure.tube(Label.CLOTH, [centre - way, centre + way], [dice.ratio(0.01, 0.04)] * 2, [u(0.008, 0.03)] * 2)
    belt = -Y * trunk * 0.85 + X * physique.widths[0] * dice.choice([-1.1, 1.1])
    if dice.maybe(0.07):
        way = pitch(u(10, 70)) @ Y * u(0.15, 0.4)
        figure.tube(Label.CLOTH, [belt + 0.3 * way, belt - way], [0.012, 0.01], [0.02, 0.015])
    if dice.maybe(0.1):
        figure.blob(Label.CLOTH, belt + Z * u(-0.05, 0.04), vec(u(0.02, 0.04), u(0.025, 0.06), u(0.025, 0.06)))
    if dice.maybe(0.15):
        size = vec(max(physique.widths[:2]), 0.017, max(physique.depths[:2])) * u(1, 1.25)
        figure.blob(Label.TORSO, -Y * trunk * u(0.7, 0.9), size)
    if dice.maybe(0.15):
        size = vec(physique.widths[3] * u(0.6, 1.1), u(0.015, 0.05), physique.depths[2] * u(0.9, 1.3))
        figure.blob(Label.TORSO, vec(0, u(0, 0.02), -u(0, 0.03)), size)
