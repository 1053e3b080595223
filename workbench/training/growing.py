"""A saved tagger's weights, with room for new words and labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import torch
from torch import Tensor

from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.encoders.base import Input
from workbench.encoders.dictionary import COLUMN, all_marks
from workbench.encoders.lexicon import FIRST_ID, UNKNOWN, Lexicon, count_strings
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.tagging.model import TaggingModel
from workbench.tagging.tagset import TagSet


def grown_model(
    old: TaggingModel, config: RunConfig, corpus: Corpus, sentences: Sequence[Sentence]
) -> TaggingModel:
    """It scores the old labels as `old` does: a new string starts as the unknown one."""
    new = TagSet.learn(sentences, corpus.scheme, config.scheme).chain_labels
    labels = tuple(dict.fromkeys([*old.tagset.chain_labels, *new]))
    lexicon = _grown(old.lexicon, sentences)
    old.requires_grad_(True)  # a fine-tuned model is shared, and was loaded to tag
    model = TaggingModel(config, lexicon, replace(old.tagset, chain_labels=labels))
    sparse = {f"{n}.weight" for n, m in model.named_modules() if getattr(m, "sparse", False)}
    stacked = {
        f"inputs.{name}.{table}": [(old.lexicon.rows(c), lexicon.rows(c)) for c in columns]
        for name, part in model.inputs.items()
        for table, columns in cast(Input, part).stacked_tables().items()
    }
    sizes, before = (len(old.tagset.chain_labels), len(labels)), old.state_dict()
    for name, weight in model.state_dict().items():
        if name == "hints":  # they are counted anew
            continue
        known = before[name].to(weight.device)
        if known.shape == weight.shape:
            weight.copy_(known)
        elif name in sparse or name.startswith("inputs."):
            had, has = zip(*stacked.get(name, [(len(known), len(weight))]), strict=True)
            for rows, grown in zip(known.split(had), weight.split(has), strict=True):
                grown[: len(rows)], grown[len(rows) :] = rows, rows[UNKNOWN]
        else:
            places = (
                _places(*pair, *sizes) for pair in zip(known.shape, weight.shape, strict=True)
            )
            weight[torch.meshgrid(*places, indexing="ij")] = known
    if lexicon.word_starts and "word" in model.inputs:
        ids, vectors = lexicon.word_starts
        model.state_dict()["inputs.word.table.weight"][ids] = vectors
    return model


def _places(size: int, grown: int, labels: int, more: int) -> Tensor:
    """Where the entries along one axis of an old weight go in the new one."""
    old = torch.arange(size)
    if size == grown or (size, grown) == (labels, more):
        return old
    if (size, grown) == (labels + 1, more + 1):  # the label before the sentence stays last
        return old.masked_fill(old == labels, more)
    if (size, grown) == (labels**2, more**2):
        return old // labels * more + old % labels
    raise InputError("This tagger's potential cannot take new labels. Train it anew on all data.")


def vocabulary(lexicon: Lexicon, column: str, sentences: Sequence[Sentence]) -> list[str]:
    if lexicon.dictionary and column == COLUMN:
        return all_marks(lexicon.dictionary)
    return count_strings(lexicon.column(column), sentences)


def _grown(old: Lexicon, sentences: Sequence[Sentence]) -> Lexicon:
    vocabularies, promoted = {}, {}
    for column, known in old.vocabularies.items():
        strings, added = vocabulary(old, column, sentences), dict[str, None]()
        for string, index in zip(strings, old.ids(column, strings), strict=True):
            if index >= old.rows(column):
                word = old.pretrained_words[index - old.rows(column)]
                added[word], promoted[word] = None, index - old.rows(column)
            elif index == UNKNOWN:
                folds = column == "word" and "shape" in old.vocabularies
                added[old.entry(column, string.lower() if folds else string)] = None
        vocabularies[column] = [*known, *added]
    left = [row for row, word in enumerate(old.pretrained_words) if word not in promoted]
    ids = {word: index for index, word in enumerate(vocabularies.get("word", ()), FIRST_ID)}
    starts = torch.tensor([ids[w] for w in promoted]), old.pretrained_vectors[[*promoted.values()]]
    return replace(
        old,
        form="NFC",  # as training reads it
        vocabularies=vocabularies,
        pretrained_words=[old.pretrained_words[row] for row in left],
        pretrained_vectors=old.pretrained_vectors[left],
        word_starts=starts if promoted else None,
    )
