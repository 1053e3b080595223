"""A model's name where several runs of it differ: "softmax, fine-tuned"."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from workbench.study.stats.selection import TELLING, setting_text, varied, with_datasets

_PHRASES = {
    ("recipe", "fine-tune"): "fine-tuned",
    ("constraints", "none"): "",
    ("constraints", "decode"): "constrained",
    ("constraints", "train"): "constrained in training",
    ("tuned", "True"): "tuned",
}
_OF_A_DATASET = ["task", "fraction", "inputs"]
OF_A_MODEL = [name for name in TELLING if name not in _OF_A_DATASET]
# The first three differ between any two models.
_NOT_ACROSS_MODELS = ["potential", "potential_options", "code_hash", *_OF_A_DATASET]


def with_variants(runs: pd.DataFrame, by: Sequence[str] | None = None) -> pd.DataFrame:
    """`with_datasets`, and each model named by as few settings as tell its runs from the others.

    A value that most runs share goes unsaid, and is listed in `attrs["usual"]`. `plain_model` keeps
    the name as it was.
    """
    runs = with_datasets(runs).assign(**runs.filter(["dataset"]))
    texts = runs.filter(["dataset", "model", *TELLING]).astype(object).map(setting_text)
    texts = texts.replace({"vectors": {"": "none"}, "tuned": {"False": ""}, "trials": {"0": ""}})
    usual = {name: _commonest(column) for name, column in texts.items()}
    if "vectors" in texts:  # a corpus's only vectors go with its language, and make no variant
        are_varied = texts.groupby("dataset")["vectors"].transform("nunique") > 1
        texts["vectors"] = texts["vectors"].where(are_varied, usual["vectors"])
    if by is None:
        by = varied(_across_models(texts), ["dataset"])
        by += varied(texts, ["dataset", "model", *by])
    phrases, unsaid = [texts["model"]], {}
    for name in by:
        values = texts[name].mask(texts[name] == texts["model"], "")  # as `lan` is its encoder
        own = values.groupby(texts["model"])
        is_axis = own.transform("nunique") > 1
        needed = is_axis & (own.transform("min").eq("") | values.str.match(r"\d"))
        said = [
            _phrase(name, value, usual[name], show)
            for value, show in zip(values, needed, strict=True)
        ]
        phrases.append(pd.Series(said, texts.index))
        if (name, usual[name]) not in _PHRASES and ((values == usual[name]) & ~needed).any():
            unsaid[name] = usual[name]
    models = [", ".join(filter(None, parts)) for parts in zip(*phrases, strict=True)]
    named = runs.assign(plain_model=runs.get("plain_model", runs["model"]), model=models)
    named.attrs = runs.attrs | {"usual": unsaid}
    return named


def _across_models(texts: pd.DataFrame) -> pd.DataFrame:
    """An empty value, which a model ignores or a search chose, differs from none of its peers'."""
    known = texts.mask(texts == "").drop(columns=_NOT_ACROSS_MODELS, errors="ignore")
    peers = [column for _, column in texts.filter(["dataset", "recipe", "encoder"]).items()]
    return known.fillna(known.groupby(peers).transform("first"))


def _commonest(values: pd.Series) -> str:
    counts = Counter(value for value in values if value not in ("", "fine-tune"))
    return max(counts, key=counts.__getitem__, default="")


def _phrase(name: str, value: str, usual: str, needed: bool) -> str:
    if (name, value) in _PHRASES:
        return _PHRASES[name, value]
    if not value or (value == usual and not needed):
        return ""
    return f"{name.removesuffix('_hash')} {value[:6] if name.endswith('_hash') else value}"


def named_trials(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials of one search share the name of its first."""
    names = with_variants(trials.drop_duplicates("search")).set_index("search")
    return trials.assign(
        **{name: trials["search"].map(names[name]) for name in ("dataset", "model")}
    )
