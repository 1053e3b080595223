"""From a config to the run it stands for: its corpus, its resolved settings and its key."""

from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.corpora.downloads import MissingData
from workbench.data.corpora.sources import availability
from workbench.data.corpus import Corpus, all_sentences, composed, subset
from workbench.data.vectors import vectors_availability, vectors_fingerprint
from workbench.encoders.bert import paper_bert
from workbench.encoders.pretrained import Pretrained, is_at_hand
from workbench.runs.fingerprint import Code, code_of
from workbench.runs.keys import SOURCE, digest, run_key
from workbench.runs.store import SETTING_COLUMNS
from workbench.settings.config import RunConfig, recorded
from workbench.settings.parts import Parts, model_name
from workbench.tagging.tagset import TagSet, seen_labels
from workbench.training.optimising import dev_chooses, warm_up_epochs
from workbench.training.resolve import corpus_for, resolve

_DEV_ONLY = "dev only"


class Planned(NamedTuple):
    """`row` is what is known before training. A run with no `corpus` has an `obstacle`."""

    row: dict[str, Any]
    config: RunConfig
    corpus: Corpus | None = None
    code: Code | None = None
    stale_keys: Sequence[str] = ()
    """Its keys under the first release's code, with its labels and with today's."""
    obstacle: Exception | None = None


class NeedsDownload(Exception):
    """Something is not on disk yet, and this plan may not fetch it."""


class Planner:
    """Plans many runs, reading each corpus and hashing each file once."""

    def __init__(self, *, download: bool, conditions: str | None = None) -> None:
        self.download, self.conditions = download, conditions
        self._known: dict[Any, Any] = {}
        self._names: dict[tuple[str, str | None], str] = {}

    def for_trials(self) -> "Planner":
        """A planner of runs that never score test. It shares all that this one has read."""
        planner = copy(self)
        planner.conditions = _DEV_ONLY
        return planner

    def plan(self, config: RunConfig) -> Planned:
        return self._once((self.conditions, config), lambda: self._plan(config))

    def _plan(self, config: RunConfig) -> Planned:
        row: dict[str, Any] = {}
        try:
            source = tuple(getattr(config, name) for name in ("task", *SOURCE))
            corpus = self._once(source, lambda: self._corpus(config))
            if config.bert_rate == "auto" and not self.download:
                name = config.bert or paper_bert(corpus.language)
                if not is_at_hand(name):
                    raise NeedsDownload(name)
            unseeded = config.model_copy(update={"seed": 0})
            resolved = self._once(unseeded, lambda: resolve(unseeded, corpus))
            config = resolved.model_copy(update={"seed": config.seed})
            settings = recorded(config)
            parts = (config.encoder, config.potential, *Parts.of(dict(config)).classes())
            code = self._once(parts, lambda: code_of(dict(config)))
            row = _columns(settings) | {"corpus": self._name(corpus)}
            contents = {
                "data": corpus.fingerprint,
                "vectors_hash": self._hash(self._vectors, config.vectors),
                "bert_hash": self._hash(self._bert, config.bert),
                "code_hash": code.hash,
            }
        except (MissingData, NeedsDownload) as obstacle:
            row = row or _columns(recorded(config))
            return Planned(row | {"key": None, "model": model_name(row)}, config, obstacle=obstacle)
        row |= contents | {
            "key": run_key(settings, contents | self._unrecorded(config, corpus)),
            "model": model_name(row),
            "language": corpus.language,
            "synthetic": corpus.synthetic,
            "catalogued": bool(corpus.credit),
        }
        if self.conditions == _DEV_ONLY:
            row["dev_only"] = True
        unedited = contents | self._unrecorded(config, corpus) | {"code_hash": None}
        stale = [run_key(settings, unedited | past) for past in ({}, {"unseen_labels": None})]
        return Planned(row, _anchored(config), corpus, code, stale)

    def _unrecorded(self, config: RunConfig, corpus: Corpus) -> dict[str, Any]:
        """What else decides a run. Each is left out of the key where it does not apply."""
        data, seed = corpus.fingerprint, config.seed if config.fraction < 1 else 0
        part = (data, corpus.scheme, config.scheme, config.fraction, seed)
        return {
            "conditions": self.conditions,
            "documents": config.context and self._once(("opens", data), lambda: _opens(corpus)),
            "warm_up_passed_over": bool(warm_up_epochs(config)) and dev_chooses(config),
            "composed": self._once(("composed", data), lambda: composed(corpus) is not corpus),
            "unseen_labels": self._once(part, lambda: _unseen_labels(config, corpus)),
        }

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
        if not self.download and availability(config.corpus, config.task) == "download":
            raise NeedsDownload(config.corpus)
        return corpus_for(config)

    def _vectors(self, name: str) -> str:
        if not self.download and vectors_availability(name) == "download":
            raise NeedsDownload(name)
        return vectors_fingerprint(name)

    def _bert(self, name: str) -> str:
        if not self.download and not is_at_hand(name):
            raise NeedsDownload(name)
        return Pretrained(name).fingerprint(download=self.download)

    def _name(self, corpus: Corpus) -> str:
        """Two files with one name, such as a/train.txt and b/train.txt, are told apart."""
        first = self._names.setdefault((corpus.name, corpus.task), corpus.fingerprint)
        same = first == corpus.fingerprint
        return corpus.name if same else f"{corpus.name} ({corpus.fingerprint[:6]})"


def _columns(settings: dict[str, Any]) -> dict[str, Any]:
    return {SETTING_COLUMNS[name]: value for name, value in settings.items()}


def _opens(corpus: Corpus) -> str:
    return digest([sentence.opens_document for sentence in all_sentences(corpus)])


def _unseen_labels(config: RunConfig, corpus: Corpus) -> list[str]:
    if corpus.scheme is None:
        return []
    sentences = subset(corpus.train, config.fraction, config.seed)
    labels = TagSet.learn(sentences, corpus.scheme, config.scheme).chain_labels
    return sorted(set(labels) - seen_labels(sentences, config.scheme))


def _anchored(config: RunConfig) -> RunConfig:
    """Make paths absolute, for a worker that was started in another folder."""
    paths = {name: getattr(config, name) for name in ("vectors", "bert")}
    found = {name: str(Path(p).absolute()) for name, p in paths.items() if p and Path(p).exists()}
    return config.model_copy(update=found)
