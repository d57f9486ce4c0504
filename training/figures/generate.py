"""One figure of any kind, from a seed."""

from figures import creatures
from figures.figure import Figure
from figures.humanoid import humanoid
from figures.props import stand_on_base
from figures.quadruped import quadruped
from figures.things import thing

_KINDS = {
    humanoid: 58.0,
    quadruped: 24,
    creatures.bird: 5,
    creatures.raptor: 3,
    creatures.fish: 3.6,
    creatures.bug: 3,
    creatures.snake: 1.1,
    creatures.lump: 1.5,
    thing: 1.3,
}


def generate(seed: int) -> Figure:
    figure = Figure(seed)
    figure.dice.weighted(_KINDS)(figure)
    if figure.oriented and figure.dice.maybe(0.12):
        stand_on_base(figure)
    return figure
