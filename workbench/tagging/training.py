"""The training loop: one config in, a tagger and its scores out."""

import logging
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import torch

from workbench.data.batching import length_batches
from workbench.data.corpus import Corpus, subset
from workbench.data.schemes import from_spans
from workbench.data.sentence import Sentence
from workbench.encoders.bert import Bert
from workbench.encoders.inputs import EncodedSentences
from workbench.encoders.lexicon import UNKNOWN
from workbench.errors import InputError
from workbench.progress import progress_bar
from workbench.tagging.checkpoint import TrainingState
from workbench.tagging.config import RunConfig
from workbench.tagging.optimising import Optimiser, finished, learning_rate
from workbench.tagging.scoring import Score, score
from workbench.tagging.setup import as_trained, choose_backend, choose_device, corpus_for, resolve
from workbench.tagging.tagger import Tagger
from workbench.tagging.untrained import untrained_tagger

TRAINING_REVISION = 2
"""Part of every run's key. Raise it whenever a change alters what a run computes."""

log = logging.getLogger("workbench")


class Diverged(InputError):
    """The loss stopped being finite."""


class TrainResult(NamedTuple):
    tagger: Tagger
    """With the weights of the best epoch on dev."""
    metrics: dict[str, Any]
    history: list[dict[str, float]]
    """For each epoch: epoch, loss (a sentence), dev, learning_rate and seconds."""
    predictions: list[list[str]]
    """The labels given to each test sentence, in the corpus's scheme."""


def train(config: RunConfig, *, progress: bool = True) -> TrainResult:
    """Train one tagger, keep its best epoch on dev, and score that once on test."""
    if not isinstance(config, RunConfig):
        raise InputError("train takes a RunConfig, as in train(RunConfig(corpus='train.conll')).")
    corpus = corpus_for(config)
    return fit(resolve(config, corpus), corpus, progress=progress)


def fit(
    config: RunConfig,
    corpus: Corpus,
    *,
    progress: bool = True,
    checkpoint: Path | None = None,
    on_epoch: Callable[[dict[str, float]], None] | None = None,
) -> TrainResult:
    """`train`, for a resolved config. With a `checkpoint` file it can be killed and resumed."""
    device = choose_device(config.device)
    with torch.random.fork_rng([device] if device.type == "cuda" else []), torch.enable_grad():
        run = Run(config, corpus, device, progress)
        if checkpoint:
            run.state.resume(checkpoint)
        if progress:
            log.info(f"Training {config.potential} on {device}, with the {run.backend} back end.")
        with progress_bar(
            total=config.epochs,
            initial=len(run.state.history),
            bar_format="{l_bar}{bar}| epoch {n:.1f}/{total} [{elapsed}<{remaining}{postfix}]",
            disable=not progress,
        ) as bar:
            while not finished(config, run.state.dev_scores):
                row = run.epoch(lambda epochs_done: bar.update(epochs_done - bar.n))
                bar.update(row["epoch"] - bar.n)
                bar.set_postfix_str(f"loss {row['loss']:.3f}, dev {row['dev']:.2f}")
                if checkpoint:
                    run.state.save(checkpoint)
                if on_epoch:
                    on_epoch(row)
        return run.result()


class Run:
    """A tagger in training, with its data."""

    def __init__(
        self, config: RunConfig, corpus: Corpus, device: torch.device, progress: bool = False
    ) -> None:
        corpus = as_trained(corpus)
        self.config, self.corpus, self.device = config, corpus, device
        self.train_sentences = sentences = subset(corpus.train, config.fraction, config.seed)
        bert = features = None
        if config.bert:
            bert = Bert(config.bert, device, config.bert_pooling)
            words = (s.words for s in (*corpus.train, *corpus.dev, *corpus.test))
            features = bert.cached_features(words, progress=progress)
        self._seed(0)
        bert_size = features(sentences[0].words).shape[1] if features else 0
        tagger, forgettable = untrained_tagger(config, corpus, sentences, bert_size, bert)
        self.tagger = tagger
        self.model = tagger._model.to(device)
        self.tagset = tagger._tagset
        self.backend = choose_backend(config.backend, device, len(tagger.chain_labels))
        self.state = TrainingState(self.model, Optimiser(self.model, config))

        self.train, self.dev, self.test = (
            EncodedSentences(split, tagger._lexicon, features)
            for split in (sentences, corpus.dev, corpus.test)
        )
        self.train.add_column("tags", (i for s in sentences for i in self.tagset.encode(s.labels)))
        # The unknown rows learn from strings like those they will meet: rare, with no vector.
        self.forgetting = {}
        for column, hidden in forgettable.items() if config.word_dropout else ():
            counts = np.bincount(self.train.columns[column], minlength=len(hidden))
            chances = config.word_dropout / (config.word_dropout + torch.from_numpy(counts))
            self.forgetting[column] = (chances * hidden).to(device)

    def _seed(self, epoch: int) -> np.random.Generator:
        """Each epoch has its own seed, so that a resumed run draws what an unbroken one would."""
        random = np.random.default_rng([self.config.seed, epoch])
        torch.manual_seed(int(random.integers(2**63)))
        return random

    def epoch(self, report: Callable[[float], object]) -> dict[str, float]:
        started, config, done = perf_counter(), self.config, len(self.state.history)
        num_labels, random = len(self.tagset.chain_labels), self._seed(done + 1)
        batches = length_batches(self.train.lengths, config.batch_size, num_labels, random)
        dev_scores, total = self.state.dev_scores, 0.0
        for step, indexes in enumerate(batches):
            epochs_done = done + (step + 0.5) / len(batches)
            rate = learning_rate(config, epochs_done, dev_scores)
            total += self.step(indexes, rate)
            report(epochs_done)
        trained = perf_counter()
        assert config.epochs is not None
        with self.state.averaged(done + 1 - round(config.epochs * (1 - config.averaging))):
            row = {
                "epoch": done + 1,
                "loss": total / len(self.train_sentences),
                "dev": self.dev_score(),
                "learning_rate": rate,
                "train_seconds": trained - started,
                "seconds": perf_counter() - started,
            }
            self.state.record(row)
        return row

    def dev_score(self) -> float:
        return self._score(self.corpus.dev, self._predict(self.dev)).value

    def step(self, indexes: list[int], rate: float) -> float:
        """Learn from one batch, and return its summed loss."""
        batch = self.train.batch(indexes, self.device)
        for column, chances in self.forgetting.items():
            chance = chances[batch.ids[column]]
            batch.ids[column].masked_fill_(torch.rand_like(chance) < chance, UNKNOWN)
        chain, tags = self.model.train()(batch), batch.ids["tags"]
        if self.config.constraints == "train":
            chain = self.tagset.constrain(chain)
        margin = self.config.criterion == "margin"
        loss = (chain.hinge_loss(tags) if margin else -chain.log_prob(tags)).mean()
        if not math.isfinite(value := loss.item()):
            raise self._diverged(f"the loss is {value}")
        self.state.optimiser.step(loss, rate)
        return value * len(indexes)

    def _diverged(self, sign: str) -> Diverged:
        return Diverged(
            f"Training diverged in epoch {len(self.state.history) + 1}: {sign}. "
            "Lower learning_rate or init_scale."
        )

    def _predict(self, split: EncodedSentences) -> list[list[str]]:
        if not all(parameter.isfinite().all() for parameter in self.model.parameters()):
            raise self._diverged("a weight is not finite")
        paths: list[list[int]] = [[] for _ in split.sentences]
        with torch.no_grad():
            for indexes, chain in self.tagger._chains(split):
                for index, path in zip(indexes, chain.viterbi().tolist(), strict=True):
                    paths[index] = path[: split.lengths[index]]
        if scheme := self.corpus.scheme:
            return [from_spans(self.tagset.spans(path), len(path), scheme) for path in paths]
        return [[self.tagset.shown[index] for index in path] for path in paths]

    def _score(self, sentences: Sequence[Sentence], predicted: list[list[str]]) -> Score:
        return score(sentences, predicted, spans=self.corpus.scheme is not None)

    def result(self) -> TrainResult:
        history = self.state.history
        best = max(reversed(history), key=lambda row: row["dev"])
        self.model.requires_grad_(False).load_state_dict(self.state.best_weights)
        started = perf_counter()
        predictions = self._predict(self.test)
        tag_seconds = perf_counter() - started
        test = self._score(self.corpus.test, predictions) if predictions else (None, None, None)
        metrics = {
            "metric": "f1" if self.corpus.scheme else "accuracy",
            "dev": best["dev"],
            **dict(zip(("test", "precision", "recall"), test, strict=True)),
            "synthetic": self.corpus.synthetic,
            "best_epoch": best["epoch"],
            "parameters": sum(parameter.numel() for parameter in self.model.parameters()),
            "train_sentences": len(self.train_sentences),
            "train_tokens": int(self.train.lengths.sum()),
            "seconds": sum(row["seconds"] for row in history) + tag_seconds,
            # The median, as the first epoch also pays for compiling the kernels.
            "train_seconds_per_epoch": float(np.median([row["train_seconds"] for row in history])),
            "tag_seconds": tag_seconds,
            "device": str(self.device),
            "backend": self.backend,
        }
        return TrainResult(self.tagger, metrics, history, predictions)
