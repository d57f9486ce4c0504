"""The weights as the core reads them. docs/recognition.md gives the format."""

import struct

import torch

from layers import LABELS, LAYERS, SUMMARY, VOTES
from network import Network

_VERSION = 1


@torch.no_grad()
def exported(network: Network) -> bytes:
    parts = [struct.pack("<4s5I", b"SNWR", _VERSION, len(LAYERS), SUMMARY, VOTES, LABELS)]
    for layer, weight, bias in zip(LAYERS, network.weights, network.biases, strict=True):
        rows = weight.flatten(1)
        scales = rows.abs().amax(1).clamp(min=1e-12) / 127
        whole = (rows / scales[:, None]).round().to(torch.int8)
        parts += [struct.pack("<8I", *layer), *(part.detach().numpy().tobytes() for part in (scales, bias, whole))]
    return b"".join(parts)
