"""Tokens of white space, as a spaCy `Doc` has. No model reads them, but they keep their places."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from workbench.data.schemes import SCHEMES, to_spans
from workbench.errors import InputError
from workbench.tagging.tagged import Tagged


def is_blank(token: Any) -> bool:
    text = getattr(token, "text", token)
    return isinstance(text, str) and not text.strip()


def has_blanks(tokens: Iterable[Any]) -> bool:
    """Most tokens are plain strings, which need no look at each."""
    with suppress(TypeError):
        return not all(map(str.strip, tokens))
    return any(map(is_blank, tokens))


def pins_among_words(pinned: Mapping[int, str], tokens: Sequence[Any]) -> dict[int, str]:
    """Pins that count all the tokens, as they count those that are not blank."""
    places = [at for at, token in enumerate(tokens) if not is_blank(token)]
    numbers = {at: number for number, at in enumerate(places)}
    for at in pinned.keys() - numbers.keys():
        raise InputError(f"Cannot pin token {at}: of these {len(tokens)}, it is no word.")
    return {numbers[at]: label for at, label in pinned.items()}


def with_blanks(tagged: Tagged, tokens: Sequence[Any], scheme: str | None) -> Tagged:
    """A blank is part of the span around it, or else `O`. Among POS tags it has an empty one."""
    places = [at for at, token in enumerate(tokens) if not is_blank(token)]

    def spread(values: Sequence[Any], filled: list[Any]) -> list[Any]:
        for at, value in zip(places, values, strict=True):
            filled[at] = value
        return filled

    def labelled(labels: Sequence[str]) -> list[str]:
        filled = ["O" if scheme else ""] * len(tokens)
        for start, end, _ in to_spans(labels) if scheme else ():
            for at in range(places[start], places[end - 1]):
                filled[at] = SCHEMES[str(scheme)][1] + labels[start][1:]
        return spread(labels, filled)

    words = [getattr(token, "text", token) for token in tokens]
    placed = all(hasattr(token, "idx") for token in tokens)
    return replace(
        tagged,
        words=words,
        labels=labelled(tagged.labels),
        confidences=spread(tagged.confidences, [1.0] * len(tokens)),
        spans=[s._replace(start=places[s.start], end=places[s.end - 1] + 1) for s in tagged.spans],
        offsets=[(token.idx, token.idx + len(token)) for token in tokens] if placed else None,
        alternatives=[one._replace(labels=labelled(one.labels)) for one in tagged.alternatives],
    )
