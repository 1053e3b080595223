"""What the rest of a file says of a disputed label, which a tagger alone cannot know."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from workbench.annotation.labels import in_scheme, marked
from workbench.data.hashing import wording
from workbench.data.schemes import SpanRange
from workbench.data.sentence import Sentence

_UNSEEN = 0.5  # added to every count
_WAYS_TO_MOVE_AN_END = 3
_SEVERAL_SLIPS = 0.01

Phrase = tuple[str, ...]


class Evidence:
    """Each method gives log odds that the proposed labels are right, and the file's are not."""

    def __init__(
        self, sentences: Sequence[Sentence], scheme: str | None, asked: Iterable[Phrase]
    ) -> None:
        """`asked` are the phrases in dispute. Copies of a sentence count once."""
        self._scheme = scheme and "bioes"  # in which a label tells where its span ends
        self._asked = {part for phrase in asked for part in (phrase, *zip(phrase))}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for phrase in self._asked:
            self._lengths[phrase[0]].add(len(phrase))
        self._distinct = {wording(sentence.words): sentence for sentence in reversed(sentences)}
        self._counts = Counter(use for s in self._distinct.values() for use in self._uses(s))
        types = Counter(span.type for s in sentences for span in marked(s.labels, scheme))
        self._types = max(1, len(types))
        self._density = max(1, types.total()) / sum(map(len, sentences))

    def of_usage(self, sentence: Sentence, proposed: Sequence[str], start: int, end: int) -> float:
        """By how other sentences label these words, together and one by one."""
        own = Counter(self._uses(self._distinct[wording(sentence.words)]))
        old, new = (tuple(in_scheme(x, self._scheme)) for x in (sentence.labels, proposed))

        def odds(a: int, b: int) -> float:
            uses = ((sentence.words[a:b], labels[a:b]) for labels in (new, old))
            for_new, for_old = (self._counts[use] - own[use] + _UNSEEN for use in uses)
            return math.log(for_new / for_old)

        changed = [at for at in range(start, end) if old[at] != new[at]] or [start]
        return odds(start, end) + fmean(odds(at, at + 1) for at in changed)

    def of_slip(self, given: Sequence[SpanRange], proposed: Sequence[SpanRange]) -> float:
        """Each kind of slip is as likely as another, but some can be made in more ways."""
        if not given:
            return 0.0
        if not proposed:
            return math.log(self._density / self._types)
        old, new = given[0], proposed[0]
        steps = abs(old.start - new.start) + abs(old.end - new.end) + (old.type != new.type)
        if steps > 1 or given[1:] or proposed[1:]:
            return math.log(_SEVERAL_SLIPS)
        return -math.log(_WAYS_TO_MOVE_AN_END if old.type == new.type else max(1, self._types - 1))

    def _uses(self, sentence: Sentence) -> Iterable[tuple[Phrase, Phrase]]:
        words, labels = sentence.words, tuple(in_scheme(sentence.labels, self._scheme))
        for start, word in enumerate(words):
            for end in (start + length for length in self._lengths.get(word, ())):
                if end <= len(words) and words[start:end] in self._asked:
                    yield words[start:end], labels[start:end]
