"""The tables of what a study found: verdicts, contrasts, a breakdown and a search's winners."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from workbench.runs.store import SETTING_COLUMNS
from workbench.study.claims import Claim
from workbench.study.show.names import named_trials
from workbench.study.show.table import Table
from workbench.study.stats.contrasts import AVERAGE
from workbench.study.stats.estimates import MOST_SEEDS
from workbench.study.stats.qualifiers import caveats, control_gaps, synthetic_note
from workbench.study.stats.selection import evidence, setting_text, with_datasets
from workbench.study.stats.verdicts import SMALLER, contrast_rows, judge
from workbench.study.tables import name_datasets_once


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


def qualified(verdict: str, qualifiers: str) -> str:
    return f"{verdict} ({qualifiers})" if qualifiers else verdict


def _sizes(data: pd.DataFrame) -> pd.DataFrame:
    """The columns that say how large each effect is; none that would be empty."""
    columns = {
        "published": ["" if pd.isna(size) else f"{size:+.2f}" for size in data["published"]],
        "difference [95% interval]": [
            "" if pd.isna(row["difference"]) else difference_text(row) for _, row in data.iterrows()
        ],
        "one run wins": ["" if pd.isna(chance) else f"{chance:.0f}%" for chance in data["chance"]],
    }
    return pd.DataFrame({name: own for name, own in columns.items() if any(own)}, data.index)


def _notes(runs: pd.DataFrame, data: pd.DataFrame, claims: Sequence[Claim]) -> list[str]:
    if all(c.value != "test" for claim in claims for c in claim.contrasts):
        return synthetic_note(runs)
    covered = data["covers_sentences"].dropna()
    if covered.empty:
        return caveats(runs)
    over = "seeds and test sentences" if covered.all() else "seeds alone"
    over = over if covered.nunique() < 2 else "seeds, and in some rows test sentences"
    return [f"Intervals cover {over}.", *caveats(runs)]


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
        text = text.join(_sizes(shown))
        text["t-test"] = shown["test"] + ", " + shown["seeds"].astype(str) + " seeds"
        text["Holm p"] = [f"{p:.2g}" if pd.notna(p) else "" for p in shown["p_holm"]]
        text["verdict"] = list(map(qualified, shown["verdict"], shown["qualifiers"]))
        tables.append(
            name_datasets_once(Table(claim.text, text, data, _notes(runs, data, [claim])))
        )
    return tables


def verdict_table(runs: pd.DataFrame, claims: Sequence[Claim]) -> Table:
    """Each claim's verdict on the average over datasets, beside the contrast that decides it."""
    synthetic = bool(runs["synthetic"].all())
    numbers = ["contrast", "claimed", "published", "difference", "low", "high", "chance"]
    numbers += ["seeds", "covers_sentences", "p_holm"]
    lines = []
    for claim in claims:
        rows = contrast_rows(runs, claim, most=1)
        verdict, needed, row = judge(claim, rows)
        # One contrast sinks a claim, but they all take part in any other verdict.
        deciding = [] if row is None else [row["qualifiers"]]
        if deciding and verdict not in ("contradicted", SMALLER):
            deciding = list(rows["qualifiers"])
        doubts = dict.fromkeys(name for own in deciding if own for name in own.split(", "))
        lines.append(
            {
                "claim": claim.text,
                "verdict": verdict,
                "qualifiers": ", ".join(doubts),
                "seeds_needed": needed,
                "synthetic": synthetic,
            }
            | (dict.fromkeys(numbers) if row is None else row[numbers].to_dict())
        )
    data = pd.DataFrame(
        lines, columns=["claim", "verdict", "qualifiers", "seeds_needed", "synthetic", *numbers]
    )
    said = map(_verdict, data["verdict"], data["seeds_needed"])
    text = data[["claim"]].assign(verdict=list(map(qualified, said, data["qualifiers"])))
    text["deciding contrast"] = data["contrast"].map(setting_text)
    datasets = with_datasets(evidence(runs), swept=["fraction", "inputs"])["dataset"].unique()
    notes = [f"From the runs on {'; '.join(datasets)}.", *_notes(evidence(runs), data, claims)]
    for name in (name for name in ("constraints", "training_revision") if name in runs):
        if values := " and ".join(sorted(runs[name].map(setting_text).unique())):
            notes[0] += f" {name.replace('_', ' ').capitalize()}: {values}."
    verdicts = set(data["verdict"])
    if data["published"].notna().any():
        notes.append(
            "Published: the paper's own effect, averaged over its corpora for these tasks."
        )
    if SMALLER in verdicts:
        notes.append("Smaller than published: there may be a gain, but not one of that size.")
    if data["covers_sentences"].any() and not control_gaps(runs):
        notes.append("No control was run: add two-bilinear, which ought to tie with vanilla.")
    if "not resolved" in verdicts:
        notes.append(
            "The seeds needed are a guess: they take the difference and spread seen as true."
        )
    if "not tested" in verdicts:
        notes.append("Not tested: this study lacks runs that the claim needs.")
    title = "Verdicts on synthetic data" if synthetic else "Verdicts"
    return Table(title, text.join(_sizes(data)), data, notes)


def breakdown_table(data: pd.DataFrame) -> Table:
    first, second = data["first"].iloc[0], data["second"].iloc[0]
    text = data[["dataset", "by", "part"]].map(setting_text)
    text["gold"] = data["gold"].map("{:,}".format)
    for name, side in ((first, "first"), (second, "second")):
        text[f"{name} " if name in text else name] = data[f"{side}_score"].map("{:.2f}".format)
    text["difference [95% interval]"] = data.apply(difference_text, axis="columns")
    over = "seeds and test sentences" if data["seeds"].min() > 1 else "test sentences alone"
    said = f"F1 within each part. Intervals cover {over}, and allow for no choice among the rows."
    doubts = "; ".join(filter(None, data["qualifiers"].map(setting_text).unique()))
    notes = [said, *[f"Qualified: {doubts}."] * bool(doubts), *synthetic_note(data)]
    return name_datasets_once(Table(f"{first} - {second}, by part", text, data, notes))


def winner_table(trials: pd.DataFrame) -> Table:
    """Each model's best trial, beside its first, which had the settings as given."""
    named = named_trials(trials)
    cells = named.groupby(["dataset", "model"], sort=False)["dev"]
    data = named[["dataset", "synthetic", "model", "dev", "at_edge"]].assign(
        trials=cells.transform("size"),
        as_given=cells.transform(lambda dev: dev.iloc[0]),
        settings=[_chosen_text(row) for row in trials.to_dict("records")],
    )[trials["best"].astype(bool)]
    text = data[["dataset", "model", "trials"]].map(setting_text)
    text["dev as given"] = data["as_given"].map("{:.2f}".format)
    text["best dev"] = data["dev"].map("{:.2f}".format)
    text["settings"] = data["settings"]
    text["at an edge"] = data["at_edge"].map(setting_text).str.replace(" ", ", ")
    notes = ["The best of many trials is too hopeful: the test scores come from fresh seeds."]
    if text["at an edge"].any():
        notes.append("At an edge: a better value may lie outside the range. Widen it with `space`.")
    return name_datasets_once(Table("Tuned settings", text, data, [*notes, *synthetic_note(data)]))


def _chosen_text(row: Mapping[Any, Any]) -> str:
    if not row["trial"]:
        return "as given"
    values = {}
    for options, _, name in (name.rpartition(".") for name in row["chosen_settings"].split()):
        values[name] = row[options][name] if options else row[SETTING_COLUMNS[name]]
    return ", ".join(f"{name}={setting_text(value)}" for name, value in values.items())
