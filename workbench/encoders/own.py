"""Inputs that are a function from a sentence's words to a string for each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from torch import Tensor, nn

from workbench.components import Settings, constructed
from workbench.data.dictionary import Dictionary
from workbench.data.sentence import Sentence
from workbench.encoders.base import Input, embedding_table
from workbench.encoders.batches import Batch
from workbench.encoders.dictionary import marks
from workbench.encoders.lexicon import Column, Lexicon, column_name
from workbench.errors import InputError


class WordFeatures(Input):
    """A subclass is built with no arguments, and each distinct string gets an embedding."""

    column: str
    table: nn.Embedding

    def features(self, words: Sequence[str]) -> Iterable[str]:
        """A string for each word of one sentence."""
        raise InputError(f"{type(self).__name__} needs a method features(self, words).")

    def forward(self, batch: Batch) -> Tensor:
        return self.table(batch[self.column])

    @classmethod
    def reading(cls, lexicon: Lexicon) -> "WordFeatures":
        """One that can give its features, and has no weights yet."""
        return constructed(cls, {})

    @classmethod
    def built(cls, name: str, lexicon: Lexicon, settings: Settings) -> Input:
        made = cls.reading(lexicon)
        made.column, made.size = column_name(name), settings["feature_size"]
        made.table = embedding_table(lexicon.rows(made.column), made.size)
        return made

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return {"feature_size", "word_dropout"}


class DictionaryInput(WordFeatures):
    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__()
        self.dictionary = dictionary

    @classmethod
    def reading(cls, lexicon: Lexicon) -> WordFeatures:
        assert lexicon.dictionary is not None
        return cls(lexicon.dictionary)

    def features(self, words: Sequence[str]) -> list[str]:
        return marks(self.dictionary, words)

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return {"dictionary", "feature_size"}


def with_own_columns(lexicon: Lexicon, inputs: Mapping[str, type[Input]]) -> Lexicon:
    columns = {
        column_name(name): Column(partial(_strings, kind.reading(lexicon)), 1, by_word=False)
        for name, kind in inputs.items()
        if issubclass(kind, WordFeatures)
    }
    return replace(lexicon, own_columns=columns)


def _strings(reader: WordFeatures, sentence: Sentence) -> list[str]:
    found = reader.features(list(sentence.words))
    strings = list(found) if isinstance(found, Iterable) and not isinstance(found, str) else [found]
    if (
        isinstance(found, str)
        or len(strings) != len(sentence)
        or not all(isinstance(string, str) for string in strings)
    ):
        raise InputError(
            f"{type(reader).__name__}.features must return a string for each of a sentence's "
            f"{len(sentence)} words, and gave {strings!r:.80}."
        )
    return strings
