"""The settings that choose a corpus, and say how to read it."""

import os
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

NameOrPath = Annotated[
    str, BeforeValidator(lambda v: os.fspath(v) if isinstance(v, os.PathLike) else v)
]

ADDED_DATA_SETTINGS: dict[str, Any] = {}
"""This file's part of `ADDED_SETTINGS`."""


class DataSettings(BaseModel):
    corpus: NameOrPath = "demo"
    task: str | None = None
    dev_file: NameOrPath | None = None
    test_file: NameOrPath | None = None
    split: bool = False
    format: str | None = None
    encoding: str = "utf-8"
    word_column: int | str | None = None
    label_column: int | str | None = None
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}$")] | None = None
    fraction: Annotated[float, Field(gt=0, le=1)] = 1.0
