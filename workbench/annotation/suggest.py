"""The sentences of an unlabelled stream that would teach a tagger most for the words read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from workbench.data.hashing import wording
from workbench.data.reading.options import Reading
from workbench.data.sentence import Passage, Sentence
from workbench.progress import progress_bar
from workbench.tagging.inputs import read_units
from workbench.tagging.tagger import Tagger

_COST_OF_A_SENTENCE = 5  # in words; without it, lone words and headings would win


class Pick(NamedTuple):
    number: int
    score: float
    """How many of 100 words the tagger expects to get wrong, counting a sentence's own cost."""
    sentence: Sentence
    """With the tagger's labels."""


class _Shortlist:
    """The best picks so far, no two with one key. It never holds over twice `size`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._picks: dict[str, Pick] = {}

    def offer(self, key: str, pick: Pick) -> None:
        if key not in self._picks or pick.score > self._picks[key].score:
            self._picks[key] = pick
        if len(self._picks) >= 2 * self._size:
            self._picks = self.best()

    def best(self) -> dict[str, Pick]:
        ranks = {key: (pick.score, -pick.number) for key, pick in self._picks.items()}
        return {key: self._picks[key] for key in nlargest(self._size, ranks, key=ranks.__getitem__)}


def suggest(
    tagger: Tagger, files: Sequence[Path], reading: Reading, top: int, *, wrapped: bool = False
) -> list[Pick]:
    units = read_units(tagger, files, reading, wrapped=wrapped)
    pool = (sentence for unit in units for sentence in unit.sentences)
    with progress_bar(iterable=pool, unit=" sentences", delay=2) as counted:
        return most_useful(tagger, counted, top)


def most_useful(tagger: Tagger, pool: Iterable[Sentence], top: int) -> list[Pick]:
    """The most doubtful first, and one for each doubtful word before a second for any."""
    by_word, by_wording = _Shortlist(top), _Shortlist(top)
    sentences, texts = tee(sentence for sentence in pool if sentence.words)
    for number, (tagged, sentence) in enumerate(
        zip(tagger.tag_many(texts), sentences, strict=True)
    ):
        words, sure = tuple(tagged.words), tagged.confidences
        score = 100 * (len(words) - sum(sure)) / (len(words) + _COST_OF_A_SENTENCE)
        pick = Pick(number, score, _alone(sentence, words, tuple(tagged.labels)))
        by_word.offer(wording([words[sure.index(min(sure))]]), pick)
        by_wording.offer(wording(words), pick)
    picks: dict[str, Pick] = {}
    for pick in (*by_word.best().values(), *by_wording.best().values()):
        picks.setdefault(wording(pick.sentence.words), pick)
    return list(picks.values())[:top]


def _alone(sentence: Sentence, words: tuple[str, ...], labels: tuple[str, ...]) -> Sentence:
    """Without the rest of its document, which a pick would keep in memory."""
    if words != sentence.words:  # a segmenter labels their characters
        return Sentence(words, labels, id=sentence.id)
    if passage := sentence.passage:
        start, end = passage.offsets[0][0], passage.offsets[-1][1]
        offsets = tuple((a - start, b - start) for a, b in passage.offsets)
        passage = Passage(passage.text[start:end], 0, end - start, offsets, (), passage.tokenised)
    return replace(sentence, labels=labels, passage=passage, opens_document=False)
