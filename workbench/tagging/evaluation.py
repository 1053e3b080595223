"""A tagger against gold labels: scores by type, and how far its confidences can be trusted."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from workbench.data.cutting_learner import came_as_tokens
from workbench.data.passages import retokenised
from workbench.data.schemes import (
    convert,
    detect_scheme,
    from_spans,
    strict_spans,
    to_spans,
)
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.data.unknown import count_unknown, unscored
from workbench.errors import InputError
from workbench.tagging.calibration import calibration
from workbench.tagging.scoring import f1_score, lenient_spans, scored_items
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger, cutting_of, learned_by

log = logging.getLogger("workbench")


class Block(NamedTuple):
    """A sentence of conlleval's file: a row for each word."""

    words: Sequence[str]
    gold: Sequence[str]
    predicted: Sequence[str]
    unknown: Collection[int] = ()


def as_tagged(tagger: Tagger, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """Sentences that came from raw text, cut as this tagger cuts it."""
    if all(map(came_as_tokens, sentences)):
        return sentences
    scheme, config = detect_scheme(sentence.labels for sentence in sentences), tagger.config
    options: dict[str, Any] = {"split_digits": config.split_digits, "cutting": cutting_of(tagger)}
    return retokenised(sentences, scheme, tagger.language, config.task, **options)


def tag_gold(tagger: Tagger, sentences: Sequence[Sentence]) -> list[Tagged]:
    for clash in check_labels(tagger, sentences):
        log.warning(clash)
    return list(tagger.tag_many(sentences))


def check_labels(tagger: Tagger, sentences: Sequence[Sentence]) -> list[str]:
    """Refuse labels that are not the kind that the tagger gives, and return any doubts."""
    clashes = []
    found = sorted({label for sentence in sentences for label in sentence.labels})
    if tagger.scheme:
        known = {label[2:] for label in tagger.labels if label != "O"}
        types = {kind for s in sentences for kind, _, _ in lenient_spans(s.labels)} - {"_"}
        fits = detect_scheme(s.labels for s in sentences) and (not types or types & known)
    else:
        known, types = set(tagger.labels), set(found)
        fits = types & known
    spellings = {name.casefold(): name for name in known}
    for name in sorted(types - known):
        if ours := spellings.get(name.casefold()):
            clash = f"The file has {name!r} where the tagger has {ours!r}, and letter case counts."
            if not fits:
                raise InputError(clash)
            clashes.append(clash)
    if not fits:
        raise InputError(
            f"The file's labels ({', '.join(found[:4])}, ...) are not the tagger's "
            f"({', '.join(tagger.labels[:4])}, ...). Choose their column with --label-column."
        )
    return clashes


def evaluate(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], *, strict: bool = False
) -> dict[str, Any]:
    """A JSON-safe report. Its scores are counted from `scored_rows`, as conlleval would."""
    blocks = scored_rows(tagger, sentences, tagged, strict=strict)
    correct, predicted, gold = _counts(tagger, blocks)
    agreements = [a == b for block in blocks for a, b in zip(*block[1:3], strict=True)]
    total = f1_score(correct.total(), predicted.total(), gold.total())
    by_type = {}
    for kind in sorted(gold.keys() | predicted.keys()):
        f1, precision, recall = f1_score(correct[kind], predicted[kind], gold[kind])
        name = "word" if tagger.config.task == "segmentation" else kind
        by_type[name] = {"precision": precision, "recall": recall, "f1": f1, "support": gold[kind]}
    return {
        "metric": "f1" if tagger.scheme else "accuracy",
        "mode": tagger.scheme and ("strict" if strict else "lenient"),
        "score": total.value,
        "precision": tagger.scheme and total.precision,
        "recall": tagger.scheme and total.recall,
        "f1": tagger.scheme and total.value,
        "accuracy": 100 * sum(agreements) / max(1, len(agreements)),
        "sentences": len(sentences),
        "tokens": len(agreements),
        "unreachable_spans": len(blocks) - len(sentences),
        "unknown_labels": count_unknown(sentences),
        **_beside_training(tagger, sentences, tagged, strict),
        "synthetic": tagger.synthetic,
        "by_type": by_type,
        "calibration": _calibrations(tagger, _blocks(tagger, sentences, tagged, strict), tagged),
    }


def _counts(tagger: Tagger, blocks: Iterable[Block]) -> tuple[Counter[str], ...]:
    """By type, how many were correct, predicted and in the gold."""
    correct, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
    for block in blocks:
        wanted, found = (scored_items(labels, bool(tagger.scheme)) for labels in block[1:3])
        for counts, items in ((correct, wanted & found), (predicted, found), (gold, wanted)):
            counts.update(kind for kind, _, _ in items)
    return correct, predicted, gold


def _beside_training(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], strict: bool
) -> dict[str, Any]:
    """How many of the sentences the tagger was trained on, and the score of the others."""
    if (learned := learned_by(tagger, sentences)) is None:
        return {"trained_on": None, "score_of_others": None}
    others = [at for at, known in enumerate(learned) if not known]
    own = [sentences[at] for at in others], [tagged[at] for at in others]
    counts = _counts(tagger, scored_rows(tagger, *own, strict=strict))
    score = f1_score(*(kinds.total() for kinds in counts)).value
    return {"trained_on": sum(learned), "score_of_others": score if others else None}


def trained_on_text(trained_on: int, sentences: int, score_of_others: float | None) -> str:
    if score_of_others is None:
        return f"It was trained on all {sentences:,} sentences, so this says nothing of new text."
    return (
        f"It was trained on {trained_on:,} of these {sentences:,} sentences. "
        f"On the other {sentences - trained_on:,} it scores {score_of_others:.2f}."
    )


def scored_rows(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], *, strict: bool = False
) -> list[Block]:
    """Each sentence with its spans in IOB2, and then each unreachable span as a missed word.

    Strict scoring drops ill-formed spans, and lenient repairs them. Unknown words are left out,
    and so is a predicted span that holds one.
    """
    rows = []
    for block in _blocks(tagger, sentences, tagged, strict):
        known = [at for at in range(len(block.words)) if at not in block.unknown]
        words, gold, predicted = ([cells[at] for at in known] for cells in block[:3])
        rows.append(Block(words, gold, predicted))
    return rows


def _blocks(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], strict: bool
) -> list[Block]:
    gold_scheme = tagger.scheme and (detect_scheme(s.labels for s in sentences) or tagger.scheme)
    blocks, partial = [], count_unknown(sentences)
    for sentence, result in zip(sentences, tagged, strict=True):
        labels = sentence.labels
        unknown = unscored(labels, bool(tagger.scheme)) if partial else set()
        if not (tagger.scheme and gold_scheme):
            blocks.append(Block(sentence.words, labels, result.labels, unknown))
            continue
        gold = strict_spans(labels, gold_scheme) if strict else to_spans(labels)
        spans = strict_spans(result.labels, tagger.scheme) if strict else result.spans
        found = [span[:3] for span in spans if unknown.isdisjoint(range(span.start, span.end))]
        wanted, given = (from_spans(own, len(sentence), "iob2") for own in (gold, found))
        blocks.append(Block(sentence.words, wanted, given, unknown))
    return blocks + [
        Block([text], from_spans([(0, 1, kind)], 1, "iob2"), ["O"])
        for sentence in sentences
        for text, kind in unreachable_spans(sentence)
    ]


def _calibrations(tagger: Tagger, blocks: list[Block], tagged: Sequence[Tagged]) -> dict[str, Any]:
    """A confidence is that of a label or span as `tag` shows it, so that is what must be right."""
    tokens: list[tuple[float, bool]] = []
    spans: list[tuple[float, bool]] = []
    for (_, gold, predicted, unknown), result in zip(blocks, tagged, strict=False):
        truth = convert(gold, tagger.scheme) if tagger.scheme else gold
        trials = zip(result.confidences, map(str.__eq__, truth, result.labels), strict=True)
        tokens += [trial for at, trial in enumerate(trials) if at not in unknown]
        wanted, kept = set(to_spans(gold)), set(to_spans(predicted))
        spans += [(s.confidence, s[:3] in wanted) for s in result.spans if s[:3] in kept]
    return {"tokens": calibration(tokens), "spans": calibration(spans)}


def conlleval_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """conlleval splits at every space, and takes the word -X- for the end of a sentence."""
    for block in blocks:
        for row in zip(*block[:3], strict=True):
            line = " ".join("_".join(cell.split()) or "_" for cell in row)
            yield "_" * line.startswith("-X- ") + line + "\n"
        yield "\n"


def report_text(report: dict[str, Any]) -> str:
    from tabulate import tabulate

    rows = [
        [kind, *(f"{row[name]:.2f}" for name in ("precision", "recall", "f1")), row["support"]]
        for kind, row in report["by_type"].items()
    ]
    align = ("left", "right", "right", "right", "right")
    headers = ("Type", "P", "R", "F1", "Gold")
    lines = [tabulate(rows, headers, disable_numparse=True, colalign=align)] if rows else []
    if report["mode"]:
        how = "ill-formed spans dropped" if report["mode"] == "strict" else "as conlleval counts"
        lines.append(
            f"\nSpan F1 {report['f1']:.2f}, precision {report['precision']:.2f}, "
            f"recall {report['recall']:.2f} ({report['mode']}: {how})"
        )
    else:
        lines.append("")
    lines.append(f"Token accuracy {report['accuracy']:.2f} over {report['tokens']:,} tokens")
    if report["trained_on"] is None:
        lines.append("This tagger is too old to know whether it was trained on these sentences.")
    elif count := report["trained_on"]:
        lines.append(trained_on_text(count, report["sentences"], report["score_of_others"]))
    if count := report["unknown_labels"]:
        lines.append(
            f"Words labelled ?: {count:,}. They, and spans that may hold one, are not scored."
        )
    if count := report["unreachable_spans"]:
        lines.append(f"Gold spans that no tokens match: {count:,}. Each counts as a missed token.")
    for unit, found in report["calibration"].items():
        if found:
            excess = found["confidence"] - found["correct"]
            lines.append(
                f"Calibration error of {unit} {found['error']:.2f} (on average, confidence is "
                f"{abs(excess):.2f} too {'high' if excess > 0 else 'low'})"
            )
    if report["synthetic"]:
        lines.append("This tagger was trained on synthetic data: its scores are no evidence.")
    return "\n".join(lines)
