"""Each run's counts by test sentence, which let an interval cover the choice of sentences.

A table of runs names where they are in `attrs["counts"]`: stores, and files that a study exported.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from workbench.errors import InputError
from workbench.runs.store import UNCONSTRAINED, Store
from workbench.study.stats.selection import unconstrained
from workbench.tagging.bootstrap import resampled_scores

FILE = "counts.json.gz"
_Source = tuple[Path, int]  # a file, and when it was written


def resampled_runs(runs: pd.DataFrame, attrs: Mapping[Any, Any]) -> dict[str, np.ndarray]:
    """By key, the scores on resampled test sets of those runs whose counts are at hand."""
    if not attrs.get("counts"):
        return {}
    runs = runs.dropna(subset="test")
    data = dict(zip(runs["key"], runs["data"], strict=True))
    return {key: _resampled(source, key, data[key]) for key, source in _sources(data, attrs)}


def packed_counts(runs: pd.DataFrame) -> bytes | None:
    """The content of `FILE`: by key, a list each of correct, predicted and gold."""
    both = pd.concat([runs, unconstrained(runs)]).dropna(subset="test")["key"].unique()
    found = {key: _counts(at, key).T.tolist() for key, at in _sources(both, runs.attrs)}
    text = json.dumps(found, separators=(",", ":"))
    return gzip.compress(text.encode(), mtime=0) if found else None


def draw_seed(data: str) -> int:
    """Runs on one corpus share their draws, and different corpora do not."""
    return int(data[:8], 16)


def _sources(keys: Iterable[str], attrs: Mapping[Any, Any]) -> Iterator[tuple[str, _Source]]:
    for key in keys:
        for place in map(Path, attrs.get("counts", ())):
            own = place / key.removesuffix(UNCONSTRAINED) / "predictions.json"
            file = place if place.name == FILE else own
            if file.is_file():
                source = file, file.stat().st_mtime_ns
                if file.name != FILE or key in _exported(source):
                    yield key, source
                    break


@lru_cache(maxsize=4096)
def _resampled(source: _Source, key: str, data: str) -> np.ndarray:
    return resampled_scores(_counts(source, key), draw_seed(data))


def _counts(source: _Source, key: str) -> np.ndarray:
    if (file := source[0]).name == FILE:
        return _exported(source)[key]
    return np.array(Store(file.parents[1]).predictions(key)["counts"])


@lru_cache(maxsize=2)
def _exported(source: _Source) -> dict[str, np.ndarray]:
    try:
        stored = json.loads(gzip.decompress(source[0].read_bytes()))
        return {key: np.array(lists, np.int32).reshape(3, -1).T for key, lists in stored.items()}
    except (OSError, EOFError, ValueError, AttributeError, zlib.error) as error:
        raise InputError(f"{source[0]} is damaged: {error}. Copy it again, or delete it.") from None
