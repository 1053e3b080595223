"""Tables of scores, contrasts and verdicts, from a table of runs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from workbench.study.claims import AVERAGE, Claim, contrast_rows, judge
from workbench.study.formats import Table
from workbench.study.published import published_notes, published_score
from workbench.study.runs import SYNTHETIC, by_seed, evidence, seed_means, with_datasets
from workbench.study.statistics import MOST_SEEDS

ANY_TASK = "own labels"


def mean_sd(mean: float, sd: float, digits: int = 2) -> str:
    return " ± ".join(f"{number:.{digits}f}" for number in (mean, sd) if pd.notna(number))


def setting_text(value: Any) -> str:
    return "" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)


def caveats(runs: pd.DataFrame) -> list[str]:
    return [SYNTHETIC] if runs["synthetic"].any() else []


def score_table(
    runs: pd.DataFrame,
    rows: Sequence[str] = ("model",),
    *,
    title: str = "Test scores",
    extra: Sequence[str] = (),
    published: bool = True,
) -> Table:
    """A line for each dataset and value of `rows`, with every seed; models alone are ranked.

    `extra` names more columns to average, such as precision and recall.
    """
    lines, compared = [], []
    runs = with_datasets(runs, swept=rows)
    for dataset, members in runs.groupby("dataset", sort=False):
        block = []
        for values, cell in members.groupby(list(rows), sort=False, dropna=False):
            scores = by_seed(cell, "test").iloc[:, 0]
            theirs = published_score(cell) if published else None
            compared += list(cell.index) if theirs else []
            block.append(
                {
                    "dataset": dataset,
                    "synthetic": cell["synthetic"].any(),
                    "metric": cell["metric"].iloc[0],
                    **dict(zip(rows, values, strict=True)),
                    "parameters": round(cell["parameters"].mean()),
                    **{name: cell[name].astype(float).mean() for name in ["dev", *extra]},
                    "test": scores.mean(),
                    "sd": scores.std(),
                    "published": theirs.mean if theirs else math.nan,
                    "published_sd": theirs.sd if theirs else math.nan,
                    **{f"seed_{seed}": score for seed, score in scores.items()},
                }
            )
        lines += sorted(block, key=lambda line: -line["test"]) if len(rows) == 1 else block
    data = pd.DataFrame(lines)
    text = data[["dataset", *rows]].map(setting_text)
    text["parameters"] = data["parameters"].map("{:,}".format)
    for name in ["dev", *extra]:
        text[name] = [mean_sd(mean, math.nan) for mean in data[name]]
    text["test"] = list(map(mean_sd, data["test"], data["sd"]))
    text["each seed"] = [
        " ".join(f"{score:.2f}" if pd.notna(score) else "-" for score in scores)
        for scores in data.filter(regex=r"^seed_").to_numpy()
    ]
    if compared:
        text["published"] = list(map(mean_sd, data["published"], data["published_sd"]))
    metrics = " or ".join({"f1": "span F1"}.get(name, name) for name in data["metric"].unique())
    notes = [f"Scores are {metrics} at the best dev epoch: mean ± sd over seeds.", *caveats(runs)]
    notes += published_notes(runs.loc[compared])
    return name_datasets_once(Table(title, text, data, notes))


def name_datasets_once(table: Table) -> Table:
    """Name each dataset once: in the title if it is the only one."""
    names = table.text["dataset"]
    if names.nunique() == 1:
        text = table.text.drop(columns="dataset")
        return table._replace(title=f"{table.title}: {names.iloc[0]}", text=text)
    return table._replace(text=table.text.assign(dataset=names.mask(names == names.shift(), "")))


def _averages(runs: pd.DataFrame, rows: Sequence[str]) -> pd.DataFrame:
    """Each corpus and the average over them, for each task, input and value of `rows`."""
    lines = []
    runs = with_datasets(evidence(runs), swept=[*rows, "inputs"])
    runs = runs.assign(task=runs["task"].astype(object).fillna(ANY_TASK))
    for (task, inputs), members in runs.groupby(["task", "inputs"], sort=False):
        datasets = list(members["dataset"].unique())
        for values, cell in members.groupby(list(rows), sort=False):
            scores = by_seed(cell, "test")
            for name, part in [*((name, [name]) for name in scores.columns), (AVERAGE, datasets)]:
                means, within = seed_means(scores, part), cell[cell["dataset"].isin(part)]
                theirs = published_score(within) if len(means) and name == AVERAGE else None
                lines.append(
                    {
                        "task": task,
                        "inputs": inputs,
                        **dict(zip(rows, values, strict=True)),
                        "corpus": name.replace(f" {task}", ""),
                        "corpora": len(part),
                        "synthetic": within["synthetic"].any(),
                        "parameters": round(within["parameters"].mean()),
                        "test": means.mean(),
                        "sd": means.std(),
                        "published": theirs.mean if theirs else math.nan,
                    }
                )
    return pd.DataFrame(lines)


def _spread(data: pd.DataFrame, index: list[str], columns: pd.Series) -> pd.DataFrame:
    cells = data[index].map(setting_text)
    cells = cells.assign(column=columns, cell=list(map(mean_sd, data["test"], data["sd"])))
    wide = cells.pivot_table("cell", index, "column", aggfunc="first", sort=False)
    return wide[columns.unique()].fillna("").reset_index()


def corpus_tables(runs: pd.DataFrame, rows: Sequence[str] = ("model",)) -> list[Table]:
    """For each task with several corpora, a column a corpus and their average."""
    tables = []
    for task, data in _averages(runs, rows).groupby("task", sort=False):
        if data["corpora"].max() > 1:
            text = _spread(data, ["inputs", *rows], data["corpus"])
            averages = data[data["corpus"] == AVERAGE].set_index(["inputs", *rows], drop=False)
            beside = averages[["inputs", *rows]].map(setting_text).reset_index(drop=True)
            beside["mean parameters"] = [f"{count:,}" for count in averages["parameters"]]
            notes = ["The sd of an average is that of the seeds' averages.", *caveats(data)]
            if averages["published"].notna().any():
                beside["published average"] = [mean_sd(m, math.nan) for m in averages["published"]]
                notes += published_notes(evidence(runs)[evidence(runs)["task"] == task])
            tables.append(Table(f"Test scores by corpus: {task}", text.merge(beside), data, notes))
    return tables


def task_tables(runs: pd.DataFrame, rows: Sequence[str] = ("model",)) -> list[Table]:
    """A column for each task and input, averaged over its corpora; nothing if there is just one."""
    data = _averages(runs, rows).query("corpus == @AVERAGE")
    names = data["task"] + ", " + data["inputs"] + " (" + data["corpora"].astype(str) + ")"
    if names.nunique() == 1:
        return []
    notes = ["In brackets, the number of corpora averaged.", *caveats(data)]
    return [Table("Test scores by task and input", _spread(data, list(rows), names), data, notes)]


def time_table(runs: pd.DataFrame, times: Mapping[str, str]) -> Table:
    """The columns in `times`, which maps them to headings, in seconds and against `vanilla`."""
    cells = with_datasets(runs).groupby(["dataset", "synthetic", "model"], sort=False)
    data = cells.agg(parameters=("parameters", "max")).reset_index()
    text = data[["dataset", "model"]].assign(parameters=data["parameters"].map("{:,.0f}".format))
    for column, heading in times.items():
        data[column], data[f"{column}_sd"] = cells[column].mean().array, cells[column].std().array
        vanilla = data[column].where(data["model"] == "vanilla").groupby(data["dataset"])
        ratios = data[f"{column}_ratio"] = data[column] / vanilla.transform("max")
        text[heading] = [
            mean_sd(mean, sd, 3) + (f" ({ratio:.2f}x)" if pd.notna(ratio) else "")
            for mean, sd, ratio in zip(data[column], data[f"{column}_sd"], ratios, strict=True)
        ]
    machines = runs["hardware"] + "; threads: " + runs["threads"].map(setting_text)
    notes = ["Mean ± sd over seeds; in brackets, the ratio to vanilla.", *caveats(runs)]
    notes += [f"Timed on {machine}." for machine in machines.unique()]
    return name_datasets_once(Table("Times", text, data, notes))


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
    verdicts = [line["verdict"] for line in lines]
    if "not resolved" in verdicts:
        notes.append(
            "The seeds needed are a guess: they take the difference and spread seen as true."
        )
    if "not tested" in verdicts:
        notes.append("Not tested: this study lacks runs that the claim needs.")
    title = "Verdicts on synthetic data" if synthetic else "Verdicts"
    return Table(title, pd.DataFrame(text), pd.DataFrame(lines), notes)


def plan_table(plan: pd.DataFrame) -> Table:
    """Counts of runs done and to do, from `Study.plan`: model by model if that fits a screen."""
    statuses = [
        s
        for s in ("done", "to do", "to download", "missing")
        if s in ("done", "to do", *plan["status"])
    ]
    names = plan[["corpus", "task", "inputs", "model"]].map(setting_text)
    names = names if len(names.drop_duplicates()) <= 30 else names.drop(columns="model")
    marks = pd.DataFrame({status: plan["status"] == status for status in statuses})
    counts = marks.groupby([names[column] for column in names], sort=False).sum().reset_index()
    totals = ", ".join(f"{count} {status}" for status, count in marks.sum().items())
    notes = list(plan.loc[plan["status"] == "missing", "note"].unique())
    if len(downloads := plan.loc[plan["status"] == "to download", "note"].unique()):
        notes.append(f"To download before training: {', '.join(downloads)}.")
    return Table(f"{len(plan)} runs: {totals}", counts.map(str), counts, notes)
