"""One run, from top to bottom: resolve the settings, load the data, build, fit and score."""

import logging
from collections.abc import Callable, Sequence
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from workbench.data.corpus import Corpus, all_sentences, subset
from workbench.data.dictionary import read_dictionary
from workbench.data.vectors import vectors_fingerprint
from workbench.encoders.pretrained import Pretrained
from workbench.errors import InputError
from workbench.files import file_digest
from workbench.settings.config import RunConfig
from workbench.tagging import saving
from workbench.tagging.bootstrap import interval
from workbench.tagging.calibration import by_threshold
from workbench.tagging.manifest import MANIFEST
from workbench.tagging.origin import Origin, origin_of
from workbench.tagging.scoring import f1_score, sentence_counts
from workbench.tagging.tagger import Tagger
from workbench.training.continuing import continued, require_its_types
from workbench.training.fitting import TrainResult, scored, trained
from workbench.training.folding import all_labelled, cross_validated, require_foldable
from workbench.training.held_out import HeldOut, on_dev
from workbench.training.resolve import corpus_for, resolve
from workbench.training.teaching import require_known_past, text_files, with_taught
from workbench.training.trust import set_hints, warn_of_faults

TRAINING_REVISION = 2
"""Part of every run's key. Raise it when a change outside the components alters a run's result."""

Place = str | PathLike[str]
CHECKPOINT = ".checkpoint-"
log = logging.getLogger("workbench")


def train(
    config: RunConfig,
    *,
    progress: bool = True,
    start: Place | None = None,
    forget: bool = False,
    teacher: Tagger | Place | None = None,
    text: Place | Sequence[Place] = (),
    folds: int | None = None,
    on_epoch: Callable[[dict[str, Any]], object] | None = None,
    _checkpoints: Path | None = None,
) -> TrainResult:
    """Train one tagger, keep its best epoch on dev, and score that once on test.

    With `start`, the folder of a saved tagger, it goes on from that, which stays as it is. The data
    must then have all of that tagger's types, unless it may `forget` them.
    It also learns from the files or folders of `text`, as `teacher` labels them, or else as a first
    tagger of its own does. With `folds`, it cross-validates on train and dev together, which gives
    the `dev` score, and then learns from them all. `on_epoch` is called with each row of `history`.
    """
    if not isinstance(config, RunConfig):
        raise InputError("train takes a RunConfig, as in train(RunConfig(corpus='train.conll')).")
    if on_epoch and not callable(on_epoch):
        raise InputError(f"on_epoch takes a function of one row, not {on_epoch!r:.60}.")
    files = text_files(text, teacher)
    if folds is not None:
        require_foldable(config, folds, taught=bool(files))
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
    names = read_dictionary(config.dictionary) if config.dictionary and not old else None
    if names := old.model.lexicon.dictionary if old else names:
        warn_of_faults(names, corpus)
    given, held = corpus, None
    if folds:
        require_foldable(config, folds, taught=False)  # now with the old tagger's schedule
        corpus, config = all_labelled(config, corpus), config.replace(fraction=1, kept_epoch="last")
        held = cross_validated(config, corpus, folds, old, progress)
    config = resolve(config, corpus)
    if config.span_share and progress:
        log.info(f"Taking {config.span_share:.1%} of the words to be in spans: see span_share.")
    checkpoint = None
    if _checkpoints and config.bert_rate:  # the same call goes on from its last epoch there
        identity = _identity(config, corpus, start, names and names.salt)
        checkpoint = _checkpoints / f"{CHECKPOINT}{identity}"
    options: dict[str, Any] = {"progress": progress, "checkpoint": checkpoint, "on_epoch": on_epoch}
    trainer = trained(config, corpus, old=old, name="All sentences" if folds else "", **options)
    if held:
        set_hints(trainer.model, trainer.labelled, held.hint_weight)
    held = held or on_dev(trainer)
    origin = origin_of(given, trainer.sentences, config.seed, old.origin if old else None)
    result = scored(trainer, held, origin)
    result.metrics.update(
        folds=folds,
        **_of_held_out(held, trainer.model.temperature, bool(folds and corpus.scheme)),
        **_of_test(corpus, result.predictions, origin, old.origin if old else None),
    )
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


def _of_held_out(held: HeldOut, temperature: float, thresholds: bool) -> dict[str, Any]:
    assert held.response
    counts = held.response.counts
    found = {"temperature": temperature, **_how_sure("dev", counts)}
    if thresholds:  # no sentence is left on which `evaluate` could show these
        found["thresholds"] = by_threshold(held.response.at(temperature), counts[:, 2])
    return found


def _of_test(
    corpus: Corpus, predictions: list[list[str]], origin: Origin, old: Origin | None
) -> dict[str, Any]:
    """What an earlier tagger learned counts in no score."""
    spans = bool(corpus.scheme)
    counts = sentence_counts(corpus.test, predictions, spans=spans)
    fair = counts[[not (old and old.has_learned(sentence)) for sentence in corpus.test]]
    others = counts[[not origin.has_learned(sentence) for sentence in corpus.test]]
    found = _how_sure("test", fair) | {
        "test_trained_on": len(counts) - len(others),
        "test_of_others": f1_score(*others.sum(axis=0).tolist()).value if len(others) else None,
    }
    if len(fair):
        names = ("test", "precision", "recall") if spans else ("test",)
        found.update(zip(names, f1_score(*fair.sum(axis=0).tolist()), strict=False))
    return found


def _how_sure(split: str, counts: np.ndarray) -> dict[str, Any]:
    """A split's 95% interval, and its number of gold spans, or else of words."""
    found = [*interval(counts)[1:], int(counts[:, 2].sum())] if len(counts) else [None] * 3
    return dict(zip((f"{split}_low", f"{split}_high", f"{split}_count"), found, strict=True))


def fit(
    config: RunConfig,
    corpus: Corpus,
    *,
    decode_twice: bool = False,
    scores_only: bool = False,
    **options: Any,
) -> TrainResult:
    """`train`, for a resolved config. The `options` are those of `trained`.

    With `scores_only` the tagger is not for use, which saves learning how to cut raw text, and a
    temperature. With `decode_twice`, a run with constraints="decode" is also scored without them.
    """
    trainer, origin = trained(config, corpus, **options), Origin(corpus.language, corpus.synthetic)
    if not scores_only:
        origin = origin_of(corpus, trainer.sentences, config.seed, None)
    return scored(trainer, on_dev(trainer, confidences=not scores_only), origin, decode_twice)
