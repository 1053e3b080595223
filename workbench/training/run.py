"""One run, from top to bottom: resolve the settings, load the data, build, fit and score."""

import logging
from collections.abc import Callable
from hashlib import sha256
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import torch

from workbench.data.corpus import Corpus
from workbench.errors import InputError
from workbench.progress import progress_bar
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_backend, choose_device
from workbench.tagging import saving
from workbench.tagging.model import TaggingModel
from workbench.tagging.scoring import score
from workbench.tagging.tagger import Tagger
from workbench.training.checks import baseline_score, converged, ill_formed_spans
from workbench.training.continuing import continued_config
from workbench.training.optimising import finished
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

TRAINING_REVISION = 2
"""Part of every run's key. Raise it when a change outside the components alters a run's result."""

CHECKPOINT = ".checkpoint-"
log = logging.getLogger("workbench")


class TrainResult(NamedTuple):
    tagger: Tagger
    """With the weights of the epoch that `kept_epoch` names."""
    metrics: dict[str, Any]
    history: list[dict[str, Any]]
    """For each epoch: epoch, loss (a sentence), dev, learning_rate and seconds."""
    predictions: list[list[str]]
    """The labels given to each test sentence, in the corpus's scheme."""


def train(
    config: RunConfig, *, progress: bool = True, start: str | PathLike[str] | None = None
) -> TrainResult:
    """Train one tagger, keep its best epoch on dev, and score that once on test.

    With `start`, the folder of a saved tagger, it goes on from that, which stays as it is.
    """
    if not isinstance(config, RunConfig):
        raise InputError("train takes a RunConfig, as in train(RunConfig(corpus='train.conll')).")
    return train_resumably(config, None, start, progress)


def train_resumably(
    config: RunConfig, folder: Path | None, start: str | PathLike[str] | None, progress: bool = True
) -> TrainResult:
    """`train`. Fine-tuning keeps its last epoch in `folder`, and the same call goes on from it."""
    old = None
    if start is not None:
        old, language, _ = saving.read(Path(start), config.device, config.backend)
        config = continued_config(config, old, language)
    config = resolve(config, corpus := corpus_for(config))
    if config.span_share and progress:
        log.info(f"Taking {config.span_share:.1%} of the words to be in spans: see span_share.")
    identity = sha256(f"{config.model_dump_json()}{corpus.fingerprint}{start}".encode()).hexdigest()
    checkpoint = folder / f"{CHECKPOINT}{identity[:12]}" if folder and config.bert_rate else None
    result = fit(config, corpus, progress=progress, checkpoint=checkpoint, old=old)
    if not result.metrics["learned"]:
        log.warning(
            "This tagger failed to learn: it scores {dev:.2f} on dev, and giving each word its "
            "most frequent label scores {baseline:.2f}. Try more epochs, or another "
            "learning rate.".format(**result.metrics)
        )
    return result


def fit(
    config: RunConfig,
    corpus: Corpus,
    *,
    progress: bool = True,
    checkpoint: Path | None = None,
    on_epoch: Callable[[dict[str, float]], None] | None = None,
    on_test: bool = True,
    old: TaggingModel | None = None,
) -> TrainResult:
    """`train`, for a resolved config. With a `checkpoint` file it can be killed and resumed."""
    device = choose_device(config.device)
    with torch.random.fork_rng([device] if device.type == "cuda" else []), torch.enable_grad():
        trainer = Trainer(config, corpus, device, progress, old)
        backend = choose_backend(config.backend, device, len(trainer.model.tagset.chain_labels))
        if checkpoint:
            trainer.state.resume(checkpoint)
        if progress:
            log.info(f"Training {config.potential} on {device}, with the {backend} back end.")
        with progress_bar(
            total=config.epochs,
            initial=len(trainer.state.history),
            bar_format="{l_bar}{bar}| epoch {n:.1f}/{total} [{elapsed}<{remaining}{postfix}]",
            disable=not progress,
        ) as bar:
            while not finished(config, trainer.state.dev_scores):
                row = trainer.epoch(lambda epochs_done: bar.update(epochs_done - bar.n))
                bar.update(row["epoch"] - bar.n)
                dev = "" if row["dev"] is None else f", dev {row['dev']:.2f}"
                bar.set_postfix_str(f"loss {row['loss']:.3f}{dev}")
                if checkpoint:
                    trainer.state.save(checkpoint)
                if on_epoch:
                    on_epoch(row)
        return scored(trainer, backend, on_test)


def scored(trainer: Trainer, backend: str, on_test: bool = True) -> TrainResult:
    """Go back to the kept epoch, and score it on test."""
    model, corpus, history = trainer.model, trainer.corpus, trainer.state.history
    best = trainer.state.kept(trainer.config.kept_epoch)
    model.requires_grad_(False).load_state_dict(trainer.state.best_weights)
    encoded, started = (
        model.encode(trainer.in_context(corpus.test if on_test else ())),
        perf_counter(),
    )
    predictions = trainer.labels(paths := trainer.decode(encoded))
    tag_seconds = perf_counter() - started
    test = score(corpus.test, predictions, spans=bool(corpus.scheme)) if predictions else [None] * 3
    baseline = baseline_score(trainer.sentences, corpus)
    metrics = {
        "metric": "f1" if corpus.scheme else "accuracy",
        "dev": best["dev"],
        **dict(zip(("test", "precision", "recall"), test, strict=True)),
        "ill_formed": ill_formed_spans(model.tagset, paths) if paths and corpus.scheme else None,
        "synthetic": corpus.synthetic,
        "best_epoch": best["epoch"],
        "baseline": baseline,
        "learned": best["dev"] >= baseline and best["dev"] > 0,
        "converged": converged(history),
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
        "train_sentences": len(trainer.train.lengths),
        "train_tokens": int(trainer.train.lengths.sum()),
        "seconds": sum(row["seconds"] for row in history) + tag_seconds,
        # The median, as the first epoch also pays for compiling the kernels.
        "train_seconds_per_epoch": float(np.median([row["train_seconds"] for row in history])),
        "tag_seconds": tag_seconds,
        "device": str(trainer.device),
        "backend": backend,
    }
    model.lexicon = model.lexicon.kept()
    tagger = Tagger(model, corpus.language, corpus.synthetic)
    return TrainResult(tagger, metrics, history, predictions)
