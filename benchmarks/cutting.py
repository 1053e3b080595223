"""How much of the gold raw text can reach: by the language's rules, and as learned from train.

    python -m benchmarks.cutting [dev]

A span is reached if tokens of one sentence start and end where it does. For a treebank, the units
are its words, and the text is its own. The other corpora kept no text: theirs has a space between
tokens, but none inside brackets, before closing punctuation or before an English clitic.
"""

import logging
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from tabulate import tabulate

from workbench import load_corpus
from workbench.data.corpora.sources import find_corpus
from workbench.data.corpus import Corpus, cutting_for
from workbench.data.cutting import Cutting
from workbench.data.reading.lines import open_text
from workbench.data.reading.options import Reading
from workbench.data.schemes import to_spans
from workbench.data.text import tokenise

CORPORA = """conll2000 conll2002-es conll2002-nl wnut17 ud-en-ewt ud-en-partut ud-vi-vtb
ud1.4-zh-gsd"""
_LEANS_LEFT = re.compile(r"[.,;:!?)%]|n't|'(s|re|ve|ll|d|m)")


class Text(NamedTuple):
    line: str
    units: list[tuple[int, int]]


def printed(corpus: Corpus, part: str) -> Iterator[Text]:
    for sentence in getattr(corpus, part):
        line, places = "", []
        for word in sentence.words:
            line += " " * bool(line and line[-1] not in "($¿¡" and not _LEANS_LEFT.fullmatch(word))
            places.append((len(line), len(line := line + word)))
        yield Text(
            line, [(places[a][0], places[b - 1][1]) for a, b, _ in to_spans(sentence.labels)]
        )


def of_treebank(corpus: Corpus, part: str) -> Iterator[Text]:
    with open_text(find_corpus(corpus.name, Reading()).sources[part]) as lines:
        blocks = "".join(lines).strip().split("\n\n")
    for block in blocks:
        line, places = "", []
        for row in (row.split("\t") for row in block.splitlines()):
            if row[0].isdigit():
                places.append((len(line), len(line := line + row[1])))
                line += " " * ("SpaceAfter=No" not in row[9] and corpus.language != "zh")
        yield Text(line, places)


def reached(texts: list[Text], corpus: Corpus, cutting: Cutting) -> float:
    count = 0
    for line, units in texts:
        for tokens in tokenise([line], language=corpus.language, cutting=cutting):
            if corpus.scheme:
                starts, ends = ({token[side] for token in tokens} for side in (1, 2))
                count += sum(start in starts and end in ends for start, end in units)
            else:
                count += len({token[1:] for token in tokens}.intersection(units))
    return 100 * count / sum(len(text.units) for text in texts)


def alike(texts: list[Text], corpus: Corpus, part: str, cutting: Cutting) -> float:
    """The share of spans that are also cut into the corpus's own tokens."""
    count = 0
    for (line, units), sentence in zip(texts, getattr(corpus, part), strict=True):
        found = [
            t for own in tokenise([line], language=corpus.language, cutting=cutting) for t in own
        ]
        for (start, end), (a, b, _) in zip(units, to_spans(sentence.labels), strict=True):
            inside = tuple(token.text for token in found if start <= token.start < end)
            count += inside == sentence.words[a:b]
    return 100 * count / sum(len(text.units) for text in texts)


def rows(part: str) -> Iterator[dict[str, str]]:
    for corpus in map(load_corpus, CORPORA.split()):
        texts = list((printed if corpus.scheme else of_treebank)(corpus, part))
        both = Cutting(), cutting_for(corpus, Cutting())
        reach = [f"{reached(texts, corpus, cutting):.1f}" for cutting in both]
        same = [f"{alike(texts, corpus, part, c):.1f}" for c in both] if corpus.scheme else reach
        yield {
            "Corpus": f"`{corpus.name}`",
            "Of": "spans" if corpus.scheme else "words",
            "Reached": " → ".join(reach),
            "With the corpus's tokens": " → ".join(same),
            "Raw text": "refused" if both[1].missed else "taken",
        }


if __name__ == "__main__":
    logging.disable()
    print(tabulate(list(rows("dev" if "dev" in sys.argv else "test")), "keys", tablefmt="github"))
