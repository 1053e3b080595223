"""What makes two runs the same run: their settings, data, vectors and code, and a revision."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from workbench.settings.data import DataSettings
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.migration import ADDED
from workbench.training.run import TRAINING_REVISION

SOURCE = tuple(name for name in DataSettings.model_fields if name not in ("task", "fraction"))
# These say where things are, not what they are: content hashes stand for them in the key.
PLACES = (*SOURCE, "vectors", "bert", "dictionary", *MACHINE_SETTINGS)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def deciding(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that decide a run. An added one at its old value stays out, and changes no key."""
    return {
        name: value
        for name, value in settings.items()
        if name not in PLACES and value is not None and value != ADDED.get(name)
    }


def run_key(settings: Mapping[str, Any], contents: Mapping[str, str | None]) -> str:
    """Hash resolved settings, so that a changed default changes the key, and content hashes."""
    hashes = {name: value for name, value in contents.items() if value}
    return digest([deciding(settings), hashes, TRAINING_REVISION])
