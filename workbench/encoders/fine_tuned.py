"""The BERT input when it learns: a pretrained transformer, trained with the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from workbench.components import Settings
from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.encoders.arrays import PASS_SIZE, Collate
from workbench.encoders.base import Input
from workbench.encoders.batches import Batch
from workbench.encoders.bert import Bert, Pooling, paper_bert, window_numbers
from workbench.encoders.collators import PieceCollator
from workbench.encoders.lexicon import Lexicon
from workbench.encoders.pretrained import Pretrained
from workbench.errors import InputError

_BASE_RATE, _BASE_WIDTH, _BASE_DEPTH = 5e-5, 768, 12


class FineTunedInput(Input):
    """The last layer's state at each word. A long sentence is read in overlapping windows."""

    def __init__(
        self,
        lexicon: Lexicon,
        bert_rate: float,
        learning_rate: float,
        bert_layers: int | None,
        bert_pooling: Pooling,
    ) -> None:
        super().__init__()
        assert lexicon.bert is not None
        self.model, self.frame = lexicon.bert.model, lexicon.bert.frame
        self.size = self.model.config.hidden_size
        self.speed, self.pooling = bert_rate / learning_rate, bert_pooling
        # A step then costs nothing for the pieces that a batch lacks: most of a large vocabulary.
        self.model.get_input_embeddings().sparse = True
        if pooler := getattr(self.model, "pooler", None):
            pooler.requires_grad_(False)
        if bert_layers:
            self._freeze_all_but(bert_layers)

    def _freeze_all_but(self, top: int) -> None:
        depth = self.model.config.num_hidden_layers
        lists = (m for m in self.model.modules() if isinstance(m, nn.ModuleList))
        layers = next((own for own in lists if len(own) == depth), ())
        if top > len(layers):
            raise InputError(
                f"bert_layers={top}, but this model has {len(layers)} layers to train."
            )
        self.model.requires_grad_(False)
        for layer in list(layers)[-top:]:
            layer.requires_grad_(True)

    def parameter_groups(self) -> dict[float | str, Iterable[nn.Parameter]]:
        return {self.speed: self.parameters()}

    def forward(self, batch: Batch) -> Tensor:
        """From "pieces" [batch, pieces] and "bounds" [batch, length + 1], both padded with -1.

        It is all tensor arithmetic, so that an exported tagger cuts its own windows.
        """
        pieces, bounds = batch["pieces"], batch["bounds"].clamp(min=0)
        totals, width = (pieces >= 0).sum(dim=1, keepdim=True), self.frame.width
        stride, size = max(1, width // 2), torch.sym_min(pieces.shape[1], width)
        count = (pieces.shape[1] - size + stride - 1) // stride + 1
        offsets = stride * torch.arange(count, device=pieces.device)
        starts = torch.minimum(offsets, (totals - width).clamp(min=0))
        places = starts[..., None] + torch.arange(size, device=pieces.device)
        states = self._read(pieces.gather(1, places.flatten(1)).view(-1, size))

        window = window_numbers(bounds[:, :-1], width).long().clamp(min=0)
        window = torch.minimum(window, offsets[-1] // stride)
        rows = window + count * torch.arange(pieces.shape[0], device=pieces.device)[:, None]
        begins = bounds[:, :-1] - starts.gather(1, window)
        if self.pooling == "first":
            return _at(states, rows, begins).float()
        sizes = torch.minimum(bounds[:, 1:] - bounds[:, :-1], width - begins).clamp(min=1)
        sums = nn.functional.pad(states.float().cumsum(dim=1), (0, 0, 1, 0))
        return (_at(sums, rows, begins + sizes) - _at(sums, rows, begins)) / sizes[..., None]

    def _read(self, windows: Tensor) -> Tensor:
        """[windows, pieces] -> [windows, pieces, size], each between its special pieces."""
        opening, closing, padding, _ = self.frame
        marked = nn.functional.pad(windows, (len(opening), len(closing)), value=-1)
        place = torch.arange(marked.shape[1], device=windows.device)
        end = len(opening) + (windows >= 0).sum(dim=1, keepdim=True)
        for index, piece in enumerate(opening):
            marked = marked.masked_fill(place == index, piece)
        for index, piece in enumerate(closing):
            marked = marked.masked_fill(place == end + index, piece)

        def states(ids: Tensor) -> Tensor:
            ids, mask = ids.masked_fill(ids < 0, padding), (ids >= 0).long()
            return self.model(input_ids=ids, attention_mask=mask).last_hidden_state

        if torch.compiler.is_compiling() or marked.numel() <= 1.5 * PASS_SIZE:
            read = states(marked)
        else:  # computed again for the gradient, so that no sentence is too long for the memory
            chunks = marked.split(max(1, PASS_SIZE // marked.shape[1]))
            read = torch.cat([checkpoint(states, ids, use_reentrant=False) for ids in chunks])
        return read.narrow(1, len(opening), windows.shape[1])

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return {"bert", "bert_pooling", "bert_rate", "bert_layers", "context"}

    @classmethod
    def resolved(cls, settings: Settings, corpus: Corpus) -> dict[str, Any]:
        """Narrow and shallow models want higher rates."""
        name, rate = settings["bert"] or paper_bert(corpus.language), settings["bert_rate"]
        if rate == "auto":
            shape = Pretrained(name).config
            rate = _BASE_RATE * _BASE_WIDTH / shape.hidden_size
            rate = float(f"{rate * (_BASE_DEPTH / shape.num_hidden_layers) ** 0.5:.2g}")
        return {"bert": name, "bert_rate": rate}

    @classmethod
    def prepared(
        cls, lexicon: Lexicon, settings: Settings, corpus: Corpus, progress: bool
    ) -> Lexicon:
        return replace(lexicon, bert=Bert(settings["bert"], torch.device(settings["device"])))

    @classmethod
    def collator(cls, lexicon: Lexicon, sentences: Sequence[Sentence]) -> Collate:
        assert lexicon.bert is not None
        return PieceCollator(lexicon.bert.pieces, sentences)


def _at(states: Tensor, rows: Tensor, places: Tensor) -> Tensor:
    indexes = rows * states.shape[1] + places.clamp(
        0, states.shape[1] - 1
    )  # padding may point anywhere
    return nn.functional.embedding(indexes, states.flatten(0, 1))
