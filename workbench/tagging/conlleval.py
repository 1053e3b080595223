"""The rows from which conlleval computes the scores of `evaluate`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.data.schemes import from_spans
from workbench.data.sentence import unreachable_spans
from workbench.tagging.answers import Answers
from workbench.tagging.scoring import as_labels


class Block(NamedTuple):
    """A sentence of conlleval's file: a row for each word."""

    words: Sequence[str]
    gold: Sequence[str]
    predicted: Sequence[str]


def blocks_of(answers: Answers) -> list[Block]:
    """Each sentence's scored words, with spans in IOB2; then each unreachable span as one word."""
    blocks, scheme = [], answers.scheme and "iob2"
    for sentence, (fates, unscored) in zip(answers.gold, answers.scored, strict=True):
        gold = as_labels((f for f in fates if f.is_gold), len(sentence), scheme)
        predicted = as_labels((f for f in fates if f.is_predicted), len(sentence), scheme)
        known = [at for at in range(len(sentence)) if at not in unscored]
        blocks.append(
            Block(*([row[at] for at in known] for row in (sentence.words, gold, predicted)))
        )
    return blocks + [
        Block([text], from_spans([(0, 1, kind)], 1, "iob2"), ["O"])
        for sentence in answers.gold
        for text, kind in unreachable_spans(sentence)
    ]


def conlleval_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """conlleval splits at every space, and takes the word -X- for the end of a sentence."""
    for block in blocks:
        for row in zip(*block, strict=True):
            line = " ".join("_".join(cell.split()) or "_" for cell in row)
            yield "_" * line.startswith("-X- ") + line + "\n"
        yield "\n"
