"""From settings as given to settings as run: the corpus that they name, and what it decides."""

import logging
from typing import Any

from workbench.data.corpora.holdout import Holdout, spread_tenths
from workbench.data.corpus import Corpus, in_language, read_corpus
from workbench.data.cutting import AS_THE_LANGUAGE, Cutting
from workbench.data.reading.options import Reading, Remembered
from workbench.errors import InputError
from workbench.potentials.base import PAPER_SCALE
from workbench.settings.config import DEFAULTS, RunConfig
from workbench.settings.parts import encoder_settings
from workbench.settings.recipes import default_epochs
from workbench.training.criteria import trained_parts
from workbench.training.partial import likely_span_share

USUAL_OVERLAP = 0.2  # of a split's tokens: news repeats itself, and Spanish NER's dev has 0.11
log = logging.getLogger("workbench")


def corpus_for(
    config: RunConfig,
    *,
    remembered: Remembered | None = None,
    holdout: Holdout = spread_tenths,
    cutting: Cutting = AS_THE_LANGUAGE,
) -> Corpus:
    """The options are for going on from a saved tagger."""
    others = {"dev": config.dev_file, "test": config.test_file}
    reading = Reading.among(dict(config) | {"remembered": remembered})
    corpus = read_corpus(config.corpus, reading, others, config.split, holdout)
    labels = {label for sentence in corpus.train for label in sentence.labels}
    if len(labels) == 1:
        raise InputError(
            f"{corpus.name}: every label is {min(labels)!r}, so there is nothing to learn. "
            "Check --label-column."
        )
    _warn_of_leaks(corpus)
    if config.language or cutting != AS_THE_LANGUAGE:
        return in_language(corpus, config.language or corpus.language, cutting)
    return corpus


def _warn_of_leaks(corpus: Corpus) -> None:
    seen = {sentence.words for sentence in corpus.train}
    for name, split in {"dev": corpus.dev, "test": corpus.test}.items():
        leaked = sum(len(sentence) for sentence in split if sentence.words in seen)
        if leaked and (share := leaked / sum(map(len, split))) > USUAL_OVERLAP:
            log.warning(
                f"{corpus.name}: {share:.0%} of {name}'s tokens are in sentences that train has "
                "too, so its score will be too high."
            )


def resolve(config: RunConfig, corpus: Corpus) -> RunConfig:
    """Fill in every setting that waits for the corpus or the encoder."""
    settings = dict(config)
    parts = trained_parts(settings)
    for reason in parts.refusals(settings, DEFAULTS):
        raise InputError(reason)
    tokens = config.fraction * sum(map(len, corpus.train)) + sum(map(len, corpus.taught))
    changes: dict[str, Any] = dict.fromkeys(parts.idle_switches(settings))
    for kind in parts.inputs.values():
        changes |= kind.resolved(settings, corpus)
    if config.unlabelled == "unknown":
        likely = likely_span_share(corpus)
        changes["span_share"] = config.span_share or likely
    epochs = default_epochs(max(1, round(tokens)), bool(config.bert_rate))
    epochs *= 4 if config.schedule == "until-flat" else 1  # it is then only a limit
    scale = parts.encoder and parts.encoder.starting_scale(encoder_settings(settings))
    return config.replace(
        **changes,
        task=corpus.task,
        epochs=config.epochs or epochs,
        init_scale=config.init_scale or scale or PAPER_SCALE,
        constraints=config.constraints if corpus.scheme else "none",
    )
