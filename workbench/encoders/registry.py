"""Every input and every encoder, by name."""

import re
from collections.abc import Callable

from torch import nn

from workbench.components import Registry, T
from workbench.encoders.base import Encoder, Input
from workbench.errors import InputError

INPUTS = Registry(
    Input,
    {
        "word": "words:WordInput",
        "char": "characters:CharInput",
        "pos": "features:PosInput",
        "features": "features:FeatureInput",
        "bert": "frozen:BertInput",
    },
)
"""Their vectors are joined in this order."""

ENCODERS = Registry(
    Encoder,
    {
        "bilstm": "recurrent:BiLSTM",
        "lstm": "recurrent:LSTM",
        "rnn": "recurrent:RNN",
        "transformer": "transformer:Transformer",
        "lan": "lan:LabelAttentionNetwork",
        "none": "none:NoEncoder",
    },
)


def register_encoder(name: str) -> Callable[[T], T]:
    """A class decorator that makes an encoder known by `name`."""
    return ENCODERS.decorator(name)


def register_input(name: str) -> Callable[[T], T]:
    """A class decorator that makes a `WordFeatures` known by `name`, for use in `inputs`."""
    register = INPUTS.decorator(name)
    if not re.fullmatch(r"[\w-]+", name) or name == "dictionary" or hasattr(nn.ModuleDict(), name):
        raise InputError(
            f"An input cannot be named {name!r}. Choose another, of letters and digits."
        )
    return register
