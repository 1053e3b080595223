"""The words around a sentence in its document, as FLERT gives them (Schweter and Akbik 2020)."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from workbench.data.sentence import Sentence


def with_context(sentences: Iterable[Sentence], size: int) -> Iterator[Sentence]:
    """Each sentence, with up to `size` words on each side. It reads no further ahead than that."""
    if not size:
        yield from sentences
        return
    before: deque[str] = deque(maxlen=size)
    waiting: deque[Sentence] = deque()

    def first() -> Sentence:
        sentence = waiting.popleft()
        after = islice(chain.from_iterable(other.words for other in waiting), size)
        sentence = replace(sentence, context=(tuple(before), tuple(after)))
        before.extend(sentence.words)
        return sentence

    for sentence in sentences:
        if sentence.opens_document:
            while waiting:
                yield first()
            before.clear()
        waiting.append(sentence)
        while sum(map(len, islice(waiting, 1, None))) >= size:
            yield first()
    while waiting:
        yield first()
