"""The settings that choose a corpus, and say how to read it."""

import os
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from workbench.data.corpora.sources import joined

NameOrPath = Annotated[
    str, BeforeValidator(lambda v: os.fspath(v) if isinstance(v, os.PathLike) else v)
]

ADDED_DATA_SETTINGS: dict[str, Any] = {"overlaps": None, "offsets": None, "split_digits": False}
"""This file's part of `ADDED_SETTINGS`."""


class DataSettings(BaseModel):
    corpus: Annotated[NameOrPath, BeforeValidator(joined)] = "demo"
    task: str | None = None
    dev_file: NameOrPath | None = None
    test_file: NameOrPath | None = None
    split: bool = False
    format: str | None = None
    encoding: str = "utf-8"
    word_column: int | str | None = None
    label_column: int | str | None = None
    overlaps: Literal["longest"] | None = None
    offsets: (
        Literal["characters", "utf-16", "no-cr", "utf-16-no-cr", "inclusive", "tokens"] | None
    ) = None
    split_digits: bool = False
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}$")] | None = None
    fraction: Annotated[float, Field(gt=0, le=1)] = 1.0
