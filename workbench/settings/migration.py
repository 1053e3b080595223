"""Settings as an earlier release stored them, in a tagger, a record, winners or a review."""

from collections.abc import Mapping
from typing import Any

from workbench.settings.config import DEFAULTS
from workbench.settings.machine import MACHINE_SETTINGS

ADDED: dict[str, Any] = {
    "overlaps": None,
    "offsets": None,
    "split_digits": False,
    "char_encoder": "lstm",
    "bert_projection": 0,
    "weight_decay": 0.0,
    "averaging": 0.0,
    "table_rate": 5.0,
    "input_dropout": 0.0,
    "bert_pooling": "first",
    "encoder_options": {},
    "precision": "float32",
    "potential_rate": 1.0,
    "transition_rate": 1.0,
    "start_spread": 0.0,
    "margin_warm_up": 0.0,
    "bert_rate": 0.0,
    "bert_layers": None,
    "context": 0,
    "unlabelled": "outside",
    "span_share": None,
    "kept_epoch": "best",
    "criterion_options": {},
    "dictionary": None,
}
"""Settings that the first release lacked, each with the value that gives its behaviour."""

RETIRED: set[str] = set()
"""Settings that `RunConfig` no longer has. None may be one that a trained tagger depends on."""

ALWAYS_RECORDED = DEFAULTS.keys() - {*ADDED, *MACHINE_SETTINGS}
"""The settings in every whole tagger and run record, whichever release wrote it."""


def without_retired(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name not in RETIRED}


def migrated(stored: Mapping[str, Any]) -> dict[str, Any]:
    """All of a run's settings, as today's release would have stored them."""
    return without_retired({**ADDED, **stored})


def recipe_of_winners_1(recipe: Any, with_vectors: bool) -> dict[str, Any]:
    """What a recipe had when winners of format 1 were searched under it, where that has changed."""
    if recipe == "fair" and with_vectors:
        rates = {"table_rate": 5.0, "averaging": 0.0}
        return rates | {"dropout": 0.5, "input_dropout": 0.0, "word_dropout": 2.0}
    return {"start_spread": 0.0, "transition_rate": 1.0, "patience": 10} if recipe == "fast" else {}
