"""What a user may say about a file. The functions, `RunConfig` and the commands all take these."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from workbench.data.sentence import TASKS
from workbench.errors import explained, unknown_name

COUNTINGS = ("characters", "utf-16", "no-cr", "utf-16-no-cr", "inclusive")
"""The ways in which tools count offsets."""
_CHOICES = {"task": TASKS, "overlaps": ("longest",), "offsets": (*COUNTINGS, "tokens")}
_COLUMN = "0-based, negative from the end, or a header name."


class ReadingOptions(BaseModel):
    task: str | None = Field(None, description=f"One of {', '.join(TASKS)}.")
    format: str | None = Field(None, description="Such as conll or jsonl. Default: recognised.")
    encoding: str = Field("utf-8", description="The input's text encoding. Default: utf-8.")
    word_column: int | str | None = Field(None, description=_COLUMN)
    label_column: int | str | None = Field(None, description=_COLUMN)
    overlaps: str | None = Field(None, description="longest: keep that of spans that overlap.")
    offsets: str | None = Field(None, description=f"One of {', '.join(_CHOICES['offsets'])}.")
    split_digits: bool = Field(False, description="Cut raw text such as 10IU in two.")

    @field_validator(*_CHOICES)
    @classmethod
    def _known(cls, value: str | None, field: ValidationInfo) -> str | None:
        if value not in (None, *(known := _CHOICES[name := str(field.field_name)])):
            raise unknown_name(name, value, known)
        return value

    @field_validator("word_column", "label_column")
    @classmethod
    def _as_number(cls, column: int | str | None) -> int | str | None:
        """A command line gives numbers as text."""
        return int(str(column)) if re.fullmatch(r"-?\d+", str(column)) else column


class Remembered(NamedTuple):
    """How a tagger's own files were read, and the labels that it gives."""

    options: Mapping[str, Any]
    labels: frozenset[str]


class Reading(ReadingOptions):
    """Those, and what the caller wants of the file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    label_names: Sequence[str] | None = None
    labelled: bool = True
    scheme: str = "bioes"
    """That of the chain, whose labels the limit counts."""
    as_written: bool = False
    """Leave tags such as `PER-B` as they are."""
    converting: bool = False
    """Keep each record's other fields, and note all else that its sentences do not hold."""
    correcting: bool = False
    """Keep the records as they were written, with the places of their labels."""
    remembered: Remembered | None = None
    """Options for each file that they fit."""

    def __init__(self, **options: Any) -> None:
        try:
            super().__init__(**options)
        except ValidationError as error:
            raise explained(error, "option") from None

    @classmethod
    def among(cls, settings: Mapping[str, Any]) -> Self:
        """From those of a run's settings that have these names."""
        own = (name for name in cls.model_fields if settings.get(name) is not None)
        return cls(**{name: settings[name] for name in own})

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def said(self) -> dict[str, Any]:
        """All that is not as by default."""
        return {name: value for name, value in self if value != Reading.model_fields[name].default}
