"""Whether the label `?` means that nobody has labelled the word, or is a tag like any other."""

from collections import Counter
from collections.abc import Iterable, Sequence

from workbench.data.schemes import UNKNOWN_LABEL, open_ends, to_spans
from workbench.data.sentence import Sentence


def count_unknown(sentences: Iterable[Sentence]) -> int:
    """How many words are unlabelled. None are if only signs are labelled `?`, as in some POS
    tag sets, or if words are labelled `.` and `,` too, as in restoring punctuation."""
    sentences = list(sentences)
    if not any(UNKNOWN_LABEL in sentence.labels for sentence in sentences):
        return 0
    on_words: Counter[str] = Counter()
    on_signs: Counter[str] = Counter()
    for sentence in sentences:
        for word, label in zip(sentence.words, sentence.labels, strict=True):
            if label in (UNKNOWN_LABEL, ".", ","):
                (on_words if any(map(str.isalnum, word)) else on_signs)[label] += 1
    punctuating = any(on_words[label] > on_signs[label] for label in ".,")
    if punctuating or not on_words[UNKNOWN_LABEL]:
        return 0
    return on_words[UNKNOWN_LABEL] + on_signs[UNKNOWN_LABEL]


def unscored(labels: Sequence[str], spans: bool) -> set[int]:
    """The unknown words, and those of each span that may run on into one."""
    places = {at for at, label in enumerate(labels) if label == UNKNOWN_LABEL}
    for start, end, _ in to_spans(labels) if places and spans else ():
        places |= {*range(start, end)} if any(open_ends(labels, start, end)) else set()
    return places
