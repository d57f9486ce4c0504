"""Momentum whose matrices are made orthogonal before each step. PyTorch's own needs a CPU with bfloat16."""

import torch
from torch import Tensor

_MOMENTUM = 0.92
_QUINTIC = (3.4445, -4.775, 2.0315)  # Takes every singular value near to 1 in a few Newton-Schulz steps.


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, b * gram + c * gram @ gram, matrix, beta=a)
    return matrix


@torch.no_grad()
def muon_step(weight: Tensor, momentum: Tensor, rate: float, decay: float) -> None:
    """Moves a weight, which is [output, ...], against its gradient, and updates its momentum in place."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 1 - _MOMENTUM)
    step = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
    weight.mul_(1 - rate * decay).sub_(step.view_as(weight), alpha=rate * max(1, len(step) / step.shape[1]) ** 0.5)
