"""What `workbench inspect` says: a JSON-safe summary of one or more splits, and its text form."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from workbench.data.corpora.sources import find_corpus, read_splits
from workbench.data.formats.xlsx import sheet_splits
from workbench.data.passages import retokenised
from workbench.data.readers import read_split
from workbench.data.reading.lines import shown
from workbench.data.reading.offsets import DROPPED_SPANS
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.schemes import is_stray, to_spans
from workbench.data.sentence import unreachable_spans

_SHOWN = 60  # labels, or words of the first sentence, in the text form


def summarise(files: Sequence[str | Path], reading: Reading) -> dict:
    """Describe the first file and, under `others`, the rest and how they differ from it.

    A folder, a workbook or a corpus name alone stands for its splits.
    """
    path = Path(files[0])
    if len(files) == 1 and str(path) != "-" and (not path.is_file() or sheet_splits(path)):
        splits = list(read_splits(find_corpus(str(files[0]), reading)).values())
    else:
        splits = [read_split(file, reading) for file in files]
    others = [_describe(s, reading) | _compare(s, splits[:i]) for i, s in enumerate(splits) if i]
    return _describe(splits[0], reading) | {"others": others}


def _describe(split: Split, reading: Reading) -> dict[str, Any]:
    sentences, first = split.sentences, split.sentences[0]
    lengths = list(map(len, sentences))
    types = Counter(span.type for s in sentences if split.scheme for span in to_spans(s.labels))
    as_tagged = retokenised(
        sentences, split.scheme, task=split.task, split_digits=reading.split_digits
    )
    unreachable = Counter(text for s in as_tagged for text, _ in unreachable_spans(s))
    return {
        "file": split.name,
        "format": split.format,
        "scheme": split.scheme,
        "sentences": len(sentences),
        "tokens": sum(lengths),
        "spans": types.total() if split.scheme else None,
        "repairs": split.repairs,
        "unknown_labels": split.unknown,
        "dropped_spans": split.notes[DROPPED_SPANS],
        "notes": dict(split.notes),
        "unreachable_spans": unreachable.total(),
        "unreachable_examples": [text for text, _ in unreachable.most_common(3)],
        "stray_tags": {k: n for k, n in split.labels.items() if split.scheme and is_stray(k)},
        "lengths": {"shortest": min(lengths), "median": median(lengths), "longest": max(lengths)},
        "distinct_words": len({word for sentence in sentences for word in sentence.words}),
        "repeated_sentences": len(sentences) - len({sentence.words for sentence in sentences}),
        "labels": dict(split.labels.most_common()),
        "span_types": dict(types.most_common()),
        "first": {
            "words": list(first.words),
            "labels": list(first.labels),
            "pos": list(first.pos) if first.pos else None,
        },
    }


def _compare(split: Split, earlier: Sequence[Split]) -> dict[str, Any]:
    known = {word for sentence in earlier[0].sentences for word in sentence.words}
    unseen = Counter(word for s in split.sentences for word in s.words if word not in known)
    texts = {other.name: {sentence.words for sentence in other.sentences} for other in earlier}
    return {
        "unseen_words": len(unseen),
        "unseen_tokens": unseen.total(),
        "unseen_labels": {k: n for k, n in split.labels.items() if k not in earlier[0].labels},
        "shared_sentences": {
            name: sum(sentence.words in text for sentence in split.sentences)
            for name, text in texts.items()
        },
    }


def summary_text(summary: Mapping[str, Any]) -> str:
    return "\n\n".join(map(_section, [summary, *summary["others"]]))


def _counts(counts: Mapping[str, int]) -> str:
    listed = [f"{name} ({count:,})" for name, count in counts.items()]
    return ", ".join(listed[:_SHOWN] + ["…"] * (len(listed) > _SHOWN)) or "none"


def _section(found: Mapping[str, Any]) -> str:
    first, lengths = found["first"], found["lengths"]
    pairs = [f"{w}/{label}" for w, label in zip(first["words"], first["labels"], strict=True)]
    rows = {
        "format": found["format"] or "a list in memory",
        "sentences": f"{found['sentences']:,} ({found['repeated_sentences']:,} repeated)",
        "tokens": f"{found['tokens']:,} ({found['distinct_words']:,} distinct)",
        "lengths": "{shortest:,} to {longest:,}, median {median:g}".format(**lengths),
        "scheme": (found["scheme"] or "").upper() or "not span tags: scored by accuracy",
    }
    if found["scheme"]:
        rows["spans"] = f"{found['spans']:,} ({found['repairs']:,} repaired)"
    if found["unreachable_spans"]:
        rows["unreachable"] = (
            f"{found['unreachable_spans']:,} of those spans end inside a token or cross a line's "
            "or sentence's end, so `tag` cannot find them and they score as missed: "
            + ", ".join(map(shown, found["unreachable_examples"]))
        )
    if any(found["span_types"]):
        rows["types"] = _counts(found["span_types"])
    if found["stray_tags"]:
        rows["stray tags"] = _counts(found["stray_tags"])
    if found["unknown_labels"]:
        rows["unknown"] = f"{found['unknown_labels']:,} tokens are labelled ?"
    if found["notes"]:
        rows["in reading"] = _counts(found["notes"])
    rows["labels"] = _counts(found["labels"])
    if first["pos"]:
        rows["POS input"] = " ".join(first["pos"][:10]) + " …" * (len(pairs) > 10)
    rows["first"] = " ".join(pairs[:_SHOWN]) + " …" * (len(pairs) > _SHOWN)
    if "unseen_words" in found:
        share = found["unseen_tokens"] / found["tokens"]
        rows["unseen words"] = f"{found['unseen_words']:,} ({share:.1%} of tokens)"
        rows["unseen labels"] = _counts(found["unseen_labels"])
        rows["sentences in"] = _counts(found["shared_sentences"])
    wrapper = textwrap.TextWrapper(100, break_on_hyphens=False, subsequent_indent=" " * 17)
    return "\n".join([found["file"], *(wrapper.fill(f"  {k:<15}{v}") for k, v in rows.items())])
