"""The settings of one run."""

import os
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)

from workbench.data.sentence import TASKS
from workbench.encoders.bert import Pooling
from workbench.encoders.embeddings import INPUT_COLUMNS
from workbench.encoders.table import ENCODERS
from workbench.errors import InputError, unknown_name
from workbench.potentials.base import option_names
from workbench.potentials.edge import EdgeEmbedding, EdgeEncoder
from workbench.potentials.table import POTENTIALS, potential_class
from workbench.tagging.recipes import recipe_settings

NameOrPath = Annotated[
    str, BeforeValidator(lambda v: os.fspath(v) if isinstance(v, os.PathLike) else v)
]
Width = Annotated[int, Field(ge=2, le=8192)]
Share = Annotated[float, Field(ge=0, lt=1)]

ADDED_SETTINGS: dict[str, Any] = {
    "char_encoder": "lstm",
    "bert_projection": 0,
    "weight_decay": 0.0,
    "averaging": 0.0,
    "table_rate": 5.0,
    "input_dropout": 0.0,
    "bert_pooling": "first",
}
"""Settings that older taggers and runs lack, each with the value that gives the old behaviour."""

MACHINE_SETTINGS = ("device", "backend")
"""Where a run computes, and not what: they are no part of its key, nor binding on its tagger."""


class RunConfig(BaseModel):
    """Everything that decides a run. It is frozen, validated and JSON-safe.

    A setting that is left out, or None, follows the recipe. docs/training.md explains each.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # Data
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

    # Inputs
    inputs: str = "word+char"
    vectors: NameOrPath | None = None
    bert: NameOrPath | None = None
    word_size: PositiveInt = 100
    char_encoder: Literal["cnn", "lstm"] = "cnn"
    char_size: PositiveInt = 25
    char_hidden_size: Width = 100
    feature_size: PositiveInt = 25
    bert_pooling: Pooling = "first"
    bert_projection: Annotated[int, Field(ge=0, le=8192)] = 256

    # Encoder and potential
    encoder: str = "bilstm"
    layers: PositiveInt = 1
    hidden_size: Width = 200
    potential: str = "d-quadrilinear"
    label_size: PositiveInt = 20
    rank: PositiveInt = 64
    emission: bool = False
    init_scale: PositiveFloat | None = None
    edge_embedding: EdgeEmbedding = "concat"
    edge_encoder: EdgeEncoder = "bilstm"
    potential_options: dict[str, JsonValue] = {}

    # Training
    recipe: str = "fast"
    criterion: Literal["likelihood", "margin"] = "likelihood"
    scheme: Literal["bioes", "iob2"] = "bioes"
    constraints: Literal["none", "decode", "train"] = "decode"
    optimizer: Literal["adam", "sgd", "adagrad"] = "adam"
    learning_rate: PositiveFloat = 0.005
    table_rate: PositiveFloat = 5.0
    momentum: Share = 0.0
    schedule: Literal["linear", "plateau", "inverse", "constant"] = "linear"
    patience: PositiveInt = 10
    rate_decay: NonNegativeFloat = 0.035
    epochs: PositiveInt | None = None
    batch_size: PositiveInt = 16
    dropout: Share = 0.5
    input_dropout: Share = 0.0
    word_dropout: NonNegativeFloat = 2.0
    l2: NonNegativeFloat = 0.0
    weight_decay: NonNegativeFloat = 0.1
    averaging: Share = 0.0
    clip: PositiveFloat = 5.0
    seed: Annotated[int, Field(ge=0)] = 1
    device: str = "auto"
    backend: Literal["auto", "torch", "numba", "triton"] = "auto"

    def __init__(self, /, **settings: Any) -> None:
        for name in settings.keys() - RunConfig.model_fields.keys():
            raise unknown_name("setting", name, RunConfig.model_fields)
        given = {name: value for name, value in settings.items() if value is not None}
        choices = given.get("recipe", "fast"), *map(given.get, ("encoder", "task", "optimizer"))
        try:
            super().__init__(**recipe_settings(*map(str, choices)) | given)
        except ValidationError as error:
            raise InputError(_explain(error)) from None
        # Only what was given counts as set, so that `replace(recipe=...)` changes the rest.
        self.model_fields_set.intersection_update(given)
        self._refuse_meaningless()

    def __hash__(self) -> int:
        return hash(tuple(value for _, value in self if not isinstance(value, dict)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RunConfig) and dict(self) == dict(other)

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some settings changed."""
        return type(self)(**self.model_dump(exclude_unset=True) | changes)

    @field_validator("task", "encoder")
    @classmethod
    def _known_name(cls, name: str, info: Any) -> str:
        known = TASKS if info.field_name == "task" else ENCODERS
        if name not in known:
            raise unknown_name(info.field_name, name, known)
        return name

    @field_validator("inputs")
    @classmethod
    def _in_one_order(cls, inputs: str) -> str:
        kinds = {kind.strip() for kind in inputs.split("+")}
        for kind in kinds - INPUT_COLUMNS.keys():
            raise InputError(f"{unknown_name('input', kind, INPUT_COLUMNS)} Join them with '+'.")
        return "+".join(kind for kind in INPUT_COLUMNS if kind in kinds)

    def _refuse_meaningless(self) -> None:
        """A size that a model lacks is ignored, but a switch that would do nothing is refused."""
        if self.potential in ENCODERS.keys() - POTENTIALS.keys():
            raise InputError(f"{self.potential!r} is an encoder: give it as encoder, or --encoder.")
        potential = potential_class(self.potential)
        options, inputs = option_names(potential), self.inputs.split("+")
        unknown = [name for name in self.potential_options if name not in options]
        name = f"potential={self.potential!r}"
        refusals = {
            f"encoder='lan' gives logits itself, so it implies softmax and cannot take {name}.": (
                self.encoder == "lan" and self.potential != "softmax"
            ),
            "encoder='lan' needs layers=2 or more: its last layer only gives the logits.": (
                self.encoder == "lan" and self.layers < 2
            ),
            f"{name} builds no node encoder, so encoder and layers would do nothing. "
            "Leave them out; edge_encoder chooses the edge LSTM.": (
                not potential.needs_encoder and (self.encoder, self.layers) != ("bilstm", 1)
            ),
            f"emission=True adds a term to a multilinear or concat potential, not to {name}.": (
                self.emission and "emission" not in options
            ),
            f"edge_embedding is for the edge models: {name} has no edge embedding.": (
                self.edge_embedding != "concat" and "edge_embedding" not in options
            ),
            f"{name} has no option {unknown}. It takes: {', '.join(options) or 'none'}.": unknown,
            f"vectors start the word input, which inputs={self.inputs!r} lacks.": (
                self.vectors not in (None, "paper") and "word" not in inputs
            ),
            f"bert names the model of the bert input, which inputs={self.inputs!r} lacks.": (
                self.bert is not None and "bert" not in inputs
            ),
            "averaging covers the last epochs, which schedule='plateau' may stop short of.": (
                self.averaging and self.schedule == "plateau"
            ),
            f"momentum is for optimizer='sgd', not {self.optimizer!r}.": (
                self.momentum and self.optimizer != "sgd"
            ),
        }
        for reason, applies in refusals.items():
            if applies:
                raise InputError(reason)


ALWAYS_RECORDED = RunConfig.model_fields.keys() - {*ADDED_SETTINGS, *MACHINE_SETTINGS}
"""The settings in every whole tagger and run record, whichever release wrote it."""


def has_char_cnn(config: RunConfig) -> bool:
    return "char" in config.inputs and config.char_encoder == "cnn"


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    name = first["loc"][0]
    cure = " Name sentences in memory with register_corpus." * (name == "corpus")
    return f"Bad setting {name}={first['input']!r:.60}: {first['msg']}.{cure}"
