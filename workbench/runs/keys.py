"""What makes two runs the same run: their settings, data, vectors and code, and a revision."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from workbench.settings.config import ADDED_SETTINGS, DataSettings
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.training.run import TRAINING_REVISION

SOURCE = tuple(name for name in DataSettings.model_fields if name not in ("task", "fraction"))
# These say where things are, not what they are: content hashes stand for them in the key.
PLACES = (*SOURCE, "vectors", "bert", *MACHINE_SETTINGS)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def run_key(settings: Mapping[str, Any], contents: Mapping[str, str | None]) -> str:
    """Hash resolved settings, so that a changed default changes the key, and content hashes.

    An added setting at its old value stays out, so that old runs are still found.
    """
    kept = {
        name: value
        for name, value in settings.items()
        if name not in PLACES and value is not None and value != ADDED_SETTINGS.get(name)
    }
    hashes = {name: value for name, value in contents.items() if value}
    return digest([kept, hashes, TRAINING_REVISION])
