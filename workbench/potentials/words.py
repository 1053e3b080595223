"""The mask that puts a CRF on words, when the encoder reads pieces of words."""

from typing import Any

import torch
from torch import Tensor

from workbench.errors import InputError


def word_mask(batch: Any) -> Tensor:
    """[batch, pieces]: true at each word's first piece, from a fast tokeniser's output."""
    if getattr(batch, "encodings", None) is None:
        raise InputError(
            "word_mask needs what a fast tokeniser returns, which knows each piece's word. "
            "A dict or a collator's batch does not: where there are labels, use labels != -100."
        )
    rows = []
    for encoding in batch.encodings:
        words = list(zip(encoding.sequence_ids, encoding.word_ids, strict=True))
        steps = zip(words, [None, *words], strict=False)
        rows.append([word[1] is not None and word != before for word, before in steps])
    if len({len(row) for row in rows}) > 1:
        raise InputError("word_mask needs rows of one length: tokenise with padding=True.")
    return torch.tensor(rows, dtype=torch.bool, device=getattr(batch["input_ids"], "device", None))
