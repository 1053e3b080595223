"""Recurrent edge features (Ma and Sun 2016): an LSTM over word pairs scores the transitions."""

from typing import Literal

import torch
from torch import Tensor, nn

from workbench.crf.edges import Factored
from workbench.encoders.base import embedding_table
from workbench.encoders.dropout import Dropout
from workbench.encoders.recurrent import LSTM, BiLSTM
from workbench.potentials.base import ChainTerms, Potential, at_start, previous, weight

EdgeEmbedding = Literal["concat", "bigram", "feedforward"]
EdgeEncoder = Literal["lstm", "bilstm"]


class Edge2(Potential):
    """s = g_i A[y_i-1, y_i] + h_i W[y_i], with biases, where g = LSTM(e_1 .. e_M).

    The edge embedding e_i is made from the input embeddings x, not from the states h. It is
    [x_i-1; x_i], one tanh layer over that, or an embedding of the bigram itself.
    """

    needs = ("embeddings", "bigram_ids")

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        *,
        embedding_size: int,
        num_bigrams: int,
        hidden_size: int = 200,
        edge_embedding: EdgeEmbedding = "concat",
        edge_encoder: EdgeEncoder = "bilstm",
        dropout: float = 0.0,
    ) -> None:
        super().__init__(input_size, num_labels)
        self.edge_embedding = edge_embedding
        edge_size = 2 * embedding_size if edge_embedding == "concat" else embedding_size
        if edge_embedding == "bigram":
            self.bigrams = embedding_table(num_bigrams, edge_size)
        else:
            self.start_word = weight(embedding_size)
        if edge_embedding == "feedforward":
            self.feedforward = nn.Linear(2 * embedding_size, edge_size)
        self.lstm = (BiLSTM if edge_encoder == "bilstm" else LSTM)(edge_size, hidden_size)
        self.dropout = Dropout(dropout)
        self.start = nn.Linear(hidden_size, num_labels)
        self.transition = nn.Linear(hidden_size, num_labels**2)
        self.emission = nn.Linear(input_size, num_labels)

    def embed_edges(self, embeddings: Tensor, bigram_ids: Tensor) -> Tensor:
        if self.edge_embedding == "bigram":
            return self.dropout(self.bigrams(bigram_ids))
        both = torch.cat([previous(embeddings, self.start_word), embeddings], dim=-1)
        return both if self.edge_embedding == "concat" else self.feedforward(both).tanh()

    def forward(
        self, states: Tensor, lengths: Tensor, *, embeddings: Tensor, bigram_ids: Tensor
    ) -> ChainTerms:
        edges = self.dropout(self.lstm(self.embed_edges(embeddings, bigram_ids), lengths))
        unary = self.emission(states) + at_start(self.start(edges[:, 0]), states.shape[1])
        # The layer's bias is the weight of one more feature, which is always 1.
        tokens = nn.functional.pad(edges[:, 1:], (0, 1), value=1)
        pairs = torch.cat([self.transition.weight, self.transition.bias[:, None]], dim=1)
        return unary, Factored(tokens, pairs.view(self.num_labels, self.num_labels, -1))


class Edge1(Edge2):
    """s = g_i A[y_i-1, y_i] + x_i W[y_i]: nodes are scored straight from the embeddings."""

    needs_encoder = False
