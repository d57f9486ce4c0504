"""The network as a table: a 3D U-Net. Tensor 0 is the grid, and layer i makes tensor i + 1."""

from typing import NamedTuple

from vocabulary import HEADINGS, LABEL_STRIDE, LANDMARKS, UP_AXES, VOTE_CHANNELS, Body, Label

GLOBAL_MEAN = 0  # In place of a kernel's size: the mean of all cells, and then a kernel of 1.


class Layer(NamedTuple):
    """relu(convolution(source) + skip), where a coarser skip is repeated to fit. The fields are in the file's order."""

    source: int
    skip: int  # 0 for none.
    kernel: int
    stride: int
    inputs: int
    outputs: int
    relu: bool
    sparse: bool  # Only the cells that hold some of the figure are computed.


LAYERS: list[Layer] = []


def _add(
    source: int,
    outputs: int,
    kernel: int = 3,
    *,
    stride: int = 1,
    skip: int = 0,
    relu: bool = True,
    sparse: bool = False,
) -> int:
    inputs = LAYERS[source - 1].outputs if source else 1
    LAYERS.append(Layer(source, skip, kernel, stride, inputs, outputs, relu, sparse))
    return len(LAYERS)


def _residual(source: int) -> int:
    return _add(source, LAYERS[source - 1].outputs, skip=source)


# The names say how many input cells lie along the side of a tensor's cell.
_down2 = _add(0, 16, 4, stride=2)
_down4 = _residual(_add(_down2, 32, stride=2))
_down8 = _residual(_add(_down4, 64, stride=2))
_down16 = _residual(_residual(_add(_down8, 96, stride=2)))
_whole = _add(_down16, 96, GLOBAL_MEAN)
_up16 = _add(_down16, 96, 1, skip=_whole)
_up8 = _residual(_residual(_add(_down8, 64, 1, skip=_add(_up16, 64, 1, relu=False))))
_up4 = _residual(_add(_down4, 32, 1, skip=_add(_up8, 32, 1, relu=False)))
_wide = _add(_up4, 128, 1, skip=_add(_up8, 128, 1, relu=False, sparse=True), sparse=True)
_voter = _add(_wide, 128, 1, skip=_wide, sparse=True)
_labeller = _add(_down2, 48, 1, skip=_add(_voter, 48, 1, relu=False, sparse=True), sparse=True)
_overview = _add(_add(_up8, 128, 1), 96, GLOBAL_MEAN, skip=_whole)

SUMMARY = _add(_overview, len(Body) + UP_AXES + HEADINGS, 1, relu=False)
VOTES = _add(_voter, len(LANDMARKS) * VOTE_CHANNELS, 1, relu=False, sparse=True)
LABELS = _add(_labeller, LABEL_STRIDE**3 * len(Label), 1, relu=False, sparse=True)
