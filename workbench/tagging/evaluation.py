"""A tagger against gold labels: scores by type, and how far its confidences can be trusted."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from workbench.data.cutting_learner import came_as_tokens
from workbench.data.passages import retokenised
from workbench.data.schemes import (
    SpanRange,
    detect_scheme,
    from_spans,
    well_formed,
)
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.data.unknown import count_unknown
from workbench.errors import InputError
from workbench.tagging.calibration import calibration
from workbench.tagging.scoring import Judged, f1_score, judged, lenient_spans, tally
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger, cutting_of, learned_by

log = logging.getLogger("workbench")


class Block(NamedTuple):
    """A sentence of conlleval's file: a row for each word."""

    words: Sequence[str]
    gold: Sequence[str]
    predicted: Sequence[str]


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
        types = {span.type for s in sentences for span in lenient_spans(s.labels)} - {""}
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
    """A JSON-safe report."""
    scored = _judged(tagger, sentences, tagged, strict)
    fates = [fate for one in scored for fate in one.fates]
    blocks = _blocks(tagger, sentences, scored)
    agreements = [a == b for block in blocks for a, b in zip(*block[1:], strict=True)]
    total, by_type = f1_score(*tally(fates)), {}
    for kind, own in groupby(sorted(fates, key=attrgetter("span.type")), attrgetter("span.type")):
        f1, precision, recall = f1_score(*(counts := tally(own)))
        name = "word" if tagger.config.task == "segmentation" else kind or "_"
        by_type[name] = {"precision": precision, "recall": recall, "f1": f1, "support": counts[2]}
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
        **_beside_training(learned_by(tagger, sentences), scored),
        "synthetic": tagger.synthetic,
        "by_type": by_type,
        "calibration": _calibrations(tagger, scored, tagged),
    }


def _judged(
    tagger: Tagger, sentences: Sequence[Sentence], tagged: Sequence[Tagged], strict: bool
) -> list[Judged]:
    """Strict scoring drops ill-formed spans, which lenient scoring repairs."""
    predicted = [result.labels for result in tagged]
    if strict and tagger.scheme:
        scheme = detect_scheme(sentence.labels for sentence in sentences) or tagger.scheme
        sentences = [replace(s, labels=tuple(well_formed(s.labels, scheme))) for s in sentences]
        predicted = [well_formed(labels, tagger.scheme) for labels in predicted]
    return list(judged(sentences, predicted, spans=bool(tagger.scheme)))


def _beside_training(learned: list[bool] | None, scored: list[Judged]) -> dict[str, Any]:
    """How many of the sentences the tagger was trained on, and the score of the others."""
    if learned is None:
        return {"trained_on": None, "score_of_others": None}
    others = [one for one, known in zip(scored, learned, strict=True) if not known]
    score = f1_score(*tally(fate for one in others for fate in one.fates)).value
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
    """The rows from which conlleval computes the scores of `evaluate`."""
    return _blocks(tagger, sentences, _judged(tagger, sentences, tagged, strict))


def _blocks(tagger: Tagger, sentences: Sequence[Sentence], scored: list[Judged]) -> list[Block]:
    """Each sentence's scored words, with spans in IOB2; then each unreachable span as one word."""
    blocks, scheme = [], tagger.scheme and "iob2"
    for sentence, (fates, unscored) in zip(sentences, scored, strict=True):
        gold = _labels((f.span for f in fates if f.is_gold), len(sentence), scheme)
        predicted = _labels((f.span for f in fates if f.is_predicted), len(sentence), scheme)
        known = [at for at in range(len(sentence)) if at not in unscored]
        blocks.append(
            Block(*([row[at] for at in known] for row in (sentence.words, gold, predicted)))
        )
    return blocks + [
        Block([text], from_spans([(0, 1, kind)], 1, "iob2"), ["O"])
        for sentence in sentences
        for text, kind in unreachable_spans(sentence)
    ]


def _labels(spans: Iterable[SpanRange], length: int, scheme: str | None) -> list[str]:
    if scheme:
        return from_spans((span for span in spans if span.end), length, scheme)
    by_place = {span.start: span.type for span in spans}
    return [by_place.get(at, "") for at in range(length)]


def _calibrations(tagger: Tagger, scored: list[Judged], tagged: Sequence[Tagged]) -> dict[str, Any]:
    """A confidence is that of a label or span as `tag` shows it, so that is what must be right."""
    tokens: list[tuple[float, bool]] = []
    spans: list[tuple[float, bool]] = []
    for (fates, unscored), result in zip(scored, tagged, strict=True):
        truth = _labels((f.span for f in fates if f.is_gold), len(result.labels), tagger.scheme)
        trials = zip(result.confidences, map(str.__eq__, truth, result.labels), strict=True)
        tokens += [trial for at, trial in enumerate(trials) if at not in unscored]
        right = {fate.span: fate.is_gold for fate in fates if fate.is_predicted}
        spans += [
            (s.confidence, right[at]) for s in result.spans if (at := SpanRange(*s[:3])) in right
        ]
    return {"tokens": calibration(tokens), "spans": calibration(spans)}


def conlleval_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """conlleval splits at every space, and takes the word -X- for the end of a sentence."""
    for block in blocks:
        for row in zip(*block, strict=True):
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
