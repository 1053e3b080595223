"""How far to trust a dictionary: what training sees of it, and what a match adds afterwards."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence

import torch

from workbench.data.corpus import Corpus
from workbench.data.dictionary import Dictionary
from workbench.data.hashing import wording
from workbench.data.schemes import SpanRange, from_spans, to_spans
from workbench.data.sentence import Sentence
from workbench.encoders.batches import EncodedSentences
from workbench.encoders.dictionary import COLUMN, LOWER, match_types, matches, places
from workbench.tagging.model import TaggingModel
from workbench.tagging.tagset import written_in

_SUSPECT = 0.8  # of the lone names, over which a dictionary came from their labels
_FEWEST = 3  # such names, that it takes to say so
_PRIOR = 4  # matches' worth of belief that a type is as often right as the others
_WEIGHTS = (1, 0.5, 2, 0, 4)  # of those that tie on dev, the first wins

log = logging.getLogger("workbench")

Matches = list[list[SpanRange]]


def _names(sentence: Sentence) -> dict[tuple[int, int], str]:
    return {(a, b): wording(sentence.words[a:b]) for a, b, _ in to_spans(sentence.labels)}


def _came_from(
    dictionary: Dictionary, split: Sequence[Sentence], train: Sequence[Sentence]
) -> bool:
    """Whether it has nearly all of the names that only this split's labels could have given."""
    alone = _lone_names(split, train)
    pairs = zip(split, alone, strict=True)
    held = sum(span[:2] in own for s, own in pairs for span in dictionary.matches(s.words))
    return held >= max(_FEWEST, _SUSPECT * sum(map(len, alone)))


def _lone_names(split: Sequence[Sentence], train: Sequence[Sentence]) -> list[set[tuple[int, int]]]:
    """The places of those that no training sentence has, but perhaps their own."""
    counts = Counter(name for sentence in train for name in set(_names(sentence).values()))
    own = int(split is train)
    return [{at for at, name in _names(s).items() if counts[name] == own} for s in split]


def _as_in_new_text(
    dictionary: Dictionary, split: Sequence[Sentence], train: Sequence[Sentence]
) -> Matches:
    """A dictionary that was made from these labels is always right here, and nowhere else.

    Then each sentence is matched without the names that it alone could have given.
    """
    hidden = (
        _lone_names(split, train) if _came_from(dictionary, split, train) else [()] * len(split)
    )
    return [matches(dictionary, s.words, own) for s, own in zip(split, hidden, strict=True)]


def mark_fairly(
    model: TaggingModel,
    encoded: EncodedSentences,
    split: Sequence[Sentence],
    train: Sequence[Sentence],
) -> None:
    """Give the split's sentences, which `encoded` opens with, the matches of new text."""
    if model.lexicon.dictionary and model.tagset.scheme:
        found = zip(_as_in_new_text(model.lexicon.dictionary, split, train), split, strict=True)
        ids = model.lexicon.ids(
            COLUMN, (m for own, s in found for m in from_spans(own, len(s), "bioes"))
        )
        encoded.columns[COLUMN][: len(ids)] = ids


def warn_of_faults(dictionary: Dictionary, corpus: Corpus) -> None:
    if not any(dictionary.matches(sentence.words) for sentence in corpus.train):
        log.warning("No name of the dictionary is in train. Is each a name, a tab and a type?")
    outcomes = {"dev": "so dev is scored without them", "test": "and if so that score is too high"}
    for part, outcome in outcomes.items() if corpus.scheme else ():
        if _came_from(dictionary, getattr(corpus, part), corpus.train):
            log.warning(
                f"The dictionary has nearly all of {part}'s names. It may have been made from "
                f"{part}'s labels, {outcome}."
            )


def choose_hints(
    model: TaggingModel, train: Sequence[Sentence], dev_score: Callable[[], float]
) -> float:
    """Set a trained model's `hints` at the weight that dev likes best, and give that weight."""
    set_hints(model, train, 1)
    unit = model.hints.clone()

    def score_at(weight: float) -> float:
        model.hints.copy_(weight * unit)
        return dev_score()

    model.hints.copy_((best := max(_WEIGHTS, key=score_at)) * unit)
    return best


def set_hints(model: TaggingModel, train: Sequence[Sentence], weight: float) -> None:
    """A few hundred sentences hold too few matches for an embedding alone to learn their worth."""
    lexicon, tagset = model.lexicon, model.tagset
    if lexicon.dictionary and tagset.scheme:
        odds = torch.zeros(model.hints.shape)
        for (listed, kind), value in _odds(lexicon.dictionary, train).items():
            labels = map(tagset.chain_labels.index, written_in(tagset.chain_scheme, places(kind)))
            odds[lexicon.ids(COLUMN, places(listed)), list(labels)] = value
        model.hints.copy_(weight * odds.log1p())


def _odds(dictionary: Dictionary, train: Sequence[Sentence]) -> dict[tuple[str, str], float]:
    """How many times likelier a match of each type is a span of each type than any word is."""
    made, right, spans = Counter[str](), Counter[tuple[str, str]](), Counter[str]()
    for found, sentence in zip(_as_in_new_text(dictionary, train, train), train, strict=True):
        gold = {(start, end): kind for start, end, kind in to_spans(sentence.labels)}
        spans.update(gold.values())
        made.update(span.type for span in found)
        right.update((span.type, gold[span[:2]]) for span in found if span[:2] in gold)
    words, odds = sum(map(len, train)), dict[tuple[str, str], float]()
    for listed in match_types(dictionary):
        case, named = LOWER * listed.endswith(LOWER), listed.removesuffix(LOWER).split("|")
        hits = sum(right[kind + case, kind] for kind in spans) + 0.5
        usual = hits / (sum(made[kind + case] for kind in spans) + 1)
        believed = dict.fromkeys(named, _PRIOR * usual / len(named))
        counts = {kind: right[listed, kind] + believed.get(kind, 0) for kind in spans}
        wrong = made[listed] + _PRIOR - sum(counts.values())
        odds |= {(listed, kind): counts[kind] / wrong * words / spans[kind] for kind in spans}
    return odds
