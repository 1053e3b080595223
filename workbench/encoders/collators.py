"""What a batch holds beside an id a token: spellings, and word pieces. It needs no torch."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from workbench.data.sentence import Sentence
from workbench.encoders.arrays import BatchRows, Collate
from workbench.encoders.lexicon import OUTSIDE, Lexicon

FILTER_WIDTH = 3
SPELLING_ENDS = 12
"""Of a very long word (a URL, say), this much is read from each end."""

WordSplitter = Callable[[Iterable[str]], dict[str, list[int]]]  # gives each word's pieces


def spelling_collator(lexicon: Lexicon, sentences: Sequence[Sentence]) -> Collate:
    rows: dict[str, int] = {}
    words = np.array([rows.setdefault(w, len(rows)) for s in sentences for w in s.words])
    spellings = np.full((len(rows), 2 * SPELLING_ENDS), OUTSIDE, dtype=np.int64)
    ends = [word[:SPELLING_ENDS] + word[SPELLING_ENDS:][-SPELLING_ENDS:] or " " for word in rows]
    filled = np.arange(2 * SPELLING_ENDS) < np.array(list(map(len, ends)))[:, None]
    spellings[filled] = lexicon.ids("char", "".join(ends))

    def collate(chosen: BatchRows) -> dict[str, np.ndarray]:
        inside, pointers = chosen.tokens >= 0, np.zeros_like(chosen.tokens)
        used, pointers[inside] = np.unique(words[chosen.tokens[inside]], return_inverse=True)
        own, sizes = spellings[used], filled[used].sum(axis=1)
        spaced = np.full((len(own), own.shape[1] + 2), OUTSIDE)
        spaced[:, 1:-1] = own
        at = np.flatnonzero(spaced != OUTSIDE)
        return {
            "spelling": pointers,
            "spellings": own[:, : sizes.max()],
            "windows": spaced.ravel()[at[:, None] + np.arange(FILTER_WIDTH) - 1],
            "word_starts": sizes.cumsum() - sizes,
        }

    return collate


class PieceCollator:
    """Each sentence's pieces, with those of its context, and where its own words begin and end."""

    def __init__(self, pieces_of: WordSplitter, sentences: Sequence[Sentence]) -> None:
        texts = [(*s.context[0], *s.words, *s.context[1]) for s in sentences]
        split = pieces_of(word for text in texts for word in text)
        self.rows: dict[str, list[np.ndarray]] = {"pieces": [], "bounds": []}
        for sentence, text in zip(sentences, texts, strict=True):
            bounds = np.cumsum([0, *(len(split[word]) for word in text)])
            self.rows["bounds"].append(bounds[len(sentence.context[0]) :][: len(sentence) + 1])
            self.rows["pieces"].append(np.array([p for w in text for p in split[w]], np.int32))
        self.sizes = np.array([len(pieces) for pieces in self.rows["pieces"]], dtype=np.int64)

    def __call__(self, chosen: BatchRows) -> dict[str, np.ndarray]:
        padded = {}
        for name, rows in self.rows.items():
            own = [rows[index] for index in chosen.indexes]
            padded[name] = np.full((len(own), max(map(len, own))), -1, dtype=np.int64)
            for row, values in zip(padded[name], own, strict=True):
                row[: len(values)] = values
        return padded
