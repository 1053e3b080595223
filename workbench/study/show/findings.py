"""The tables of what a study found: verdicts, contrasts and a breakdown."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from workbench.runs.store import UNCONSTRAINED
from workbench.study.claims import Claim
from workbench.study.show.doubts import DECODINGS, control_doubts, qualified, run_doubts
from workbench.study.show.table import Table
from workbench.study.stats.contrasts import AVERAGE, Measured
from workbench.study.stats.estimates import ALPHA, MOST_SEEDS
from workbench.study.stats.published import published_effect
from workbench.study.stats.qualifiers import CONTROL_FAILED, control_gaps, spoilers, synthetic_note
from workbench.study.stats.selection import evidence, setting_text, with_datasets
from workbench.study.stats.verdicts import SMALLER, contrast_rows, judge, measured
from workbench.study.tables import name_datasets_once

_USELESS_WIDTH = 100
_HOLM = (
    "By Holm's correction: a claim has several contrasts, or several corpora, and one of them may "
    "pass by chance. So each needs more than its own 95% interval, which is not corrected."
)


def difference_text(row: pd.Series) -> str:
    low, high = row["low"], row["high"]
    interval = f" [{low:+.2f}, {high:+.2f}]" if pd.notna(low) else ""
    if interval and low < 0 < high and high - low >= _USELESS_WIDTH:
        interval = " [too few to tell]"
    return f"{row['difference']:+z.2f}{interval}"


def _verdict(verdict: str, seeds_needed: float) -> str:
    if verdict == "no verdict":
        return "no verdict from one seed"
    if pd.isna(seeds_needed):
        return verdict
    count = f"over {MOST_SEEDS}" if math.isinf(seeds_needed) else f"about {seeds_needed:.0f}"
    return f"{verdict}: needs {count} seeds"


def _held_back(data: pd.DataFrame) -> pd.Series:
    """The rows that would be settled but for Holm's correction."""
    return (data["p"].astype(float) < ALPHA) & data["verdict"].isin(["not resolved", SMALLER])


def _sizes(data: pd.DataFrame) -> pd.DataFrame:
    """The columns that say how large each effect is; none that would be empty."""
    columns = {
        "published": ["" if pd.isna(size) else f"{size:+.2f}" for size in data["published"]],
        "difference [95% interval]": [
            "" if pd.isna(row["difference"]) else difference_text(row) for _, row in data.iterrows()
        ],
        "first is ahead in": [
            "" if pd.isna(chance) else f"{round(chance * seeds / 100, 1):g} of {seeds:.0f} seeds"
            for chance, seeds in zip(data["chance"], data["seeds"], strict=True)
        ],
    }
    if data["constraints"].replace("", None).nunique() > 1:
        columns = {"constraints": list(data["constraints"].map(setting_text))} | columns
    return pd.DataFrame({name: own for name, own in columns.items() if any(own)}, data.index)


def _method(data: pd.DataFrame) -> list[str]:
    """How the rows were decoded, what their figures cover, and why one may not settle a row."""
    kinds = {word for own in data["constraints"].dropna() for word in own.split()} - {"and"}
    notes = [*DECODINGS.get(" and ".join(sorted(kinds)), [])]
    if len(covered := data["covers_sentences"].dropna()):
        over = "seeds and test sentences" if covered.all() else "seeds alone"
        over = over if covered.nunique() < 2 else "seeds, and in some rows test sentences"
        notes.append(f"Intervals cover {over}.")
    if data["published"].notna().any():
        notes.append("Published: the paper's effect, averaged over all its corpora for a task.")
    return notes + [_HOLM] * bool(_held_back(data).any())


def _verdict_texts(data: pd.DataFrame, doubts: pd.Series, needed: pd.Series) -> list[str]:
    verdicts = data["verdict"].mask(
        _held_back(data) & (data["verdict"] != SMALLER), "not resolved, by Holm's correction"
    )
    return list(map(qualified, map(_verdict, verdicts, needed), doubts))


def contrast_tables(runs: pd.DataFrame, claims: Sequence[Claim]) -> list[Table]:
    """For each claim that the runs can test, every contrast on the average and on each dataset.

    A doubt that all of a claim's rows share stands beside its verdict, and is not repeated here.
    """
    tables, said = [], set[str]()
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
        text["Holm p"] = [f"{p:.2g}" if pd.notna(p) else "" for p in shown["p_holm"]]
        doubts = _not_shared(shown["qualifiers"])
        text["verdict"] = _verdict_texts(shown, doubts, shown["p"] * math.nan)
        notes = _method(shown)
        if doubts.str.contains(CONTROL_FAILED).any():
            notes += control_doubts(_spoilers(runs, [claim], None))
        notes = [note for note in notes if note not in said or note.startswith("With")]
        said.update(notes)
        tables.append(
            name_datasets_once(Table(claim.text, text, data, notes + synthetic_note(data)))
        )
    return tables


def _not_shared(qualifiers: pd.Series) -> pd.Series:
    rows = [own.split(", ") for own in qualifiers]
    shared = set.intersection(*map(set, rows))
    return pd.Series(
        [", ".join(n for n in own if n not in shared) for own in rows], qualifiers.index
    )


def _spoilers(runs: pd.DataFrame, claims: Sequence[Claim], most: int | None) -> Iterator[Measured]:
    for contrast, one, controls in (m for claim in claims for m in measured(runs, claim, most)):
        if contrast.value == "test":
            yield from spoilers(one, controls, published_effect(contrast, one.runs))


def verdict_table(runs: pd.DataFrame, claims: Sequence[Claim]) -> Table:
    """Each claim's verdict on the average over datasets, beside the contrast that decides it."""
    synthetic = bool(runs["synthetic"].all())
    numbers = ["contrast", "constraints", "claimed", "published", "difference", "low", "high"]
    numbers += ["chance", "seeds", "covers_sentences", "p", "p_holm"]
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
    shown = data[data["verdict"] != "not tested"]
    text = shown[["claim"]].assign(
        verdict=_verdict_texts(shown, shown["qualifiers"], shown["seeds_needed"])
    )
    text["deciding contrast"] = shown["contrast"].map(setting_text)
    tested = [claims[index] for index in shown.index]
    behind = [pd.concat(one.runs for _, one, _ in measured(runs, claim, 1)) for claim in tested]
    notes = [*_about(runs, tested, behind), *_method(shown), *_doubts(runs, tested, behind, shown)]
    if SMALLER in set(shown["verdict"]):
        notes.append("Smaller than published: there may be a gain, but not one of that size.")
    if shown["covers_sentences"].any() and not control_gaps(runs):
        notes.append("No control was run: add two-bilinear, which ought to tie with vanilla.")
    if shown["seeds_needed"].notna().any():
        notes.append(
            "The seeds needed are a guess: they take the difference and spread seen as true."
        )
    if untested := len(data) - len(shown):
        notes.append(f"Not tested, for want of their runs: {untested} of the {len(data)} claims.")
    title = "Verdicts on synthetic data" if synthetic else "Verdicts"
    return Table(title, text.join(_sizes(shown)), data, notes)


def _corpora(runs: pd.DataFrame) -> list[str]:
    return list(with_datasets(evidence(runs), swept=["fraction", "inputs"])["dataset"].unique())


def _about(runs: pd.DataFrame, claims: Sequence[Claim], behind: list[pd.DataFrame]) -> list[str]:
    """The corpora of the study, and those of each claim that rests on fewer."""
    corpora, fewer = _corpora(runs), []
    for claim, used in zip(claims, behind, strict=True):
        own = _corpora(used)
        if set(own) < set(corpora):
            fewer.append(f'"{claim.text}" rests only on {"; ".join(own)}.')
    said = f"From the runs on {'; '.join(corpora)}."
    if revisions := sorted({*runs.get("training_revision", pd.Series()).map(setting_text)}):
        said += f" Training revision: {' and '.join(revisions)}."
    return [said, *fewer, *synthetic_note(evidence(runs))]


def _doubts(
    runs: pd.DataFrame, claims: Sequence[Claim], behind: list[pd.DataFrame], verdicts: pd.DataFrame
) -> list[str]:
    """Those that stand beside some verdict, counted over the runs that the claims rest on."""
    names = {name for own in verdicts["qualifiers"] for name in own.split(", ")} - {""}
    if not names:
        return []
    used = pd.concat(behind)
    if "key" in used:  # a run counts once, however it is decoded and named
        used = used[~used["key"].str.removesuffix(UNCONSTRAINED).duplicated()]
    else:
        used = used.drop_duplicates(["dataset", "model", "seed"])
    failed = _spoilers(runs, claims, 1) if CONTROL_FAILED in names else ()
    return [*run_doubts(used, names), *control_doubts(failed)]


def breakdown_table(data: pd.DataFrame) -> Table:
    first, second = data["first"].iloc[0], data["second"].iloc[0]
    text = data[["dataset", "by", "part"]].map(setting_text)
    text["gold"] = data["gold"].map("{:,}".format)
    for name, side in ((first, "first"), (second, "second")):
        text[f"{name} " if name in text else name] = data[f"{side}_score"].map("{:.2f}".format)
    text["difference [95% interval]"] = data.apply(difference_text, axis="columns")
    over = "seeds and test sentences" if data["seeds"].min() > 1 else "test sentences alone"
    said = f"F1 within each part. Intervals cover {over}, and allow for no choice among the rows."
    decoded = {note for kind in data.get("constraints", ()) for note in DECODINGS.get(kind, [])}
    notes = [said, *sorted(decoded), *synthetic_note(data)]
    return name_datasets_once(Table(f"{first} - {second}, by part", text, data, notes))
