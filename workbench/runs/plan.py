"""From a config to the run it stands for: its corpus, its resolved settings and its key."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.corpora.downloads import MissingData
from workbench.data.corpora.sources import availability
from workbench.data.corpus import Corpus, all_sentences
from workbench.data.dictionary import dictionary_fingerprint
from workbench.data.vectors import vectors_availability, vectors_fingerprint
from workbench.encoders.bert import paper_bert
from workbench.encoders.pretrained import Pretrained, is_at_hand
from workbench.runs.fingerprint import Code, code_of
from workbench.runs.keys import SOURCE, deciding, digest, run_key
from workbench.runs.store import SETTING_COLUMNS, UNCONSTRAINED, Record, Store
from workbench.settings.config import RunConfig, recorded
from workbench.settings.parts import model_name
from workbench.training.criteria import trained_parts
from workbench.training.resolve import corpus_for, resolve
from workbench.training.run import TRAINING_REVISION

STALE = "Some stored runs are trained again: their code or their pretrained model has changed."
_FILES = ("corpus", "dev_file", "test_file")
CHOSEN = ("tuned", "trials", "own_search", "chosen_settings")
_STUDYS_OWN = (*SOURCE, "vectors", "bert", "dictionary", "catalogued", "model", *CHOSEN)


class Planned(NamedTuple):
    """`row` is what is known before training. A run with no `corpus` has an `obstacle`."""

    row: dict[str, Any]
    config: RunConfig
    corpus: Corpus | None = None
    code: Code | None = None
    obstacle: Exception | None = None

    @property
    def is_twin(self) -> bool:
        """Whether it is another run, decoded with no constraints, and so needs no training."""
        return str(self.row["key"]).endswith(UNCONSTRAINED)

    def named(self, record: Record) -> Record:
        """Its record, with the names that this study gives, and any settings that it lacks."""
        names = {name: self.row[name] for name in _STUDYS_OWN}
        return record._replace(run=self.row | record.run | names)


class NeedsDownload(Exception):
    """Something is not on disk yet, and this plan may not fetch it."""


class Planner:
    """Plans many runs, reading each corpus and hashing each file once."""

    def __init__(
        self, configs: Iterable[RunConfig] = (), *, download: bool, conditions: str | None = None
    ) -> None:
        """`conditions`: those under which the runs are timed, if they are."""
        self.download, self.conditions = download, conditions
        self._known: dict[Any, Any] = {}
        self._suffixes = _told_apart(configs)

    def plan(self, config: RunConfig) -> Planned:
        return self._once(("plan", config), lambda: self._plan(config))

    def _plan(self, config: RunConfig) -> Planned:
        row: dict[str, Any] = {}
        try:
            corpus = self._once(source := _source(config), lambda: self._corpus(config))
            if config.bert_rate == "auto" and not self.download:
                name = config.bert or paper_bert(corpus.language)
                if not is_at_hand(name):
                    raise NeedsDownload(name)
            unseeded = config.model_copy(update={"seed": 0})
            resolved = self._once(unseeded, lambda: resolve(unseeded, corpus))
            config = resolved.model_copy(update={"seed": config.seed})
            settings = recorded(config)
            parts = (config.encoder, config.potential, *trained_parts(dict(config)).classes())
            code = self._once(parts, lambda: code_of(dict(config)))
            row = _columns(settings) | {"corpus": corpus.name + self._suffixes.get(source, "")}
            contents = {
                "data": corpus.fingerprint,
                "vectors_hash": self._hash(self._vectors, config.vectors),
                "bert_hash": self._hash(self._bert, config.bert),
                "dictionary_hash": self._hash(dictionary_fingerprint, config.dictionary),
                "code_hash": code.hash,
            }
        except (MissingData, NeedsDownload) as obstacle:
            row = row or _columns(recorded(config))
            return Planned(row | {"key": None, "model": model_name(row)}, config, obstacle=obstacle)
        opens = config.context and self._once(("opens", source), lambda: _opens(corpus))
        row |= contents | {
            "key": run_key(
                settings, contents | {"conditions": self.conditions, "documents": opens or None}
            ),
            "model": model_name(row),
            "language": corpus.language,
            "synthetic": corpus.synthetic,
            "catalogued": bool(corpus.credit),
        }
        if self.conditions:
            row["timed"] = True
        return Planned(row, _anchored(config), corpus, code)

    def _once(self, key: Any, make: Callable[[], Any]) -> Any:
        if key not in self._known:
            try:
                self._known[key] = make()
            except (MissingData, NeedsDownload) as obstacle:
                self._known[key] = obstacle
        if isinstance(self._known[key], Exception):
            raise self._known[key].with_traceback(None)
        return self._known[key]

    def _hash(self, function: Callable[[str], str | None], name: str | None) -> str | None:
        return self._once((function, name), lambda: function(name)) if name else None

    def _corpus(self, config: RunConfig) -> Corpus:
        for name in () if self.download else filter(None, (getattr(config, n) for n in _FILES)):
            if availability(name, config.task) == "download":
                raise NeedsDownload(name)
        return corpus_for(config)

    def _vectors(self, name: str) -> str:
        if not self.download and vectors_availability(name) == "download":
            raise NeedsDownload(name)
        return vectors_fingerprint(name)

    def _bert(self, name: str) -> str:
        if not self.download and not is_at_hand(name):
            raise NeedsDownload(name)
        return Pretrained(name).fingerprint(download=self.download)


def plan_rows(planned: Iterable[Planned], store: Store) -> Iterator[dict[str, Any]]:
    """Each run's row, between its `status` and a `note` on that."""

    @cache
    def stored() -> dict[Any, Any]:
        runs = (record.run for record in (*store.records(), *store.exported.values()))
        return {_what_is_trained(run): _trained_by(run) for run in runs}

    for row, *_, obstacle in planned:
        status, note = "done", None
        if obstacle:
            status = "to download" if isinstance(obstacle, NeedsDownload) else "missing"
            note = str(obstacle)
        elif not store.record(row["key"]):
            stale = stored().get(_what_is_trained(row)) not in (None, _trained_by(row))
            status, note = "to do", STALE if stale else None
        yield {"status": status, **row, "note": note}


def _what_is_trained(run: Mapping[str, Any]) -> frozenset[Any]:
    settings = deciding({name: run.get(column) for name, column in SETTING_COLUMNS.items()})
    values = (
        (name, digest(v) if isinstance(v, dict) else v) for name, v in settings.items() if v != {}
    )
    return frozenset([*values, run["data"], run.get("vectors_hash"), run.get("dictionary_hash")])


def _trained_by(run: Mapping[str, Any]) -> tuple[Any, ...]:
    return (
        run.get("code_hash"),
        run.get("bert_hash"),
        run.get("training_revision", TRAINING_REVISION),
    )


def _source(config: RunConfig) -> tuple[Any, ...]:
    return tuple(getattr(config, name) for name in ("task", *SOURCE))


def _told_apart(configs: Iterable[RunConfig]) -> dict[tuple[Any, ...], str]:
    """For data that shares its corpus's name with other data, what to add to that name."""
    alike: dict[Any, dict[tuple[Any, ...], RunConfig]] = defaultdict(dict)
    for config in configs:
        alike[Path(config.corpus).name, config.task][_source(config)] = config
    said: dict[tuple[Any, ...], list[str]] = defaultdict(list)
    for group, name in product(alike.values(), SOURCE):
        values = {source: getattr(config, name) for source, config in group.items()}
        if len(set(values.values())) > 1:
            paths = [Path(v).absolute() for v in values.values() if v and name in _FILES]
            common = paths and os.path.commonpath([path.parent for path in paths])
            for source, value in values.items():
                value = (
                    Path(os.path.relpath(value, common)).as_posix() if value and common else value
                )
                said[source].append(f"{name} {value}")
    return {source: f" ({', '.join(parts)})" for source, parts in said.items()}


def _columns(settings: dict[str, Any]) -> dict[str, Any]:
    return {SETTING_COLUMNS[name]: value for name, value in settings.items()}


def _opens(corpus: Corpus) -> str:
    return digest([sentence.opens_document for sentence in all_sentences(corpus)])


def _anchored(config: RunConfig) -> RunConfig:
    """Make paths absolute, for a worker that was started in another folder."""
    paths = {name: getattr(config, name) for name in ("vectors", "bert", "dictionary")}
    found = {name: str(Path(p).absolute()) for name, p in paths.items() if p and Path(p).exists()}
    return config.model_copy(update=found)
