"""Text with spans given by offsets, cut into sentences: for training, and as `tag` cuts it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.data.cutting import AS_THE_LANGUAGE, Cutting
from workbench.data.schemes import UNKNOWN_LABEL, SpanRange, from_spans, to_spans
from workbench.data.sentence import Passage, Sentence
from workbench.data.text import Token, tokenise


def cut_at_spans(sentences: Iterable[list[Token]], spans: Sequence[SpanRange]) -> list[list[Token]]:
    """Tokens that can express every span. This looks at the gold, so it serves only training."""
    edges = sorted({edge for start, end, _ in spans for edge in (start, end)})
    cut: list[list[Token]] = []
    for sentence in sentences:
        latest = bisect_left(spans, (sentence[0].start,)) - 1
        if not cut or latest < 0 or spans[latest].end <= sentence[0].start:
            cut.append([])
        for word, start, end in sentence:
            inside = edges[bisect_left(edges, start + 1) : bisect_left(edges, end)]
            pieces = pairwise([start, *inside, end])
            cut[-1] += [Token(word[a - start : b - start], a, b) for a, b in pieces]
    return cut


def labelled(
    whole: Passage, sentences: list[list[Token]], spans: Sequence[SpanRange], scheme: str
) -> Iterator[Sentence]:
    """The sentences of a passage with its spans, which are in order and end on no white space."""
    bounds = [whole.start, *(tokens[0].start for tokens in sentences[1:]), whole.end]
    for tokens, (start, end) in zip(sentences, pairwise(bounds), strict=False):
        opens = {token.start: index for index, token in enumerate(tokens)}
        closes = {token.end: index for index, token in enumerate(tokens, 1)}
        reached, unreachable = [], []
        for span in spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]:
            if span.start in opens and span.end in closes:
                reached.append((opens[span.start], closes[span.end], span.type))
            else:
                unreachable.append(span)
        offsets = tuple(token[1:] for token in tokens)
        yield Sentence(
            tuple(token.text for token in tokens),
            tuple(from_spans(reached, len(tokens), scheme)),
            passage=Passage(whole.text, start, end, offsets, tuple(unreachable), whole.tokenised),
        )


def retokenised(
    sentences: Sequence[Sentence],
    scheme: str | None,
    language: str | None = None,
    task: str | None = None,
    *,
    at_spans: bool = False,
    split_digits: bool = False,
    cutting: Cutting = AS_THE_LANGUAGE,
) -> tuple[Sentence, ...]:
    """Sentences that came from raw text, cut again as a tagger of this language and task would.

    A span that ends inside a token or crosses a sentence's end is then `unreachable`, unless
    `at_spans` cuts for it. Sentences that came as tokens, or have unknown labels, stay as they are.
    """
    if scheme is None:
        return tuple(sentences)
    found: list[Sentence] = []
    for stretch in stretches(sentences):
        first, last = passage_of(stretch[0]), stretch[-1].passage
        if (
            not (first and last)
            or first.tokenised
            or any(UNKNOWN_LABEL in s.labels for s in stretch)
        ):
            found += stretch
            continue
        whole, spans = Passage(first.text, first.start, last.end), character_spans(stretch)
        tokens = list(
            tokenise(
                [whole.text[whole.start : whole.end]],
                language=language,
                characters=task == "segmentation",
                split_digits=split_digits,
                cutting=cutting,
                offset=whole.start,
            )
        )
        cut = labelled(whole, cut_at_spans(tokens, spans) if at_spans else tokens, spans, scheme)
        for index, sentence in enumerate(cut):
            old = stretch[min(index, len(stretch) - 1)]
            opens = old.opens_document and not index
            found.append(replace(sentence, opens_document=opens, context=old.context, id=old.id))
    return tuple(found)


def character_spans(sentences: Iterable[Sentence]) -> list[SpanRange]:
    """In order, all the spans of sentences of one text, the unreachable ones too."""
    spans: list[SpanRange] = []
    for sentence in sentences:
        if passage := sentence.passage:
            spans += passage.unreachable
            for start, end, kind in to_spans(sentence.labels):
                spans.append(
                    SpanRange(passage.offsets[start][0], passage.offsets[end - 1][1], kind)
                )
    return sorted(spans)


def passage_of(sentence: Sentence) -> Passage | None:
    """A sentence whose words were changed after reading no longer stands for its text."""
    passage = sentence.passage
    quoted = passage and tuple(passage.text[start:end] for start, end in passage.offsets)
    return passage if quoted == sentence.words else None


def stretches(sentences: Iterable[Sentence], lines: int = 1) -> Iterator[list[Sentence]]:
    """Runs of sentences that follow each other in one text, or of up to `lines` with no text."""
    run: list[Sentence] = []
    before = None
    for sentence in sentences:
        passage = passage_of(sentence)
        if before and passage:
            follows = (before.end, before.text) == (passage.start, passage.text)
        else:
            follows = not (before or passage or sentence.opens_document) and len(run) < lines
        if run and not (follows and run[-1].id == sentence.id):
            yield run
            run = []
        run.append(sentence)
        before = passage
    yield from [run] if run else []
