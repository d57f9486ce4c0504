"""Plain things, which have no landmarks, and no up or front that the model should claim to know."""

from figures.figure import BOX, ROUND, Figure
from figures.space import ORIGIN, Y, vec
from vocabulary import Label


def thing(figure: Figure) -> None:
    """A box, a ball, a drum, a cone or a table."""
    dice = figure.dice
    figure.oriented = False
    size = vec(1, dice.sometimes(0.7, 0.15, 4, 1), dice.sometimes(0.5, 0.2, 1, 1))
    match dice.weighted({"solid": 3.0, "turned": 2, "table": 1}):
        case "solid":
            figure.blob(Label.TORSO, ORIGIN, size, exponent=dice.choice([ROUND, BOX, BOX]))
        case "turned":
            rim, top = [0, 1, dice.sometimes(0.5, 0, 1, 1), 0], Y * 2 * size[1]
            figure.tube(Label.TORSO, [-Y * 1e-3, ORIGIN, top, top * 1.001], rim, exponent=ROUND, closed=False)
        case _:
            thick, tall = dice.ratio(0.03, 0.1), dice.uniform(0.7, 2)
            figure.blob(Label.TORSO, ORIGIN, vec(1, thick, size[2]), exponent=BOX)
            for x, z in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                corner = 0.85 * vec(x, 0, z * size[2])
                figure.tube(Label.TORSO, [corner, corner - Y * tall], [thick, thick])
