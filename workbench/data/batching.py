"""Batches of sentences of like length, capped so that their scores fit in memory."""

from collections.abc import Sequence

import numpy as np

MAX_TOKENS = 8192
MAX_SCORES = 2**24
"""Padded tokens x labels x labels in one batch: 64 MB for each copy of its pairwise scores."""


def length_batches(
    lengths: Sequence[int] | np.ndarray,
    batch_size: int,
    num_labels: int,
    random: np.random.Generator | None = None,
) -> list[list[int]]:
    """Every index once. A sentence past the cap is a batch of its own, and is never cut.

    With `random`, neighbours in length are mixed and the batches are shuffled. The cap is the
    same for every potential, so that one seed gives them all the same batches.
    """
    max_tokens = min(MAX_TOKENS, MAX_SCORES // num_labels**2)
    jitter = random.uniform(0, 2, len(lengths)) if random else 0
    batches: list[list[int]] = []
    longest = 0
    for index in np.argsort(np.add(lengths, jitter), kind="stable").tolist():
        longest = max(longest, lengths[index])
        size = len(batches[-1]) + 1 if batches else batch_size + 1
        if size > batch_size or size * longest > max_tokens:
            batches.append([])
            longest = lengths[index]
        batches[-1].append(index)
    if random:
        random.shuffle(batches)
    return batches
