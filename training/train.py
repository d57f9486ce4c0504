"""Trains the recognition model on generated figures, and writes its weights. Run it again to resume."""

import argparse
import time
from collections import defaultdict
from itertools import batched
from pathlib import Path
from statistics import fmean

import torch

from export import exported
from figures.dice import Dice
from layers import LABELS, SUMMARY, VOTES
from losses import WEIGHTS, losses
from muon import muon_step
from network import Network
from samples import Sample, views

_FIGURES = 128  # In a round, which is the work between two checkpoints.
_VIEWS = 4
_BATCH = 6  # The most samples in one pass.
_STEP = 18  # The fewest samples in one step.
_MUON_RATE, _ADAM_RATE, _DECAY = 0.012, 0.002, 0.02
_COOLING = 0.5  # The share of the rounds, at the end, over which the rates fall to nothing.


class Trainer:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.seed, self.round, self.network = seed, 0, Network()
        weights = dict(enumerate(self.network.weights, 1))
        ends = [weights.pop(tensor) for tensor in (1, SUMMARY, VOTES, LABELS)]
        self.hidden = list(weights.values())
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]
        self.adam = torch.optim.AdamW([*ends, *self.network.biases], betas=(0.9, 0.98), weight_decay=_DECAY, fused=True)

    def save(self, path: Path) -> None:
        state = self.seed, self.round, self.network.state_dict(), self.momenta, self.adam.state_dict()
        torch.save(state, unfinished := path.with_suffix(".part"))
        unfinished.replace(path)

    def load(self, path: Path) -> None:
        seed, self.round, network, self.momenta, adam = torch.load(path)
        if seed != self.seed:
            raise SystemExit(f"{path} was trained from seed {seed}; delete it, or name another checkpoint.")
        self.network.load_state_dict(network)
        self.adam.load_state_dict(adam)

    def _batches(self) -> list[list[Sample]]:
        """They depend on the seed and the round alone, so a resumed run goes on as it would have."""
        dice = Dice(f"round {self.round} of {self.seed}")
        samples = [sample for _ in range(_FIGURES) for sample in views(dice.getrandbits(63), _VIEWS)]
        dice.shuffle(samples)
        by_shape = defaultdict(list)
        for sample in samples:
            by_shape[sample.grid.solid.shape].append(sample)
        batches = [list(batch) for alike in by_shape.values() for batch in batched(alike, _BATCH)]
        dice.shuffle(batches)
        return batches

    def _step(self, pace: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 4, error_if_nonfinite=True)
        for weight, momentum in zip(self.hidden, self.momenta, strict=True):
            muon_step(weight, momentum, pace * _MUON_RATE, _DECAY)
        self.adam.param_groups[0]["lr"] = pace * _ADAM_RATE
        self.adam.step()
        self.network.zero_grad()

    def train_round(self, rounds: int, precision: torch.dtype) -> dict[str, float]:
        """Gives the mean of each term of the loss. No figure is used in two rounds, so these are fair tests."""
        pace = min((self.round + 1) / 3, 1, (rounds - self.round) / (_COOLING * rounds))
        seen: dict[str, list[float]] = defaultdict(list)
        pending, batches = 0, self._batches()
        for batch in batches:
            terms = losses(self.network, batch, precision)
            torch.autograd.backward(torch.cat([WEIGHTS[name] * term for name, term in terms.items()]).sum() / _STEP)
            for name, term in terms.items():
                seen[name] += term.tolist()
            pending += len(batch)
            if pending >= _STEP or batch is batches[-1]:
                self._step(pace)
                pending = 0
        self.round += 1
        return {name: fmean(values) for name, values in seen.items()}


def main() -> None:
    root = Path(__file__).parent.parent
    parser = argparse.ArgumentParser(prog="./run train", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=150, help=f"of {_FIGURES} new figures each")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--bfloat16", action="store_true", help="quicker on a CPU that has it, and far slower on others"
    )
    parser.add_argument("--checkpoint", type=Path, default=root / "build/training/checkpoint.pt")
    parser.add_argument("--output", type=Path, default=root / "models/recogniser.bin")
    options = parser.parse_args()

    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    trainer = Trainer(options.seed)
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if options.checkpoint.exists():
        trainer.load(options.checkpoint)
    while trainer.round < options.rounds:
        start = time.process_time()
        terms = trainer.train_round(options.rounds, torch.bfloat16 if options.bfloat16 else torch.float32)
        means = "  ".join(f"{name} {mean:.3f}" for name, mean in terms.items())
        trainer.save(options.checkpoint)
        options.checkpoint.with_name(options.output.name).write_bytes(exported(trainer.network))
        print(f"{trainer.round}/{options.rounds}  {means}  {time.process_time() - start:.1f} s of CPU", flush=True)
    options.output.write_bytes(exported(trainer.network))


if __name__ == "__main__":
    main()
