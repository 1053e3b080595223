"""From a claim's contrasts to its verdict."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from workbench.study.claims import Claim, Contrast
from workbench.study.stats.contrasts import AVERAGE, Measured, measure
from workbench.study.stats.estimates import ALPHA, holm
from workbench.study.stats.published import published_effect
from workbench.study.stats.qualifiers import control_gaps, own_controls, qualifiers
from workbench.study.stats.selection import decoding

SMALLER = "smaller than published"


def contrast_rows(runs: pd.DataFrame, claim: Claim, *, most: int | None = None) -> pd.DataFrame:
    """Test a claim's contrasts, each in its first `most` scopes.

    Holm's two families are the overall averages, and the rest.
    """
    found = list(measured(runs, claim, most))
    return pd.DataFrame(
        {"claim": claim.text} | row
        for overall in (True, False)
        for row in _tested([p for p in found if (p[1].scope == AVERAGE) == overall])
    )


def measured(
    runs: pd.DataFrame, claim: Claim, most: int | None = None
) -> Iterator[tuple[Contrast, Measured, list[Measured]]]:
    """Each of a claim's contrasts in its first `most` scopes, with the controls that bear on it."""
    tested = runs if claim.runs is None else claim.runs
    runs = tested if (shared := control_gaps(tested)) else runs
    shared = shared or control_gaps(runs)
    for contrast in claim.contrasts:
        controls = shared + own_controls(runs, contrast)
        yield from ((contrast, one, controls) for one in islice(measure(tested, contrast), most))


def _tested(
    family: Sequence[tuple[Contrast, Measured, list[Measured]]],
) -> Iterator[dict[str, Any]]:
    results = [one.estimate for _, one, _ in family]
    # Against the nearer bound; for a claim of equivalence that is the two one-sided tests.
    nulls = [_nearer_bound(contrast, one.estimate.value) for contrast, one, _ in family]
    sizes = [published_effect(contrast, one.runs) for contrast, one, _ in family]
    raw, of_size = (
        [result.p_value(null) for result, null in zip(results, against, strict=True)]
        for against in (nulls, sizes)
    )
    columns = zip(family, nulls, sizes, raw, holm(raw), holm(of_size), strict=True)
    for (contrast, one, controls), null, size, p, adjusted, p_of_size in columns:
        result = one.estimate
        holds = contrast.above < result.value < contrast.below
        if adjusted < ALPHA:
            verdict = "supported" if holds else "contradicted"
        elif p_of_size < ALPHA and max(result.value, contrast.above) < size < contrast.below:
            verdict = SMALLER
        else:
            verdict = "not resolved" if result.seeds > 1 else "no verdict"
        needed = result.seeds_needed(null, ALPHA / len(family))
        is_score = contrast.value == "test"
        yield {
            "contrast": contrast.name,
            "claimed": _claimed(contrast),
            "published": size,
            "scope": one.scope,
            "difference": result.value,
            **dict(zip(["low", "high"], result.interval, strict=True)),
            "chance": one.chance if [w for w, _ in contrast.terms] == [1, -1] else math.nan,
            "constraints": decoding(one.runs),
            "seeds": result.seeds,
            "covers_sentences": one.covers_sentences,
            "p": p,
            "p_holm": adjusted,
            "leans": "for" if holds else "against",
            "verdict": verdict,
            "qualifiers": ", ".join(qualifiers(one, controls, size)) if is_score else "",
            "seeds_needed": needed if verdict == "not resolved" and p >= 0 else math.nan,
        }


def _nearer_bound(contrast: Contrast, value: float) -> float:
    return min(contrast.above, contrast.below, key=lambda bound: abs(bound - value))


def _claimed(contrast: Contrast) -> str:
    if contrast.below == math.inf:
        return f"over {contrast.above:.3g}"
    if contrast.above == -math.inf:
        return f"under {contrast.below:.3g}"
    return f"{contrast.above:.3g} to {contrast.below:.3g}"


class Verdict(NamedTuple):
    """`seeds_needed` is NaN unless the claim is open, and `deciding` is the row that settles it."""

    verdict: str
    seeds_needed: float = math.nan
    deciding: pd.Series | None = None


def judge(claim: Claim, rows: pd.DataFrame) -> Verdict:
    """A claim's verdict, from the overall averages among its `contrast_rows`."""
    if rows.empty or (rows := rows[rows["scope"] == AVERAGE]).empty:
        return Verdict("not tested")
    rows = rows.sort_values("p")
    against = rows[rows["leans"] == "against"]
    deciding = against.iloc[0] if len(against) else rows.iloc[-1]
    if (rows["verdict"] == "contradicted").any():
        return Verdict("contradicted", deciding=deciding)
    if len(rows) < len(claim.contrasts):
        return Verdict("not tested")
    if (rows["verdict"] == "no verdict").any():
        return Verdict("no verdict", deciding=deciding)
    if (rows["verdict"] == "supported").all():
        return Verdict("supported", deciding=deciding)
    if len(smaller := rows[rows["verdict"] == SMALLER]):
        shortfall = (smaller["high"] - smaller["published"]).to_numpy()
        return Verdict(SMALLER, deciding=smaller.iloc[shortfall.argmin()])
    # One contrast can sink a claim, but it takes them all to carry it.
    needed = against["seeds_needed"].min() if len(against) else rows["seeds_needed"].max()
    return Verdict("not resolved", needed, deciding)
