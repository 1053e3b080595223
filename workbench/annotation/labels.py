"""One sentence's labels: in a tagger's scheme, as spans, and as pins change them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate

from workbench.data.schemes import SpanRange, convert, to_spans
from workbench.data.sentence import Sentence
from workbench.data.text import Token
from workbench.errors import InputError
from workbench.tagging.tagger import Tagger


def as_tokens(words: Sequence[str]) -> list[Token]:
    """Words in a form that no tagger cuts again, as a segmenter does with bare strings."""
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return [Token(word, at, at + len(word)) for word, at in zip(words, starts, strict=False)]


def in_scheme(labels: Sequence[str], scheme: str | None) -> list[str]:
    return convert(labels, scheme) if scheme else list(labels)


def marked(labels: Sequence[str], scheme: str | None) -> list[SpanRange]:
    """The spans that labels stand for, or else each word with its label."""
    return to_spans(labels) if scheme else [SpanRange(i, i + 1, x) for i, x in enumerate(labels)]


def with_edits(
    decided: Sequence[str], then: Sequence[str], now: Sequence[str], scheme: str | None
) -> list[str]:
    """A decision on labels that were `then`. Where the file was edited since, the file wins."""
    decided, then, now = (in_scheme(labels, scheme) for labels in (decided, then or now, now))
    edited = {place for place, label in enumerate(now) if label != then[place]}
    spans = [range(*span[:2]) for labels in (decided, now) for span in marked(labels, scheme)]
    while reached := {i for span in spans if not edited.isdisjoint(span) for i in span} - edited:
        edited |= reached
    return in_scheme([now[i] if i in edited else x for i, x in enumerate(decided)], scheme)


def repinned(
    tagger: Tagger, sentence: Sentence, labels: Sequence[str], pins: Mapping[int, str]
) -> list[str]:
    """`labels` with the pins. The tagger labels anew only the spans that these break.

    The rest is held, since a person has read it, and knows it better than the tagger does.
    """
    changed = {place for place, label in pins.items() if label != labels[place]}
    if not changed:
        return list(labels)
    wanted = dict(enumerate(labels)) | dict(pins)
    spans = [range(start, end) for start, end, _ in marked(labels, tagger.scheme)]
    # A pin such as I-LOC may need the word before it too, and B-LOC in BIOES the word after.
    for steps in ((0,), (0, -1), (0, 1), (0, -1, 1)):
        touched = {place + step for place in changed for step in steps}
        free = touched.union(*(span for span in spans if not touched.isdisjoint(span))) - {*pins}
        # The tagger may lack a label of the file. No span of its own may run into that word.
        held = {i: x if x in tagger.labels else "O" for i, x in wanted.items() if i not in free}
        held = {place: label for place, label in held.items() if label in tagger.labels}
        with suppress(InputError):
            found = tagger.tag(as_tokens(sentence.words), pos=sentence.pos, pinned=held).labels
            merged = [found[place] if place in free else wanted[place] for place in wanted]
            whole = in_scheme(merged, tagger.scheme)
            if all(whole[place] == label for place, label in pins.items()):
                return whole
    raise InputError(f"No well-formed {tagger.scheme} labelling has the pinned labels.")
