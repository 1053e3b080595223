"""A labelled sentence, the tasks it can serve, and the limits that every reader enforces."""

from dataclasses import dataclass

from workbench.errors import InputError

TASKS = ("ner", "chunking", "np-chunking", "upos", "xpos", "segmentation")
POS_TASKS = ("upos", "xpos")

MAX_LINE_CHARACTERS = 1_000_000
MAX_SENTENCE_TOKENS = 10_000
MAX_LABELS = 1_000


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words with a label each and, where the data has them as an input, a POS tag each."""

    words: tuple[str, ...]
    labels: tuple[str, ...]
    pos: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for field in ("words", "labels") if self.pos is None else ("words", "labels", "pos"):
            values = getattr(self, field)
            if isinstance(values, str):
                raise InputError(f"{field} is one string. Give a list with an item for each word.")
            if len(values) != len(self.words):
                raise InputError(
                    f"{len(self.words)} words but {len(values)} {field}. Give one for each word."
                )
            object.__setattr__(self, field, tuple(values))

    def __len__(self) -> int:
        return len(self.words)
