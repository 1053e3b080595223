"""One run, from top to bottom: resolve the settings, load the data, build, fit and score."""

import logging
from collections.abc import Callable, Sequence
from hashlib import sha256
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import torch

from workbench.data.corpus import Corpus, all_sentences, subset
from workbench.data.dictionary import read_dictionary
from workbench.data.vectors import vectors_fingerprint
from workbench.encoders.pretrained import Pretrained
from workbench.errors import InputError
from workbench.files import file_digest
from workbench.progress import progress_bar
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_backend, choose_device
from workbench.tagging import saving
from workbench.tagging.manifest import MANIFEST
from workbench.tagging.origin import Origin, origin_of
from workbench.tagging.scoring import Score, score
from workbench.tagging.tagger import Tagger
from workbench.training.checks import baseline_score, converged, ill_formed_spans
from workbench.training.continuing import continued, require_its_types
from workbench.training.optimising import finished
from workbench.training.resolve import corpus_for, resolve
from workbench.training.teaching import require_known_past, text_files, with_taught
from workbench.training.trainer import Trainer
from workbench.training.trust import choose_hints, warn_of_faults

TRAINING_REVISION = 2
"""Part of every run's key. Raise it when a change outside the components alters a run's result."""

Place = str | PathLike[str]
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
    config: RunConfig,
    *,
    progress: bool = True,
    start: Place | None = None,
    forget: bool = False,
    teacher: Tagger | Place | None = None,
    text: Place | Sequence[Place] = (),
    on_epoch: Callable[[dict[str, Any]], object] | None = None,
    _checkpoints: Path | None = None,
) -> TrainResult:
    """Train one tagger, keep its best epoch on dev, and score that once on test.

    With `start`, the folder of a saved tagger, it goes on from that, which stays as it is. The data
    must then have all of that tagger's types, unless it may `forget` them.
    It also learns from the files or folders of `text`, as `teacher` labels them, or else as a first
    tagger of its own does. `on_epoch` is called with each row of `history`.
    """
    if not isinstance(config, RunConfig):
        raise InputError("train takes a RunConfig, as in train(RunConfig(corpus='train.conll')).")
    if on_epoch and not callable(on_epoch):
        raise InputError(f"on_epoch takes a function of one row, not {on_epoch!r:.60}.")
    files = text_files(text, teacher)
    if isinstance(teacher, str | PathLike):
        teacher = Tagger.load(teacher, device=config.device)
    elif files and not teacher:
        teacher = train(config, progress=progress, start=start, forget=forget).tagger
    old = None if start is None else saving.read(Path(start), config.device, config.backend)
    config, corpus = continued(config, old) if old else (config, corpus_for(config))
    if old and not forget:
        require_its_types(old, subset(corpus.train, config.fraction, config.seed))
    if teacher:
        require_known_past(teacher, config)
        corpus = with_taught(corpus, teacher, files, progress)
    config = resolve(config, corpus)
    names = read_dictionary(config.dictionary) if config.dictionary and not old else None
    if names := old.model.lexicon.dictionary if old else names:
        warn_of_faults(names, corpus)
    if config.span_share and progress:
        log.info(f"Taking {config.span_share:.1%} of the words to be in spans: see span_share.")
    checkpoint = None
    if _checkpoints and config.bert_rate:  # the same call goes on from its last epoch there
        identity = _identity(config, corpus, start, names and names.salt)
        checkpoint = _checkpoints / f"{CHECKPOINT}{identity}"
    result = fit(
        config, corpus, progress=progress, checkpoint=checkpoint, on_epoch=on_epoch, old=old
    )
    if old and corpus.test:
        earned = _score_without(old.origin, corpus, result.predictions)[1]
        result.metrics.update(zip(("test", "precision", "recall"), earned or (), strict=True))
    trained_on, others = _score_without(result.tagger._origin, corpus, result.predictions)
    result.metrics.update(test_trained_on=trained_on, test_of_others=others and others.value)
    if result.tagger._origin.cutting.missed:
        log.warning(
            "This tagger will take only tokens: it cannot cut raw text as its data was cut."
        )
    if not result.metrics["learned"]:
        log.warning(
            "This tagger failed to learn: it scores {dev:.2f} on dev, and giving each word its "
            "most frequent label scores {baseline:.2f}. Try more epochs, or another "
            "learning rate.".format(**result.metrics)
        )
    return result


def _identity(config: RunConfig, corpus: Corpus, start: Place | None, names: object) -> str:
    """Of all that a run starts from, by content: a path may hold something else by now."""
    if start is None:
        vectors = config.vectors and vectors_fingerprint(config.vectors)
        weights = [Pretrained(str(config.bert)).fingerprint(), vectors]
    else:
        weights = [file_digest(Path(start, MANIFEST))]
    documents = [sentence.opens_document for sentence in all_sentences(corpus)]
    parts = [config.model_dump_json(), corpus.fingerprint, documents, weights, names]
    return sha256(repr([*parts, TRAINING_REVISION]).encode()).hexdigest()[:12]


def _score_without(
    origin: Origin, corpus: Corpus, predictions: list[list[str]]
) -> tuple[int, Score | None]:
    """How many of test's sentences a tagger has learned, and the score of the rest."""
    others = [at for at, sentence in enumerate(corpus.test) if not origin.has_learned(sentence)]
    gold, given = [corpus.test[at] for at in others], [predictions[at] for at in others]
    found = score(gold, given, spans=bool(corpus.scheme)) if others else None
    return len(corpus.test) - len(others), found


def fit(
    config: RunConfig,
    corpus: Corpus,
    *,
    progress: bool = True,
    checkpoint: Path | None = None,
    on_epoch: Callable[[dict[str, Any]], object] | None = None,
    decode_twice: bool = False,
    old: saving.Saved | None = None,
    scores_only: bool = False,
    name: str = "",
) -> TrainResult:
    """`train`, for a resolved config. With a `checkpoint` file it can be killed and resumed.

    With `scores_only` the tagger is not for use, which saves learning how to cut raw text.
    With `decode_twice`, a run with constraints="decode" is also scored without them.
    """
    device = choose_device(config.device)
    with torch.random.fork_rng([device] if device.type == "cuda" else []), torch.enable_grad():
        trainer = Trainer(config, corpus, device, progress, old.model if old else None)
        backend = choose_backend(config.backend, device, len(trainer.model.tagset.chain_labels))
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
        origin = Origin(corpus.language, corpus.synthetic)
        if not scores_only:
            origin = origin_of(corpus, trainer.sentences, config.seed, old.origin if old else None)
        return scored(trainer, backend, origin, decode_twice)


def scored(trainer: Trainer, backend: str, origin: Origin, twice: bool) -> TrainResult:
    """Go back to the kept epoch, and score it on test."""
    model, corpus, history = trainer.model, trainer.corpus, trainer.state.history
    best = trainer.state.kept()
    model.requires_grad_(False).load_state_dict(trainer.state.best_weights)
    dev = best["dev"]
    if model.lexicon.dictionary and corpus.scheme:
        dev = choose_hints(model, trainer.labelled, trainer.dev_score)
    encoded, started = model.encode(trainer.in_context(corpus.test)), perf_counter()
    paths = trainer.decode(encoded)
    tag_seconds, on_test = perf_counter() - started, _on_test(trainer, paths)
    predictions = on_test.pop("labels")
    if twice and trainer.config.constraints == "decode":
        plain = _on_test(trainer, trainer.decode(encoded, constrained=False))
        plain["dev"] = trainer.dev_score(constrained=False)
        on_test |= {f"{name}_unconstrained": value for name, value in plain.items()}
    baseline = baseline_score(trainer.labelled, corpus)
    metrics = {
        "metric": "f1" if corpus.scheme else "accuracy",
        "dev": dev,
        **on_test,
        "synthetic": corpus.synthetic,
        "best_epoch": best["epoch"],
        "baseline": baseline,
        "learned": dev >= baseline and dev > 0,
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
        "computed_in": trainer.precision,
    }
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
