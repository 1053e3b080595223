"""A model in training, with its data: one step, and one epoch."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from time import perf_counter
from typing import Any

import numpy as np
import torch
from torch import Tensor

from workbench.data.batching import length_batches
from workbench.data.context import with_context
from workbench.data.corpus import Corpus, composed, subset
from workbench.data.schemes import from_spans
from workbench.data.sentence import Sentence
from workbench.encoders.batches import EncodedSentences
from workbench.encoders.lexicon import UNKNOWN
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_precision, in_bfloat16, true_float32
from workbench.tagging.model import TaggingModel
from workbench.tagging.scoring import score
from workbench.training.build import new_model, seed_epoch
from workbench.training.checkpoint import TrainingState
from workbench.training.criteria import CRITERIA, mean_loss
from workbench.training.optimising import is_scored, learning_rate
from workbench.training.spread import match_spread
from workbench.training.trust import mark_fairly


class Diverged(InputError):
    """The loss stopped being finite."""


class Trainer:
    def __init__(
        self,
        config: RunConfig,
        corpus: Corpus,
        device: torch.device,
        progress: bool = False,
        old: TaggingModel | None = None,
    ) -> None:
        self.config, self.corpus, self.device = config, composed(corpus), device
        self.precision = choose_precision(config.precision, device)
        self.labelled = subset(self.in_context(self.corpus.train), config.fraction, config.seed)
        self.sentences = sentences = (*self.labelled, *self.in_context(self.corpus.taught))
        start = new_model(config, self.corpus, sentences, device, progress, old)
        self.model, self.tagset = start.model, start.model.tagset
        kind = CRITERIA[config.criterion]
        self.criterion, tags = kind.for_run(config, corpus, sentences, self.tagset)
        self.state = TrainingState(self.model, self.criterion.to(device))
        self.train = self.model.encode(sentences)
        self.train.add_column("tags", tags)
        self.dev = self.model.encode(self.in_context(self.corpus.dev))
        for encoded, split in ((self.train, self.labelled), (self.dev, self.corpus.dev)):
            mark_fairly(self.model, encoded, split, self.labelled)
        self.forgetting = start.chances_of_hiding(self.train)
        if config.start_spread and not old:
            match_spread(self.model, self.train, config.start_spread)

    def in_context(self, split: Sequence[Sentence]) -> list[Sentence]:
        return list(with_context(split, self.config.context))

    def batches(self, random: np.random.Generator | None) -> list[list[int]]:
        num_labels = len(self.tagset.chain_labels)
        return length_batches(self.train.sizes, self.config.batch_size, num_labels, random)

    def epoch(self, report: Callable[[float], object]) -> dict[str, Any]:
        started, config, done = perf_counter(), self.config, len(self.state.history)
        batches = self.batches(seed_epoch(config.seed, done + 1))
        dev_scores, total, self.criterion.epoch = self.state.dev_scores, 0.0, done
        for step, indexes in enumerate(batches):
            epochs_done = done + (step + 0.5) / len(batches)
            rate = learning_rate(config, epochs_done, dev_scores)
            total += self.step(indexes, rate)
            report(epochs_done)
        trained = perf_counter()
        assert config.epochs is not None
        scored = self.corpus.dev and is_scored(config, done + 1)
        with self.state.averaged(done + 1 - round(config.epochs * (1 - config.averaging))):
            row = {
                "epoch": done + 1,
                "loss": total / len(self.train.lengths),
                "dev": self.dev_score() if scored else None,
                "learning_rate": rate,
                "train_seconds": trained - started,
                "seconds": perf_counter() - started,
            }
            self.state.record(row)
        return row

    def step(self, indexes: list[int], rate: float) -> float:
        """Learn from one batch, and return its summed loss."""
        losses = []
        with true_float32(self.device):
            for part in self.train.passes(indexes):
                loss = self._loss(part) * (len(part) / len(indexes))
                loss.backward()
                losses.append(loss.detach())
        self.state.optimiser.step(rate)
        total = float(sum(losses)) * len(indexes)  # a step's one wait for a GPU
        if not math.isfinite(total):
            raise self._diverged(f"the loss is {total}")
        return total

    def _loss(self, indexes: list[int]) -> Tensor:
        batch = self.train.batch(indexes, self.device)
        for column, chances in self.forgetting.items():
            chance = chances[batch[column]]
            batch[column].masked_fill_(torch.rand_like(chance) < chance, UNKNOWN)
        # Only here, so that dev and test are scored in float32, as `tag` computes on any machine.
        with in_bfloat16(self.device) if self.precision == "bfloat16" else nullcontext():
            chain, tags = self.model.train()(batch), batch["tags"]
        if self.config.constraints == "train":
            chain = self.tagset.constrain(chain)
        return mean_loss(self.criterion, chain, tags)

    def dev_score(self, constrained: bool = True) -> float:
        labels = self.labels(self.decode(self.dev, constrained))
        return score(self.corpus.dev, labels, spans=bool(self.corpus.scheme)).value

    @torch.no_grad()
    def decode(self, split: EncodedSentences, constrained: bool = True) -> list[list[int]]:
        if not torch.stack([weight.sum() for weight in self.model.parameters()]).isfinite().all():
            raise self._diverged("a weight is not finite")
        paths: list[list[int]] = [[] for _ in split.lengths]
        for indexes, chain in self.model.chains(split, constrained):
            for index, path in zip(indexes, chain.viterbi().tolist(), strict=True):
                paths[index] = path[: split.lengths[index]]
        return paths

    def labels(self, paths: list[list[int]]) -> list[list[str]]:
        """In the corpus's scheme, and well formed."""
        if scheme := self.corpus.scheme:
            return [from_spans(self.tagset.spans(path), len(path), scheme) for path in paths]
        return [[self.tagset.shown[index] for index in path] for path in paths]

    def _diverged(self, sign: str) -> Diverged:
        return Diverged(
            f"Training diverged in epoch {len(self.state.history) + 1}: {sign}. "
            f"Lower learning_rate or {'bert_rate' if self.config.bert_rate else 'init_scale'}."
        )
