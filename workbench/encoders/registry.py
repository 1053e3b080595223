"""Every input and every encoder, by name."""

from collections.abc import Callable

from workbench.components import Registry, T
from workbench.encoders.base import Encoder, Input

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
