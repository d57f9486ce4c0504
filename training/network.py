"""Runs the table of layers in PyTorch, and decodes its votes."""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from layers import GLOBAL_MEAN, LABELS, LAYERS, SUMMARY, VOTES, Layer
from vocabulary import LABEL_STRIDE, LANDMARKS, VOTE_CHANNELS, VOTE_STRIDE


class Answer(NamedTuple):
    summary: Tensor  # [figure, channel]
    voters: Tensor  # [cell, (figure, x, y, z)]
    votes: Tensor  # [cell, landmark, channel]
    labellers: Tensor  # [cell, (figure, x, y, z)]
    labels: Tensor  # [cell, input cell within it, label]


class Tally(NamedTuple):
    """Lengths are in input cells."""

    places: Tensor  # [figure, landmark, axis]
    log_spreads: Tensor  # [figure, landmark]
    log_weights: Tensor  # [cell, landmark]
    centres: Tensor  # [cell, 1, axis]
    votes: Tensor  # [cell, landmark, axis]


def _initial_weight(layer: Layer, is_output: bool) -> Tensor:
    """Nothing is normalised, so a branch that joins another starts small, and keeps the sum's scale near 1."""
    side = max(layer.kernel, 1)
    gain = (
        0.05 if is_output else 0.4 if layer.skip == layer.source != 0 else 1.4 if layer.relu and not layer.skip else 1
    )
    weight = torch.randn(layer.outputs, side, side, side, layer.inputs)
    return weight * float(gain / (side**3 * layer.inputs) ** 0.5)


def _upsampled_sum(fine: Tensor, coarse: Tensor) -> Tensor:
    figures, x, y, z, channels = coarse.shape
    blocks = fine.reshape(figures, x, fine.shape[1] // x, y, fine.shape[2] // y, z, fine.shape[3] // z, channels)
    return (blocks + coarse[:, :, None, :, None, :, None]).reshape(fine.shape)


class Network(nn.Module):
    """A dense tensor is [figure, x, y, z, channel], and a sparse one is [occupied cell, channel]."""

    def __init__(self) -> None:
        super().__init__()
        outputs = (SUMMARY, VOTES, LABELS)
        self.weights = nn.ParameterList(_initial_weight(layer, i + 1 in outputs) for i, layer in enumerate(LAYERS))
        self.biases = nn.ParameterList(torch.zeros(layer.outputs) for layer in LAYERS)

    def forward(self, solid: Tensor) -> Answer:
        """Computes in the number type of `solid`, which is [figure, x, y, z]."""
        # Convolutions are quickest with the longest axis innermost, so the grid and the kernels are transposed alike.
        order = [0, *sorted((1, 2, 3), key=solid.size)]
        restored = [order.index(axis) for axis in range(4)]
        solid = solid.permute(order).contiguous()
        tensors, strides = [solid[..., None]], [1]

        @cache
        def occupancy(stride: int) -> Tensor:
            if stride == 1:
                return solid > 0
            finer = occupancy(stride // 2)
            finer = finer[:, ::2] | finer[:, 1::2]
            finer = finer[:, :, ::2] | finer[:, :, 1::2]
            return finer[..., ::2] | finer[..., 1::2]

        @cache
        def cells(stride: int) -> Tensor:
            return occupancy(stride).nonzero()

        def rows(index: int, stride: int) -> Tensor:
            """A tensor's values at the occupied cells of that size."""
            tensor, own = tensors[index], strides[index]
            if tensor.ndim == 2 and own == stride:
                return tensor
            _, nx, ny, nz = occupancy(own).shape
            x, y, z = (cells(stride)[:, 1:] // (own // stride)).T
            flat = ((cells(stride)[:, 0] * nx + x) * ny + y) * nz + z
            if tensor.ndim == 2:
                flat = occupancy(own).flatten().cumsum(0)[flat] - 1
            return tensor.flatten(0, -2).index_select(0, flat)

        for layer, full_weight, full_bias in zip(LAYERS, self.weights, self.biases, strict=True):
            weight, bias = full_weight.to(solid.dtype), full_bias.to(solid.dtype)
            stride = strides[layer.source] * layer.stride
            source = rows(layer.source, stride) if layer.sparse else tensors[layer.source]
            if layer.kernel == GLOBAL_MEAN:
                source = source.mean((1, 2, 3), keepdim=True)
            if layer.kernel > 1:
                # oneDNN's gradients in bfloat16 are wrong for a tensor that is thinner than the kernel.
                if min(source.shape[1:4]) < layer.kernel:
                    source, weight, bias = source.float(), full_weight, full_bias
                kernel = weight.permute(0, 4, *order[1:]).contiguous(memory_format=torch.channels_last_3d)
                out = functional.conv3d(source.permute(0, 4, 1, 2, 3), kernel, bias, layer.stride, 1)
                out = out.permute(0, 2, 3, 4, 1).to(solid.dtype)
            else:
                out = functional.linear(source, weight.flatten(1), bias)
            if layer.skip:
                out = out + rows(layer.skip, stride) if layer.sparse else _upsampled_sum(out, tensors[layer.skip])
            tensors.append(out.relu() if layer.relu else out)
            strides.append(stride)

        return Answer(
            tensors[SUMMARY].float().flatten(1),
            cells(VOTE_STRIDE)[:, restored],
            tensors[VOTES].float().reshape(-1, len(LANDMARKS), VOTE_CHANNELS),
            cells(LABEL_STRIDE)[:, restored],
            tensors[LABELS].reshape(len(cells(LABEL_STRIDE)), LABEL_STRIDE**3, -1),
        )


def tally(answer: Answer) -> Tally:
    """Each landmark is the mean of the cells' votes for it, weighted by the softmax of their logits."""
    figure = answer.voters[:, 0]
    membership = functional.one_hot(figure, len(answer.summary)).T.float()
    logits, offsets, log_spreads = answer.votes.split([1, 3, 1], 2)
    counts = figure.bincount().tolist()
    log_weights = torch.cat([part.log_softmax(0) for part in logits[..., 0].split(counts)])
    weights = log_weights.exp()
    centres = VOTE_STRIDE * (answer.voters[:, None, 1:] + 0.5)
    votes = centres + VOTE_STRIDE * offsets
    places = (membership @ (weights[..., None] * votes).flatten(1)).unflatten(1, (-1, 3))
    return Tally(places, membership @ (weights.detach() * log_spreads[..., 0]), log_weights, centres, votes)
