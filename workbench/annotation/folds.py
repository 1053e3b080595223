"""Cross-validation: for each sentence of a file, a tagger that never saw it."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.data.corpora.demo import is_demo
from workbench.data.corpus import Corpus
from workbench.data.hashing import wording
from workbench.data.reading.splits import Split
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.settings.recipes import default_epochs
from workbench.tagging.tagger import Tagger
from workbench.training.resolve import resolve
from workbench.training.run import fit

FOLDS = 5
FEWEST_SENTENCES = 2 * FOLDS
_DEV_SENTENCES = 200

log = logging.getLogger("workbench")


def folds_of(sentences: Sequence[Sentence], seed: int) -> list[int]:
    """Each sentence's fold. Copies share one, or each would vouch for the other's labels."""
    keys = [hashlib.sha256(f"{seed}:{wording(s.words)}".encode()).digest() for s in sentences]
    fold = {key: place % FOLDS for place, key in enumerate(sorted(set(keys)))}
    return [fold[key] for key in keys]


def cross_validate(split: Split, config: RunConfig) -> Iterator[tuple[Tagger, list[int]]]:
    """One tagger at a time, with the indexes of the sentences that were kept from it."""
    return trained(split, config, folds_of(split.sentences, config.seed), range(FOLDS))


def trained(
    split: Split, config: RunConfig, folds: Sequence[int], wanted: Sequence[int]
) -> Iterator[tuple[Tagger, list[int]]]:
    """The same for the `wanted` folds alone, given each sentence's fold."""
    sentences = split.sentences
    if len({wording(sentence.words) for sentence in sentences}) < FEWEST_SENTENCES:
        raise InputError(
            f"{split.name} has fewer than {FEWEST_SENTENCES} different sentences. An audit "
            "learns from the file itself: label more first."
        )
    tokens = sum(map(len, sentences))
    # Fewer epochs than `train` gives a large file, since there are five taggers to pay for.
    config = config.replace(epochs=config.epochs or default_epochs(6 * tokens))
    log.info(f"{len(wanted)} tagger(s) will each learn from 80% of these {tokens:,} tokens.")
    synthetic = is_demo(sentences)
    whole = Corpus(split.name, split.task, (), (), (), split.scheme, config.language, synthetic)
    for fold in wanted:
        held = [index for index, own in enumerate(folds) if own == fold]
        corpus = replace(
            whole,
            train=tuple(s for s, own in zip(sentences, folds, strict=True) if own != fold),
            # These choose only the epoch, and show how far the tagger can be trusted.
            dev=tuple(sentences[index] for index in held[:_DEV_SENTENCES]),
            test=tuple(sentences[index] for index in held),
        )
        name = f"Tagger {fold + 1} of {FOLDS}"
        yield fit(resolve(config, corpus), corpus, name=name).tagger, held
