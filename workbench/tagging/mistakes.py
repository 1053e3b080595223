"""Each mistake as a row: what it is, and where it stands in the gold file."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from workbench.files import spreadsheet_text
from workbench.tagging.aligning import size, starts
from workbench.tagging.answers import Answers
from workbench.tagging.gold import Gold
from workbench.tagging.scoring import Fate

COLUMNS = ["kind", "gold", "gold_type", "predicted", "predicted_type", "confidence"]
COLUMNS += ["sentence", "start", "end", "file", "line", "id"]


def mistake_table(answers: Answers, gold: Gold) -> pd.DataFrame:
    table = pd.DataFrame(_rows(answers, gold), columns=COLUMNS, dtype=object)
    return table.astype({"confidence": float, "start": "Int64", "end": "Int64", "line": "Int64"})


def as_file(table: pd.DataFrame, suffix: str) -> str:
    if suffix == ".jsonl":
        return table.to_json(orient="records", lines=True, force_ascii=False, default_handler=str)
    return spreadsheet_text(table, "\t" if suffix == ".tsv" else ",")


def _rows(answers: Answers, gold: Gold) -> Iterator[dict[str, Any]]:
    """A wrong prediction that meets a gold span is listed with that."""
    joiner, opens = "" if gold.task == "segmentation" else " ", starts(gold.sentences)
    for index, start in enumerate(starts(answers.gold)):
        words, sure = answers.gold[index].words, _confidences(answers, index)
        wrong = [fate for fate in answers.scored[index].fates if fate.kind != "correct"]
        owner = {at: f for f in wrong if f.is_predicted for at in range(f.span.start, f.span.end)}
        for fate in sorted(wrong, key=lambda fate: fate.span):
            if not (fate.is_gold or fate.kind == "spurious"):
                continue
            first, last, _ = fate.span
            met = [
                *{owner[at].span: owner[at] for at in range(first, last) if at in owner}.values()
            ]
            number = bisect_right(opens, start + size(words[:first])) - 1
            yield {
                "kind": fate.kind,
                **_described("gold", [fate] * fate.is_gold, joiner),
                **_described("predicted", met, joiner),
                "confidence": max((sure[f.span.start] for f in met if sure), default=None),
                "sentence": joiner.join(words),
                **({"start": first, "end": last} if last else {}),
                **dict(zip(("file", "line"), gold.places[number], strict=True)),
                "id": gold.sentences[number].id,
            }


def _described(side: str, fates: Sequence[Fate], joiner: str) -> dict[str, str]:
    text = " | ".join(joiner.join(fate.words) for fate in fates)
    return {side: text, f"{side}_type": " | ".join(fate.span.type for fate in fates)}


def _confidences(answers: Answers, index: int) -> dict[int, float]:
    """Of each predicted span, or else each label, by its first word."""
    if not answers.tagged:
        return {}
    tagged = answers.tagged[index]
    if answers.scheme:
        return {span.start: span.confidence for span in tagged.spans}
    return dict(enumerate(tagged.confidences))
