"""The settings of one run."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)

from workbench.data.corpora.sources import AND
from workbench.encoders.bert import Pooling
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.errors import InputError, explained, unknown_name
from workbench.potentials.edge import EdgeEmbedding, EdgeEncoder
from workbench.potentials.registry import POTENTIALS
from workbench.settings.data import DataSettings, NameOrPath
from workbench.settings.parts import OPTIONS, Parts
from workbench.settings.recipes import STOPPING_SCHEDULES, recipe_settings

Width = Annotated[int, Field(ge=2, le=8192)]
Share = Annotated[float, Field(ge=0, lt=1)]


class PartSettings(BaseModel):
    """The inputs, the encoder and the potential. Each says which of these it reads."""

    inputs: str = "word+char"
    vectors: NameOrPath | None = None
    bert: NameOrPath | None = None
    dictionary: NameOrPath | None = None
    word_size: PositiveInt = 100
    char_encoder: Literal["cnn", "lstm"] = "cnn"
    char_size: PositiveInt = 25
    char_hidden_size: Width = 100
    feature_size: PositiveInt = 25
    bert_pooling: Pooling = "first"
    bert_projection: Annotated[int, Field(ge=0, le=8192)] = 256
    bert_rate: Annotated[float, Field(ge=0, le=0.1)] | Literal["auto"] = 0.0
    bert_layers: PositiveInt | None = None
    context: Annotated[int, Field(ge=0, le=1000)] = 0

    encoder: str = "bilstm"
    layers: PositiveInt = 1
    hidden_size: Width = 200
    encoder_options: dict[str, JsonValue] = {}
    potential: str = "vanilla"
    label_size: PositiveInt = 20
    rank: PositiveInt = 64
    emission: bool = False
    init_scale: PositiveFloat | None = None
    edge_embedding: EdgeEmbedding = "concat"
    edge_encoder: EdgeEncoder = "bilstm"
    potential_options: dict[str, JsonValue] = {}
    start_spread: NonNegativeFloat = 0.3
    potential_rate: PositiveFloat = 1.0
    transition_rate: PositiveFloat = 10.0


class RunConfig(PartSettings, DataSettings):
    """Everything that decides a run. It is frozen, validated and JSON-safe.

    A setting that is left out, or None, follows the recipe. docs/training.md explains each.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    recipe: str = "fast"
    criterion: str = "likelihood"
    criterion_options: dict[str, JsonValue] = {}
    margin_warm_up: Share = 0.2
    unlabelled: Literal["outside", "unknown"] = "outside"
    span_share: Annotated[float, Field(gt=0, lt=1)] | None = None
    scheme: Literal["bioes", "iob2"] = "bioes"
    constraints: Literal["none", "decode", "train"] = "decode"
    optimizer: Literal["adam", "sgd", "adagrad"] = "adam"
    learning_rate: PositiveFloat = 0.005
    table_rate: PositiveFloat = 5.0
    momentum: Share = 0.0
    schedule: Literal["linear", "plateau", "inverse", "constant", "until-flat"] = "linear"
    patience: PositiveInt = 5
    rate_decay: NonNegativeFloat = 0.035
    epochs: PositiveInt | None = None
    batch_size: PositiveInt = 16
    dropout: Share = 0.5
    input_dropout: Share = 0.0
    word_dropout: NonNegativeFloat = 2.0
    l2: NonNegativeFloat = 0.0
    weight_decay: NonNegativeFloat = 0.1
    averaging: Share = 0.0
    kept_epoch: Literal["best", "last"] = "best"
    clip: PositiveFloat = 5.0
    precision: Literal["float32", "bfloat16", "auto"] = "float32"
    seed: Annotated[int, Field(ge=0)] = 1
    device: str = "auto"
    backend: Literal["auto", "torch", "numba", "triton"] = "auto"

    def __init__(self, /, **settings: Any) -> None:
        for name in settings.keys() - RunConfig.model_fields.keys():
            raise unknown_name("setting", name, RunConfig.model_fields)
        given = {name: value for name, value in settings.items() if value is not None}
        try:
            super().__init__(**recipe_settings(DEFAULTS | given) | given)
        except ValidationError as error:
            raise explained(error, "setting") from None
        # Only what was given counts as set, so that `replace(recipe=...)` changes the rest.
        self.model_fields_set.intersection_update(given)
        self._refuse_meaningless()

    def __hash__(self) -> int:
        return hash(tuple(value for _, value in self if not isinstance(value, dict)))

    def __eq__(self, other: object) -> bool:
        """What was given counts too: the rest may yet change with the corpus."""
        if not isinstance(other, RunConfig):
            return False
        return (dict(self), self.model_fields_set) == (dict(other), other.model_fields_set)

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some settings changed."""
        return type(self)(**self.model_dump(exclude_unset=True) | changes)

    @field_validator("inputs")
    @classmethod
    def _in_one_order(cls, inputs: str) -> str:
        kinds = {kind.strip() for kind in inputs.split("+")}
        for kind in kinds - INPUTS.keys():
            raise InputError(f"{unknown_name('input', kind, INPUTS)} Join them with '+'.")
        # A user's own go by name, as another process may register them in another order.
        order = [*INPUTS.built_in, *sorted(kinds - {*INPUTS.built_in})]
        return "+".join(kind for kind in order if kind in kinds)

    def _refuse_meaningless(self) -> None:
        if self.potential in ENCODERS.keys() - POTENTIALS.keys():
            raise InputError(f"{self.potential!r} is an encoder: give it as encoder, or --encoder.")
        for reason in Parts.of(dict(self)).refusals(dict(self), DEFAULTS):
            raise InputError(reason)
        if self.averaging and self.schedule in STOPPING_SCHEDULES:
            raise InputError(
                f"averaging covers the last epochs, which {self.schedule} may stop short of."
            )
        if self.span_share and self.unlabelled != "unknown":
            raise InputError("span_share is for unlabelled='unknown'.")
        if self.momentum and self.optimizer != "sgd":
            raise InputError(f"momentum is for optimizer='sgd', not {self.optimizer!r}.")


DEFAULTS = {name: field.default for name, field in RunConfig.model_fields.items()}

_READ_BY_PARTS = {*PartSettings.model_fields, "word_dropout"} - {"inputs", *OPTIONS}


def recorded(config: RunConfig) -> dict[str, Any]:
    """A resolved config as it is kept: None for what its run ignores, and no folders."""
    settings = dict(config)
    ignored = _READ_BY_PARTS - Parts.of(settings).settings_read(settings)
    applies = {
        "table_rate": config.optimizer == "adam",
        "momentum": config.optimizer == "sgd",
        "margin_warm_up": config.criterion == "margin",
        "patience": config.schedule in STOPPING_SCHEDULES,
        "rate_decay": config.schedule == "inverse",
    }
    settings |= dict.fromkeys([*ignored, *(name for name in applies if not applies[name])])
    for name in ("corpus", "dev_file", "test_file", "vectors", "bert", "dictionary"):
        if settings[name] and (name != "bert" or Path(settings[name]).is_dir()):
            settings[name] = AND.join(Path(p).absolute().name for p in settings[name].split(AND))
    return settings
