"""A labelled sentence, the tasks it can serve, and the limits that every reader enforces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from workbench.data.schemes import SpanRange, to_spans
from workbench.errors import InputError

TASKS = ("ner", "chunking", "np-chunking", "upos", "xpos", "segmentation")
POS_TASKS = ("upos", "xpos")

MAX_LINE_CHARACTERS = 1_000_000
MAX_JSON_CHARACTERS = 200_000_000  # of a file that is one JSON value, and so is held whole
MAX_SENTENCE_TOKENS = 10_000
MAX_LABELS = 1_000


class Passage(NamedTuple):
    """Where a sentence stood in raw text. All positions count the characters of `text`."""

    text: str
    start: int
    end: int
    offsets: tuple[tuple[int, int], ...] = ()  # of each word
    unreachable: tuple[SpanRange, ...] = ()  # gold spans that no labels of these words can give
    tokenised: bool = False  # the file gave the words, so they are never cut again


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words with a label each and, where the data has them as an input, a POS tag each."""

    words: tuple[str, ...]
    labels: tuple[str, ...]
    pos: tuple[str, ...] | None = None
    passage: Passage | None = field(default=None, kw_only=True, compare=False, repr=False)
    opens_document: bool = field(default=False, kw_only=True, compare=False, repr=False)
    context: tuple[tuple[str, ...], tuple[str, ...]] = field(
        default=((), ()), kw_only=True, compare=False, repr=False
    )
    """The words before and after it that a fine-tuned model may see."""
    id: Any = field(default=None, kw_only=True, compare=False, repr=False)
    """That of the record, or the name of the document, that it came from."""
    fields: Mapping[str, Any] | None = field(default=None, kw_only=True, compare=False, repr=False)
    """That record's other fields, if it was read to be converted."""

    def __post_init__(self) -> None:
        for name in ("words", "labels") if self.pos is None else ("words", "labels", "pos"):
            values = getattr(self, name)
            if isinstance(values, str):
                raise InputError(f"{name} is one string. Give a list with an item for each word.")
            if len(values) != len(self.words):
                raise InputError(
                    f"{len(self.words)} words but {len(values)} {name}. Give one for each word."
                )
            object.__setattr__(self, name, tuple(values))

    def __len__(self) -> int:
        return len(self.words)


def unreachable_spans(sentence: Sentence) -> list[tuple[str, str]]:
    """The text and type of each gold span that the sentence's labels cannot hold."""
    passage = sentence.passage or Passage("", 0, 0)
    return [(passage.text[start:end], kind) for start, end, kind in passage.unreachable]


def count_types(sentences: Iterable[Sentence], spans: bool) -> Counter[str]:
    """Of their spans or, where the labels are not span tags, their labels."""
    if spans:
        return Counter(span.type for sentence in sentences for span in to_spans(sentence.labels))
    return Counter(label for sentence in sentences for label in sentence.labels)
