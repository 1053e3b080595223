"""A tagger against gold labels: scores by type, and how far its confidences can be trusted."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from workbench.data.schemes import convert, detect_scheme, from_spans, strict_spans
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.tagging.calibration import calibration
from workbench.tagging.scoring import f1_score, lenient_spans
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger

log = logging.getLogger("workbench")

Item = tuple[str, int, int]
"""A span's type or a token's label, then its first and its last token."""


def tag_gold(tagger: Tagger, sentences: Sequence[Sentence]) -> list[Tagged]:
    """Tag labelled sentences, once sure that their labels are the kind that the tagger gives."""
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
            log.warning(clash)
    if not fits:
        raise InputError(
            f"The file's labels ({', '.join(found[:4])}, ...) are not the tagger's "
            f"({', '.join(tagger.labels[:4])}, ...). Choose their column with --label-column."
        )
    return list(tagger.tag_many(sentences))


def evaluate(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], *, strict: bool = False
) -> dict[str, Any]:
    """A JSON-safe report. Strict scoring drops ill-formed spans, and lenient repairs them."""
    gold_scheme = detect_scheme(s.labels for s in sentences) if tagger.scheme else None
    correct, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
    token_trials: list[tuple[float, bool]] = []
    span_trials: list[tuple[float, bool]] = []
    for sentence, result in zip(sentences, tagged, strict=True):
        wanted = _items(sentence.labels, gold_scheme, strict)
        found = _items(_predicted_labels(tagger, result, strict), tagger.scheme, strict)
        for counts, items in ((correct, wanted & found), (predicted, found), (gold, wanted)):
            counts.update(kind for kind, _, _ in items)
        truth = convert(sentence.labels, tagger.scheme) if tagger.scheme else sentence.labels
        token_trials += zip(result.confidences, map(str.__eq__, truth, result.labels), strict=True)
        span_trials += [
            (span.confidence, (span.type or "_", span.start, span.end - 1) in wanted)
            for span in result.spans
        ]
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
        "accuracy": 100 * sum(right for _, right in token_trials) / len(token_trials),
        "sentences": len(sentences),
        "tokens": len(token_trials),
        "synthetic": tagger.synthetic,
        "by_type": by_type,
        "calibration": {"tokens": calibration(token_trials), "spans": calibration(span_trials)},
    }


def _predicted_labels(tagger: Tagger, result: Tagged, strict: bool = False) -> list[str]:
    if strict or not tagger.scheme:
        return result.labels
    return from_spans((span[:3] for span in result.spans), len(result.words), "iob2")


def _items(labels: Sequence[str], scheme: str | None, strict: bool) -> set[Item]:
    if scheme is None:
        return {(label, position, position) for position, label in enumerate(labels)}
    if strict:
        labels = from_spans(strict_spans(labels, scheme), len(labels), "iob2")
    return lenient_spans(labels)


def conlleval_lines(
    tagger: Tagger, sentences: Iterable[Sentence], tagged: Iterable[Tagged]
) -> Iterator[str]:
    """Word, gold and prediction, with spans in IOB2. conlleval splits at every space."""
    for sentence, result in zip(sentences, tagged, strict=True):
        gold = convert(sentence.labels, "iob2") if tagger.scheme else sentence.labels
        for row in zip(sentence.words, gold, _predicted_labels(tagger, result), strict=True):
            yield " ".join("_".join(cell.split()) or "_" for cell in row) + "\n"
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
    for unit, found in report["calibration"].items():
        if found:
            lines.append(
                f"Calibration error of {unit} {found['error']:.2f} (mean confidence "
                f"{found['confidence']:.2f}, correct {found['correct']:.2f})"
            )
    if report["synthetic"]:
        lines.append("This tagger was trained on synthetic data: its scores are no evidence.")
    return "\n".join(lines)
