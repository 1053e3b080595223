"""Tables of scores and of times, from a table of runs."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from workbench.study.show.doubts import DECODINGS, all_doubts, run_doubts
from workbench.study.show.table import EACH_SEED, Table
from workbench.study.stats.contrasts import AVERAGE, sample_of, standings
from workbench.study.stats.counts import resampled_runs
from workbench.study.stats.published import published_notes, published_score
from workbench.study.stats.qualifiers import UNLEARNED, shortcomings, synthetic_note
from workbench.study.stats.selection import (
    by_seed,
    decoding,
    evidence,
    setting_text,
    unconstrained,
    varied,
    with_datasets,
)

__all__ = ["along", "corpus_tables", "score_table", "task_tables", "time_table"]
__all__ += ["unconstrained", "usual"]

ANY_TASK = "own labels"
_DATA = ("corpus", "task", "fraction")  # scores that differ in these are no rivals


def mean_sd(mean: float, sd: float, digits: int = 2) -> str:
    return " ± ".join(f"{number:.{digits}f}" for number in (mean, sd) if pd.notna(number))


def score_table(
    runs: pd.DataFrame,
    rows: Sequence[str] = ("model",),
    *,
    title: str = "Test scores",
    extra: Sequence[str] = (),
    published: bool = True,
    with_doubts: bool = False,
    value: str = "test",
    ranked_by: str = "test",
) -> Table:
    """A line for each dataset and value of `rows`, with every seed; models alone are ranked.

    Any other setting that varies gets a column too. `extra` names more columns to average, such
    as precision and recall. `with_doubts` is for a table that no verdicts stand beside.
    With the `value` "dev" it shows nothing of test.
    """
    if not (on_test := value == "test" and bool(runs["test"].notna().any())):
        title, value = title.replace("Test", "Dev"), "dev"
    draws = resampled_runs(runs, runs.attrs) if on_test else {}
    doubts = all_doubts(runs, value) if with_doubts else None
    lines, compared, ranked, means = [], [], len(rows) == 1, ["dev"] * on_test + [*extra]
    runs, rows = _told_apart(runs, rows)
    for dataset, members in runs.groupby("dataset", sort=False):
        block = []
        for values, cell in members.groupby(list(rows), sort=False, dropna=False):
            scores = by_seed(cell, value).iloc[:, 0]
            theirs = published_score(cell) if published and on_test else None
            compared += list(cell.index) if theirs else []
            block.append(
                {
                    "dataset": dataset,
                    "synthetic": cell["synthetic"].any(),
                    "metric": cell["metric"].iloc[0],
                    "qualifiers": ", ".join(shortcomings(cell)),
                    **dict(zip(rows, values, strict=True)),
                    "parameters": round(cell["parameters"].mean()),
                    **{name: cell[name].astype(float).mean() for name in means},
                    value: scores.mean(),
                    "sd": scores.std(),
                    "unconstrained": _unconstrained_mean(cell, value),
                    "published": theirs.mean if theirs else math.nan,
                    "published_sd": theirs.sd if theirs else math.nan,
                    **{f"seed_{seed}": score for seed, score in scores.items()},
                    "sample": sample_of(cell, [str(dataset)], draws, value),
                }
            )
        lines += (
            sorted(block, key=lambda line: -line[ranked_by if on_test else value])
            if ranked
            else block
        )
    data = pd.DataFrame(lines)
    marks = _marks(data, ["dataset", *(name for name in rows if name in _DATA)]).to_frame(value)
    text = data[["dataset", *rows]].map(setting_text)
    text["parameters"] = data["parameters"].map("{:,}".format)
    for name in means:
        text[name] = [mean_sd(mean, math.nan) for mean in data[name]]
    text[value] = list(map(mean_sd, data[value], data["sd"]))
    if data["unconstrained"].notna().any() and decoding(runs) == "with":
        text["without constraints"] = [mean_sd(mean, math.nan) for mean in data["unconstrained"]]
    text[EACH_SEED] = [
        " ".join(f"{score:.2f}" if pd.notna(score) else "-" for score in scores)
        for scores in data.filter(regex=r"^seed_").to_numpy()
    ]
    if compared:
        text["published"] = list(map(mean_sd, data["published"], data["published_sd"]))
    metrics = " or ".join({"f1": "span F1"}.get(name, name) for name in data["metric"].unique())
    kept = runs.reindex(columns=["kept_epoch"])["kept_epoch"].unique()
    epochs = " or ".join(sorted({"last" if which == "last" else "best dev" for which in kept}))
    notes = [f"Scores are {metrics} at the {epochs} epoch: mean ± sd over seeds."]
    notes += [*_notes(runs, doubts), *published_notes(runs.loc[compared])]
    return name_datasets_once(Table(title, text, data, notes, marks))


def _told_apart(
    runs: pd.DataFrame, rows: Sequence[str], swept: Sequence[str] = ()
) -> tuple[pd.DataFrame, list[str]]:
    runs = with_datasets(runs, swept=[*rows, *swept])
    return runs, [*rows, *varied(runs, ["dataset", *rows, *swept])]


def _unconstrained_mean(runs: pd.DataFrame, value: str) -> float:
    scores = runs.get(f"{value}_unconstrained", pd.Series([math.nan]))
    return scores.astype(float).mean(skipna=False)


def _notes(runs: pd.DataFrame, doubts: Sequence[str] | None = None) -> list[str]:
    """By default the one doubt that is of a mean. Those of gaps stand beside the verdicts."""
    doubts = run_doubts(runs, [UNLEARNED]) if doubts is None else doubts
    return [*DECODINGS.get(decoding(runs), []), *synthetic_note(runs), *doubts]


def _marks(data: pd.DataFrame, rivals: list[str]) -> pd.Series:
    """Each line's standing among those that agree in `rivals`. It takes the column `sample` out."""
    samples, marks = data.pop("sample"), dict[object, str]()
    for _, lines in data.groupby(rivals, dropna=False):
        marks.update(zip(lines.index, standings(list(samples[lines.index])), strict=True))
    return pd.Series(marks)[data.index]


def name_datasets_once(table: Table) -> Table:
    """Name each dataset once: in the title if it is the only one."""
    names = table.text["dataset"]
    if names.nunique() == 1:
        text = table.text.drop(columns="dataset")
        return table._replace(title=f"{table.title}: {names.iloc[0]}", text=text)
    return table._replace(text=table.text.assign(dataset=names.mask(names == names.shift(), "")))


def _averages(runs: pd.DataFrame, rows: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """Each corpus and the average over them, for each task, input and value of the rows given."""
    lines, draws = [], resampled_runs(runs, runs.attrs)
    runs, rows = _told_apart(evidence(runs), rows, ["inputs"])
    runs = runs.assign(task=runs["task"].astype(object).fillna(ANY_TASK))
    for (task, inputs), members in runs.groupby(["task", "inputs"], sort=False):
        datasets = list(members["dataset"].unique())
        for values, cell in members.groupby(rows, sort=False, dropna=False):
            for name, part in [*((n, [n]) for n in cell["dataset"].unique()), (AVERAGE, datasets)]:
                sample, within = sample_of(cell, part, draws), cell[cell["dataset"].isin(part)]
                means = sample.scores
                theirs = published_score(within) if len(means) and name == AVERAGE else None
                lines.append(
                    {
                        "task": task,
                        "inputs": inputs,
                        **dict(zip(rows, values, strict=True)),
                        "corpus": name.replace(f" {task}", ""),
                        "corpora": len(part),
                        "synthetic": within["synthetic"].any(),
                        "qualifiers": ", ".join(shortcomings(within)),
                        "parameters": round(within["parameters"].mean()),
                        "test": means.mean(),
                        "sd": means.std(),
                        "published": theirs.mean if theirs else math.nan,
                        "sample": sample,
                    }
                )
    data = pd.DataFrame(lines)
    rivals = ["task", "inputs", "corpus", *(name for name in rows if name == "fraction")]
    return data.assign(mark=_marks(data, rivals)), rows


def _spread(title: str, data: pd.DataFrame, index: list[str], columns: pd.Series) -> Table:
    cells = data[index].map(setting_text).assign(column=columns, mark=data["mark"])
    cells["cell"] = list(map(mean_sd, data["test"], data["sd"]))
    wide = cells.pivot_table(["cell", "mark"], index, "column", aggfunc="first", sort=False)
    text, marks = (wide[part][columns.unique()].fillna("") for part in ("cell", "mark"))
    numbers = data.drop(columns="mark")
    return Table(title, text.reset_index(), numbers, marks=marks.reset_index(drop=True))


def corpus_tables(runs: pd.DataFrame, rows: Sequence[str] = ("model",)) -> list[Table]:
    """For each task with several corpora, a column a corpus and their average."""
    tables, (lines, rows) = [], _averages(runs, rows)
    for task, data in lines.groupby("task", sort=False):
        if data["corpora"].max() > 1:
            title = f"Test scores by corpus: {task}"
            table = _spread(title, data, ["inputs", *rows], data["corpus"])
            averages = data[data["corpus"] == AVERAGE].set_index(["inputs", *rows], drop=False)
            beside = averages[["inputs", *rows]].map(setting_text).reset_index(drop=True)
            beside["mean parameters"] = [f"{count:,}" for count in averages["parameters"]]
            notes = [
                "The sd of an average is that of the seeds' averages.",
                *_notes(evidence(runs)),
            ]
            if averages["published"].notna().any():
                beside["published average"] = [mean_sd(m, math.nan) for m in averages["published"]]
                notes += published_notes(evidence(runs)[evidence(runs)["task"] == task])
            tables.append(table._replace(text=table.text.merge(beside), notes=notes))
    return tables


def task_tables(runs: pd.DataFrame, rows: Sequence[str] = ("model",)) -> list[Table]:
    """A column for each task and input, averaged over its corpora; nothing if there is just one."""
    data, rows = _averages(runs, rows)
    data = data[data["corpus"] == AVERAGE]
    names = data["task"] + ", " + data["inputs"] + " (" + data["corpora"].astype(str) + ")"
    if names.nunique() == 1:
        return []
    notes = ["In brackets, the number of corpora averaged.", *_notes(evidence(runs))]
    return [_spread("Test scores by task and input", data, rows, names)._replace(notes=notes)]


def time_table(runs: pd.DataFrame, times: Mapping[str, str]) -> Table:
    """The columns in `times`, which maps them to headings, in seconds and against `vanilla`."""
    runs, rows = _told_apart(runs, ["model"])
    cells = runs.groupby(["dataset", "synthetic", *rows], sort=False, dropna=False)
    data = cells.agg(parameters=("parameters", "max")).reset_index()
    text = data[["dataset", *rows]].map(setting_text)
    text["parameters"] = data["parameters"].map("{:,.0f}".format)
    for column, heading in times.items():
        data[column], data[f"{column}_sd"] = cells[column].mean().array, cells[column].std().array
        vanilla = data[column].where(data["model"] == "vanilla").groupby(data["dataset"])
        ratios = data[f"{column}_ratio"] = data[column] / vanilla.transform("max")
        text[heading] = [
            mean_sd(mean, sd, 3) + (f" ({ratio:.2f}x)" if pd.notna(ratio) else "")
            for mean, sd, ratio in zip(data[column], data[f"{column}_sd"], ratios, strict=True)
        ]
    machines = runs["hardware"] + "; threads: " + runs["threads"].map(setting_text)
    notes = ["Mean ± sd over seeds; in brackets, the ratio to vanilla.", *synthetic_note(runs)]
    notes += [f"Timed on {machine}." for machine in machines.unique()]
    return name_datasets_once(Table("Times", text, data, notes))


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
    notes = list(plan.loc[plan["status"] != "to download", "note"].dropna().unique())
    if len(downloads := plan.loc[plan["status"] == "to download", "note"].unique()):
        notes.append(f"To download before training: {', '.join(downloads)}.")
    return Table(f"{len(plan)} runs: {totals}", counts.map(str), counts, notes)


def along(runs: pd.DataFrame, setting: str, fixed: Sequence[str]) -> pd.DataFrame:
    """The runs that can be compared in `setting` alone, the others in `fixed` being equal."""
    same = ["data", "fraction", "inputs", "model", *(name for name in fixed if name != setting)]
    values = runs.groupby(same, dropna=False)[setting].transform("nunique")
    return runs[values > 1]


def usual(runs: pd.DataFrame, settings: Sequence[str]) -> pd.DataFrame:
    """The runs in which each of `settings` has the value that the model was first listed with."""
    values = runs[list(settings)].map(str)
    cells = [runs[name] for name in ("data", "fraction", "inputs", "model")]
    return runs[(values == values.groupby(cells).transform("first")).all(axis="columns")]
