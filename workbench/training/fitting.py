"""A resolved run's two steps: train until the schedule ends, and score what is kept."""

import logging
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import torch

from workbench.data.corpus import Corpus
from workbench.progress import progress_bar
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_backend, choose_device
from workbench.tagging import saving
from workbench.tagging.origin import Origin
from workbench.tagging.scoring import score
from workbench.tagging.tagger import Tagger
from workbench.training.checks import converged, ill_formed_spans
from workbench.training.held_out import HeldOut
from workbench.training.optimising import finished
from workbench.training.partial import has_complete_dev
from workbench.training.trainer import Trainer

log = logging.getLogger("workbench")


class TrainResult(NamedTuple):
    tagger: Tagger
    """With the weights of the epoch that `kept_epoch` names."""
    metrics: dict[str, Any]
    history: list[dict[str, Any]]
    """For each epoch: epoch, loss (a sentence), dev, learning_rate and seconds."""
    predictions: list[list[str]]
    """The labels given to each test sentence, in the corpus's scheme."""

    def __repr__(self) -> str:
        # A notebook shows this, and the predictions would fill its page.
        return f"TrainResult(tagger={self.tagger!r}, metrics={self.metrics!r}, ...)"


def trained(
    config: RunConfig,
    corpus: Corpus,
    *,
    progress: bool = True,
    checkpoint: Path | None = None,
    on_epoch: Callable[[dict[str, Any]], object] | None = None,
    old: saving.Saved | None = None,
    name: str = "",
) -> Trainer:
    """With the weights of its kept epoch. With a `checkpoint` file it can be killed and resumed."""
    device = choose_device(config.device)
    with torch.random.fork_rng([device] if device.type == "cuda" else []), torch.enable_grad():
        trainer = Trainer(config, corpus, device, progress, old.model if old else None)
        backend = _backend(trainer)
        if checkpoint:
            trainer.state.resume(checkpoint)
        if progress:
            log.info(f"Training {config.potential} on {device}, with the {backend} back end.")
        with progress_bar(
            desc=name,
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
                    on_epoch(dict(row))
    trainer.model.requires_grad_(False).load_state_dict(trainer.state.best_weights)
    return trainer


def _backend(trainer: Trainer) -> str:
    labels = len(trainer.tagset.chain_labels)
    return choose_backend(trainer.config.backend, trainer.device, labels)


def scored(trainer: Trainer, held: HeldOut, origin: Origin, twice: bool = False) -> TrainResult:
    """Score it on test; `twice`, also without its constraints. Then give it its temperature."""
    model, corpus, history = trainer.model, trainer.corpus, trainer.state.history
    encoded, started = model.encode(trainer.in_context(corpus.test)), perf_counter()
    paths = trainer.decode(encoded)
    tag_seconds, on_test = perf_counter() - started, _on_test(trainer, paths)
    predictions = on_test.pop("labels")
    if twice and trainer.config.constraints == "decode":
        plain = _on_test(trainer, trainer.decode(encoded, constrained=False))
        plain["dev"] = trainer.dev_score(constrained=False)
        on_test |= {f"{name}_unconstrained": value for name, value in plain.items()}
    metrics = {
        "metric": "f1" if corpus.scheme else "accuracy",
        "dev": held.score,
        **on_test,
        "synthetic": corpus.synthetic,
        "best_epoch": trainer.state.kept()["epoch"],
        "baseline": held.baseline,
        "learned": held.score >= held.baseline and held.score > 0,
        "converged": converged(history) if corpus.dev else None,
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
        "train_sentences": len(trainer.train.lengths),
        "train_tokens": int(trainer.train.lengths.sum()),
        "seconds": sum(row["seconds"] for row in history) + tag_seconds,
        # The median, as the first epoch also pays for compiling the kernels.
        "train_seconds_per_epoch": float(np.median([row["train_seconds"] for row in history])),
        "tag_seconds": tag_seconds,
        "device": str(trainer.device),
        "backend": _backend(trainer),
        "computed_in": trainer.precision,
    }
    # Where dev is as partly marked as train, a span that it lacks may well be right.
    if held.response and (trainer.config.unlabelled != "unknown" or has_complete_dev(corpus)):
        model.temperature = held.response.best_temperature()
    model.lexicon = model.lexicon.kept()
    return TrainResult(Tagger(model, origin), metrics, history, predictions)


def _on_test(trainer: Trainer, paths: list[list[int]]) -> dict[str, Any]:
    corpus, labels = trainer.corpus, trainer.labels(paths)
    test = score(corpus.test, labels, spans=bool(corpus.scheme)) if labels else [None] * 3
    return {
        **dict(zip(("test", "precision", "recall"), test, strict=True)),
        "ill_formed": ill_formed_spans(trainer.tagset, paths) if paths and corpus.scheme else None,
        "labels": labels,
    }
