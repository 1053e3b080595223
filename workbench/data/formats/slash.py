"""A sentence a line, as word/TAG word/TAG, or as word/POS/TAG."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.reading import columns
from workbench.data.reading.base import Format, Found, content
from workbench.data.reading.lines import Line, LineError, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import Row, read_columns, sentences, split_spaces

_GROUP_ENDS = re.compile(r"(.+?/[^/\]]+|)((?:\](?:/?\w+)?)+)")
_TOUCHING_GROUPS = re.compile(r"(/\w+\]/?\w+)(?=\[)")


def _ungrouped(line: str) -> list[str]:
    """Brackets group words, as in `[a/ns b/n]nt`, and are no part of a word or a tag."""
    line = re.sub(r"(?<=/\w)(\w*)\u3000+", r"\1 ", line)  # an ideographic space after a tag
    tokens = [t for t in split_spaces(_TOUCHING_GROUPS.sub(r"\1 ", line)) if t not in ("[", "]")]
    opened: list[int] = []
    for index, token in enumerate(tokens if "]" in line else ()):
        if opens := re.match(r"\[+(?=.+/)", token):
            opened += [index] * opens.end()
        if opened and (closed := _GROUP_ENDS.fullmatch(token)) and (closed[1] or "/" not in token):
            tokens[index] = closed[1]
            for _ in range(min(len(opened), closed[2].count("]"))):
                start = opened.pop()
                tokens[start] = tokens[start][1:]
    return list(filter(None, tokens))


def read(lines: Iterable[Line], reading: Reading, sign: str = "/") -> Found:
    head, lines = peek(lines)
    tokens = (t.replace("\\" + sign, "_") for line in content(head) for t in _ungrouped(line))
    counts = Counter(token.count(sign) for token in tokens if all(token.split(sign)))
    # Words may hold the sign too, so only what nearly all tokens have can be columns.
    shared = (n for n in counts if sum(counts[m] for m in counts if m >= n) > 0.9 * counts.total())
    tags = max([1, *shared]) if counts.total() > 1 else 1

    def rows() -> Iterator[Row]:
        for number, line in lines:
            if line.startswith("# ") and sign not in line:
                continue
            for token in _ungrouped(line):
                word, cells = token, list[str]()
                for _ in range(tags):
                    cut = word.rfind(sign, 0, -1)  # In `///` both the word and the tag are a slash.
                    if cut < 1:
                        shape = "word" + f"{sign}TAG" * tags
                        raise LineError(number, f"{shown(token)} has no tag. Write it as {shape}.")
                    word, cells = word[:cut], [word[cut + 1 :], *cells]
                yield number, [word.replace("\\" + sign, sign), *cells]
            yield number, []

    if tags == 1 and reading.word_column is None and reading.label_column is None:
        return sentences(rows(), columns.Columns(0, 1, None))
    return read_columns(rows(), reading)


def recognises(head: Sequence[Line], reading: Reading, sign: str = "/") -> bool:
    tokens = [token for line in content(head) for token in _ungrouped(line)]
    return reading.labelled and sum(sign in token[1:-1] for token in tokens) > 0.9 * len(tokens)


FORMAT = Format(read, recognises)
