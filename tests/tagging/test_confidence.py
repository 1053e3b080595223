"""A batch's span confidences, with two types side by side, against the list of all paths."""

import numpy as np
import pytest
import torch
from seqeval.metrics.sequence_labeling import get_entities

from tests.crf.cases import dense, draw
from tests.crf.oracle import Enumeration
from workbench import LinearChain
from workbench.crf.chain import posterior_of
from workbench.tagging.confidence import span_confidences
from workbench.tagging.tagset import TagSet

# Y lacks two of its positions, so its family is padded.
TAGSET = TagSet(("B-X", "B-Y", "E-X", "E-Y", "I-X", "O", "S-X"), "bioes", "iob2")
PATHS = np.array([[0, 4, 2, 6], [1, 3, 2, -1], [3, -1, -1, -1], [5, 6, 1, 3]])


@pytest.mark.parametrize("kind", ["shared", "factored"])
def test_span_confidences_are_sums_over_paths(kind):
    unary, pairwise, _ = draw(kind, *PATHS.shape, 7)
    spans = [TAGSET.spans(path[path >= 0]) for path in PATHS]
    expected = []
    for row, own in enumerate(spans):
        oracle = Enumeration(unary.detach(), dense(pairwise).detach(), PATHS >= 0, row)
        read = [get_entities([TAGSET.iob2[label] for label in path]) for path in oracle.paths]
        for span in own:
            holds = torch.tensor([(span.type, span.start, span.end - 1) in some for some in read])
            expected.append(oracle.log_probs[holds].exp().sum().item())
    posterior = posterior_of(LinearChain(unary, pairwise, (PATHS >= 0).sum(1).tolist()))
    assert span_confidences(TAGSET, posterior, PATHS, spans) == pytest.approx(expected, abs=1e-6)
