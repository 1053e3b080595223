"""The one table from an encoder's name to how it is built.

An encoder maps (embeddings [batch, length, input], lengths) to [batch, length, `output_size`].
"""

from collections.abc import Callable
from typing import NamedTuple

from torch import nn

from workbench.encoders.lan import LabelAttentionNetwork
from workbench.encoders.recurrent import Recurrent
from workbench.encoders.transformer import Transformer

Encoder = Recurrent | Transformer | LabelAttentionNetwork


class EncoderShape(NamedTuple):
    input: int
    hidden: int
    labels: int
    layers: int
    dropout: float


def _recurrent(cell: type[nn.LSTM | nn.RNN], both_ways: bool) -> Callable[[EncoderShape], Encoder]:
    return lambda s: Recurrent(
        s.input, s.hidden, layers=s.layers, dropout=s.dropout, cell=cell, both_ways=both_ways
    )


ENCODERS: dict[str, Callable[[EncoderShape], Encoder]] = {
    "bilstm": _recurrent(nn.LSTM, both_ways=True),
    "lstm": _recurrent(nn.LSTM, both_ways=False),
    "rnn": _recurrent(nn.RNN, both_ways=False),
    "transformer": lambda s: Transformer(s.input, s.hidden, layers=s.layers),
    "lan": lambda s: LabelAttentionNetwork(
        s.input, s.hidden, s.labels, layers=s.layers, dropout=s.dropout
    ),
}
