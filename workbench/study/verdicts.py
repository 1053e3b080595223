"""Tables of contrasts and of verdicts."""

import math
from collections.abc import Sequence

import pandas as pd

from workbench.study.claims import AVERAGE, Claim, contrast_rows, judge
from workbench.study.formats import Table
from workbench.study.runs import evidence, setting_text, with_datasets
from workbench.study.statistics import MOST_SEEDS
from workbench.study.tables import caveats, name_datasets_once


def difference_text(row: pd.Series) -> str:
    interval = f" [{row['low']:+.2f}, {row['high']:+.2f}]" if pd.notna(row["low"]) else ""
    return f"{row['difference']:+z.2f}{interval}"


def _verdict(verdict: str, seeds_needed: float) -> str:
    if verdict == "no verdict":
        return "no verdict from one seed"
    if pd.isna(seeds_needed):
        return verdict
    count = f"over {MOST_SEEDS}" if math.isinf(seeds_needed) else f"about {seeds_needed:.0f}"
    return f"{verdict}: needs {count} seeds"


def contrast_tables(runs: pd.DataFrame, claims: Sequence[Claim]) -> list[Table]:
    """For each claim that the runs can test, every contrast on the average and on each dataset."""
    tables = []
    for claim in claims:
        data = contrast_rows(runs, claim)
        if data.empty:
            continue
        data = data.assign(
            synthetic=bool(runs["synthetic"].all())
            | data["scope"].str.contains("(synthetic)", regex=False)
        )
        shown = data[data["scope"] != AVERAGE] if data["scope"].nunique() == 2 else data
        text = shown[["scope", "contrast", "claimed"]].rename(columns={"scope": "dataset"})
        text["difference [95% interval]"] = shown.apply(difference_text, axis="columns")
        text["t-test"] = shown["test"] + ", " + shown["seeds"].astype(str) + " seeds"
        text["Holm p"] = [f"{p:.2g}" if pd.notna(p) else "" for p in shown["p_holm"]]
        text["verdict"] = shown["verdict"]
        tables.append(name_datasets_once(Table(claim.text, text, data, caveats(runs))))
    return tables


def verdict_table(runs: pd.DataFrame, claims: Sequence[Claim]) -> Table:
    """Each claim's verdict on the average over datasets, beside the contrast that decides it."""
    synthetic = bool(runs["synthetic"].all())
    lines, text = [], []
    for claim in claims:
        verdict, needed, row = judge(claim, contrast_rows(runs, claim, most=1))
        numbers = ["contrast", "claimed", "difference", "low", "high", "seeds", "p_holm"]
        lines.append(
            {
                "claim": claim.text,
                "verdict": verdict,
                "seeds_needed": needed,
                "synthetic": synthetic,
            }
            | (dict.fromkeys(numbers) if row is None else row[numbers].to_dict())
        )
        text.append(
            {
                "claim": claim.text,
                "verdict": _verdict(verdict, needed),
                "deciding contrast": "" if row is None else row["contrast"],
                "difference [95% interval]": "" if row is None else difference_text(row),
            }
        )
    datasets = with_datasets(evidence(runs), swept=["fraction", "inputs"])["dataset"].unique()
    notes = [f"From the runs on {'; '.join(datasets)}.", *caveats(evidence(runs))]
    for name in (name for name in ("constraints", "training_revision") if name in runs):
        values = " and ".join(sorted(runs[name].map(setting_text).unique()))
        notes[0] += f" {name.replace('_', ' ').capitalize()}: {values}."
    verdicts = [line["verdict"] for line in lines]
    if "not resolved" in verdicts:
        notes.append(
            "The seeds needed are a guess: they take the difference and spread seen as true."
        )
    if "not tested" in verdicts:
        notes.append("Not tested: this study lacks runs that the claim needs.")
    title = "Verdicts on synthetic data" if synthetic else "Verdicts"
    return Table(title, pd.DataFrame(text), pd.DataFrame(lines), notes)
