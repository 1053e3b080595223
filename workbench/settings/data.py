"""The settings that choose a corpus, and say how to read it."""

import os
from typing import Annotated

from pydantic import BeforeValidator, Field

from workbench.data.corpora.sources import joined
from workbench.data.reading.options import ReadingOptions

NameOrPath = Annotated[
    str, BeforeValidator(lambda v: os.fspath(v) if isinstance(v, os.PathLike) else v)
]


class DataSettings(ReadingOptions):
    corpus: Annotated[str, BeforeValidator(joined)] = "demo"
    dev_file: NameOrPath | None = None
    test_file: NameOrPath | None = None
    split: bool = False
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}$")] | None = None
    fraction: Annotated[float, Field(gt=0, le=1)] = 1.0
