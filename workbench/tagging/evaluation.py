"""A system against gold labels: each score with its interval, and how two systems differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.data.unknown import count_unknown
from workbench.errors import InputError
from workbench.tagging import scorecard
from workbench.tagging.aligning import shared_starts
from workbench.tagging.answers import Answers, answers_of, opened
from workbench.tagging.bootstrap import f1_of, interval, paired_bootstrap, share_of, span_scores
from workbench.tagging.calibration import by_threshold, calibration, claims_of
from workbench.tagging.conlleval import blocks_of
from workbench.tagging.gold import Gold, gold_of
from workbench.tagging.scoring import Fate, Judged, f1_score, tally
from workbench.tagging.slices import Slice, shown_slices, slice_counts
from workbench.tagging.tagger import Tagger, learned_by

if TYPE_CHECKING:
    import pandas as pd

_OVERLAPPING = ("correct", "wrong boundary")
Scorable = Tagger | str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Evaluation:
    """All that `workbench evaluate` prints. docs/evaluating.md explains each field."""

    metric: str
    mode: str | None
    score: float
    low: float
    high: float
    precision: float | None
    recall: float | None
    f1: float | None
    macro_f1: float | None
    partial_f1: float | None
    accuracy: float
    intervals: dict[str, list[float]]
    sentences: int
    tokens: int
    spans: int | None
    unreachable_spans: int
    unknown_labels: int
    trained_on: int | None
    score_of_others: float | None
    synthetic: bool
    by_type: dict[str, dict[str, float]]
    confusion: dict[str, dict[str, int]]
    calibration: dict[str, Any]
    thresholds: list[dict[str, Any]]
    against: dict[str, Any] | None
    _gold: Gold = field(compare=False)
    _answers: list[Answers] = field(compare=False)

    @cached_property
    def mistakes(self) -> "pd.DataFrame":
        """A row for each, with its kind, sentence, file and line."""
        from workbench.tagging.mistakes import mistake_table  # pandas is slow to import

        return mistake_table(self._answers[0], self._gold)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__annotations__ if name[0] != "_"}

    def __repr__(self) -> str:
        return scorecard.as_text(scorecard.parts(self.as_json()))

    def _repr_html_(self) -> str:
        return scorecard.as_html(scorecard.for_a_notebook(self.as_json()))


def evaluate(
    system: Scorable,
    gold: Iterable[Any] | str | PathLike[str],
    *,
    against: Scorable | None = None,
    strict: bool = False,
    names: Sequence[object] = (),
    **told: Any,
) -> Evaluation:
    """Each system is a tagger, its folder or a file of predictions. `told` is how to read."""
    given = {"this tagger": system, "the other": against}
    names = names or [role if isinstance(one, Tagger) else one for role, one in given.items()]
    systems = [opened(one) for one in given.values() if one is not None]
    read = gold_of(gold, next((one for one in systems if isinstance(one, Tagger)), None), told)
    both = [answers_of(s, str(n), read, told, strict) for s, n in zip(systems, names, strict=False)]
    answers, segmenting = both[0], read.task == "segmentation"
    spans, blocks = bool(answers.scheme), blocks_of(answers)
    slices = _slices(answers, None, False)
    types = {kind: slices[by, kind] for by, kind in sorted(slices) if by == "label"}
    counts = slices["all", ""]
    agreed = np.array([(sum(map(str.__eq__, *block[1:])), len(block.words)) for block in blocks])
    scores = {"accuracy": (total := interval(agreed, share_of))}
    if spans:
        scores |= span_scores(counts)
        total = scores["f1"]
    if types and not segmenting:
        scores["macro_f1"] = interval(np.stack([*types.values()], axis=1), _macro_f1)
    if spans and not segmenting:
        scores["partial_f1"] = interval(np.array([*map(_overlaps, answers.scored)]), _partial_f1)
    values: dict[str, Any] = {n: scores[n].value if n in scores else None for n in scorecard.SCORES}
    claims = claims_of(answers.scored, answers.tagged, answers.scheme) if answers.tagger else {}
    return Evaluation(
        metric="f1" if spans else "accuracy",
        mode=answers.scheme and ("strict" if strict else "lenient"),
        score=total.value,
        low=total.low,
        high=total.high,
        **values,
        intervals={name: [found.low, found.high] for name, found in scores.items()},
        sentences=len(answers.gold),
        tokens=int(agreed[:, 1].sum()),
        spans=int(counts[:, 2].sum()) if spans else None,
        unreachable_spans=len(blocks) - len(answers.gold),
        unknown_labels=count_unknown(answers.gold),
        **_beside_training(answers),
        synthetic=any(one.tagger and one.tagger.synthetic for one in both),
        by_type={"word" if segmenting else k or "_": _of_type(own) for k, own in types.items()},
        confusion={} if segmenting else _confusion(answers.scored),
        calibration={unit: calibration(own) for unit, own in claims.items()},
        thresholds=by_threshold(claims["spans"], counts[:, 2]) if claims and spans else [],
        against=_compared(both[0], both[1], segmenting) if both[1:] else None,
        _gold=read,
        _answers=both,
    )


def _slices(answers: Answers, known: set[str] | None, segmenting: bool) -> dict[Slice, np.ndarray]:
    spans = bool(answers.scheme)
    return slice_counts(answers.gold, answers.scored, known, spans=spans, segmenting=segmenting)


def _of_type(counts: np.ndarray) -> dict[str, Any]:
    f1, precision, recall = f1_score(*(totals := counts.sum(axis=0).tolist()))
    _, low, high = interval(counts)
    shares = {"precision": precision, "recall": recall, "f1": f1}
    return shares | {"support": totals[2], "low": low, "high": high}


def _macro_f1(totals: np.ndarray) -> np.ndarray:
    """The mean over the types that occur on either side."""
    return f1_of(totals).sum(axis=-1) / np.maximum(totals.any(axis=-1).sum(axis=-1), 1)


def _overlaps(scored: Judged) -> list[int]:
    """Of the predicted spans and then of the gold: those that meet one of their type, and all."""
    sides = ([f for f in scored.fates if f.is_predicted], [f for f in scored.fates if f.is_gold])
    return [n for own in sides for n in (sum(f.kind in _OVERLAPPING for f in own), len(own))]


def _partial_f1(totals: np.ndarray) -> np.ndarray:
    precision, recall = share_of(totals[..., :2]), share_of(totals[..., 2:])
    return 2 * precision * recall / np.maximum(precision + recall, 1e-9)


def _confusion(scored: Iterable[Judged]) -> dict[str, dict[str, int]]:
    """By gold type, the type of the prediction that meets it. O stands for no span."""
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for fate in _fates(scored):
        own = fate.span.type or "_"
        if fate.kind == "spurious":
            table["O"][own] += 1
        elif fate.is_gold:
            table[own][own if fate.kind in _OVERLAPPING else min(fate.instead, default="O")] += 1
    return {gold: dict(sorted(row.items())) for gold, row in sorted(table.items())}


def _fates(scored: Iterable[Judged]) -> Iterator[Fate]:
    return (fate for one in scored for fate in one.fates)


def _beside_training(answers: Answers) -> dict[str, Any]:
    """How many of the sentences the tagger was trained on, and the score of the others."""
    if not answers.tagger or (learned := learned_by(answers.tagger, answers.gold)) is None:
        return {"trained_on": None, "score_of_others": None}
    others = [one for one, known in zip(answers.scored, learned, strict=True) if not known]
    score = f1_score(*tally(_fates(others))).value
    return {"trained_on": sum(learned), "score_of_others": score if others else None}


def _compared(first: Answers, second: Answers, segmenting: bool) -> dict[str, Any]:
    """Both are resampled by the same stretches of text, however each cuts it into sentences."""
    if bool(first.scheme) != bool(second.scheme):
        raise InputError(f"Only one of {first.name} and {second.name} gives span tags.")
    known = None if segmenting else seen_words(first) or seen_words(second)
    sides = [_slices(one, known, segmenting) for one in (first, second)]
    starts, rows = shared_starts(first.gold, second.gold), []
    for (by, part), gold in shown_slices(sides[0]).items():
        counts = [np.add.reduceat(s[by, part], at) for s, at in zip(sides, starts, strict=True)]
        score, other = (float(f1_of(own.sum(axis=0))) for own in counts)
        about = {"by": by, "part": part, "gold": gold, "score": score, "other": other}
        rows.append(about | paired_bootstrap(*counts, samples=2000)._asdict())
    if not rows:
        raise InputError("The gold has no spans, so there is nothing to compare.")
    whole = {name: rows[0][name] for name in ("difference", "low", "high", "p_value")}
    about = {"names": [first.name, second.name], "score": rows[0]["other"]}
    return about | whole | _beside_training(second) | {"breakdown": rows}


def seen_words(answers: Answers) -> set[str] | None:
    """Those of the gold's words that the tagger has a trained row for, if it has a table."""
    if not answers.tagger or answers.tagger.config.task == "segmentation":
        return None
    lexicon = answers.tagger._model.lexicon
    if "word" not in lexicon.vocabularies:
        return None
    words, trained = {w for s in answers.gold for w in s.words}, {*lexicon.vocabularies["word"]}
    folded = str.lower if "shape" in lexicon.vocabularies else str
    return {w for w in words if {lexicon.entry("word", x) for x in (w, folded(w))} & trained}
