"""A new tagger for a corpus: its lexicon, its labels and its starting weights."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.data.vectors import load_vectors
from workbench.encoders.bert import Bert
from workbench.encoders.characters import clues_for
from workbench.encoders.embeddings import INPUT_COLUMNS
from workbench.encoders.lexicon import FIRST_ID, Lexicon, count_strings
from workbench.potentials.table import potential_class
from workbench.tagging.config import RunConfig, has_char_cnn
from workbench.tagging.model import EXTRA_COLUMNS, TaggingModel
from workbench.tagging.setup import has_pos
from workbench.tagging.tagger import Tagger
from workbench.tagging.tagset import TagSet

COMMON_WORDS = 50_000
"""The most frequent pretrained vectors stay in a tagger, for words that its corpus lacked."""


class Start(NamedTuple):
    tagger: Tagger
    forgettable: dict[str, torch.Tensor]
    """For each column that word dropout hides, which of its ids have no pretrained vector."""


def untrained_tagger(
    config: RunConfig,
    corpus: Corpus,
    sentences: Sequence[Sentence],
    bert_size: int,
    bert: Bert | None,
) -> Start:
    """Only `sentences` are learned from. The rest of the corpus keeps its pretrained vectors."""
    everything = (*corpus.train, *corpus.dev, *corpus.test)
    needs = potential_class(config.potential).needs
    columns = [column for kind in config.inputs.split("+") for column in INPUT_COLUMNS[kind]]
    columns += [column for need, column in EXTRA_COLUMNS.items() if need in needs]
    if "pos" in columns and not has_pos(corpus):
        columns.remove("pos")
    clues = clues_for(corpus.train) if has_char_cnn(config) else ()
    vocabularies = {column: count_strings(column, sentences) for column in (*columns, *clues)}

    rows: dict[str, int] = {}
    matrix = torch.empty(0, config.word_size)
    if config.vectors:
        words = {word for sentence in everything for word in sentence.words}
        vectors = load_vectors(config.vectors, words, common=COMMON_WORDS)
        rows = {word: row for row, word in enumerate(vectors.words)}
        matrix = torch.tensor(vectors.matrix)
    trained = vocabularies.get("word", [])
    if trained and has_char_cnn(config):
        # The CNN sees case, so "The" can share the row of "the", unless it has its own vector.
        trained[:] = dict.fromkeys(word if word in rows else word.lower() for word in trained)
    others = sorted(rows.keys() - set(trained), key=rows.__getitem__)
    lexicon = Lexicon(vocabularies, others, matrix[[rows[word] for word in others]], bert_size)

    tagset = TagSet.learn(sentences, corpus.scheme, config.scheme)
    model = TaggingModel(config, lexicon, len(tagset.chain_labels))
    sources = torch.tensor([rows.get(word, rows.get(word.lower(), -1)) for word in trained])
    if config.vectors:
        table = model.get_parameter("inputs.word.table.weight").detach()[FIRST_ID:]
        table[sources >= 0] = matrix[sources[sources >= 0]]
    tagger = Tagger(config, lexicon, tagset, model, corpus.language, corpus.synthetic, bert)
    forgettable = {"word": torch.nn.functional.pad(sources < 0, (FIRST_ID, 0))} if trained else {}
    forgettable |= {column: torch.arange(lexicon.rows(column)) >= FIRST_ID for column in clues}
    return Start(tagger, forgettable)
