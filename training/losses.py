"""How wrong the network is about a batch of samples whose grids have one shape."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from grid import NO_SURFACE
from network import Answer, Network, tally
from samples import Sample
from vocabulary import HEADINGS, LABEL_STRIDE, UP_AXES, UPRIGHT, Body, Label

# The weight of each term. Those that are distances are in input cells.
WEIGHTS = {
    "body": 0.4,
    "up": 0.25,
    "heading": 0.4,
    "place": 0.5,
    "vote": 0.15,
    "voter": 0.1,
    "spread": 0.1,
    "label": 1.2,
}
# What is thin has few cells, and would otherwise be the last to be learned.
_THIN = {Label.PROP: 3.0, Label.TAIL: 2.5, Label.HAIR: 1.5}
_LABEL_WEIGHTS = torch.tensor([_THIN.get(label, 1.0) for label in Label])
_NEAR = 3.0  # Cells from a landmark, within which a voter should know where it is.

type Losses = dict[str, Tensor]  # For each term, a value for each sample that it applies to.


def _summary_losses(summary: Tensor, samples: list[Sample]) -> Losses:
    body, up, heading = summary.split([len(Body), UP_AXES, HEADINGS], 1)
    true_up = torch.tensor([sample.up for sample in samples])
    turns = torch.tensor([sample.heading for sample in samples]) * HEADINGS / 360
    apart = (turns[:, None] - torch.arange(HEADINGS) + HEADINGS / 2) % HEADINGS - HEADINGS / 2
    oriented = torch.tensor([sample.oriented for sample in samples])[:, None]
    ups = functional.one_hot(true_up, UP_AXES).float().where(oriented, 1 / UP_AXES)
    headings = (1 - apart.abs()).relu().where(oriented, 1 / HEADINGS)
    return {
        "body": functional.cross_entropy(
            body, torch.tensor([int(sample.body) for sample in samples]), reduction="none"
        ),
        "up": functional.cross_entropy(up, ups, reduction="none"),
        "heading": functional.cross_entropy(heading, headings, reduction="none")[true_up == UPRIGHT],
    }


def _landmark_losses(answer: Answer, samples: list[Sample]) -> Losses:
    truth = torch.from_numpy(np.stack([sample.landmarks for sample in samples])).float()
    asked, truth = truth[..., 0].isfinite(), truth.nan_to_num()
    result, figure = tally(answer), answer.voters[:, 0]
    error = (result.places - truth).norm(dim=2)
    closeness = -(result.centres - truth[figure]).square().sum(2) / (2 * _NEAR**2)
    near = torch.cat([part.softmax(0) for part in closeness.clamp(min=-60).split(figure.bincount().tolist())])

    def over_near(values: Tensor) -> Tensor:
        return torch.zeros_like(error).index_add(0, figure, near * values)

    terms = {
        "place": error,
        "vote": over_near((result.votes - truth[figure]).norm(dim=2)),
        "voter": over_near(-result.log_weights),
        # This is least where the spread is the mean of the errors.
        "spread": error.detach() / result.log_spreads.clamp(-2, 4).exp() + result.log_spreads.clamp(min=-2),
    }
    some = asked.any(1)
    return {name: (term * asked).sum(1)[some] / asked.sum(1)[some] for name, term in terms.items()}


def _label_loss(answer: Answer, samples: list[Sample]) -> Tensor:
    named = torch.from_numpy(np.stack([sample.grid.labels for sample in samples]))
    for axis in (3, 2, 1):
        named = named.unflatten(axis, (-1, LABEL_STRIDE))
    figure, x, y, z = answer.labellers.T
    truth = named[figure, x, :, y, :, z].flatten()
    surface = (truth != NO_SURFACE).nonzero()[:, 0]
    logits, owner = answer.labels.flatten(0, 1).index_select(0, surface).float(), figure[surface // LABEL_STRIDE**3]
    wrong = functional.cross_entropy(logits.T[None], truth[surface].long()[None], _LABEL_WEIGHTS, reduction="none")[0]
    return torch.zeros(len(samples)).index_add(0, owner, wrong).div(owner.bincount())


def losses(network: Network, samples: list[Sample], precision: torch.dtype) -> Losses:
    answer = network(torch.from_numpy(np.stack([sample.grid.solid for sample in samples])).to(precision))
    return {
        **_summary_losses(answer.summary, samples),
        **_landmark_losses(answer, samples),
        "label": _label_loss(answer, samples),
    }
