"""From a batch's chain to each sentence's labels, spans, confidences and n best."""

from collections.abc import Iterator, Sequence

import torch

from workbench.crf.chain import LinearChain
from workbench.crf.posterior import Posterior
from workbench.data.schemes import SpanRange
from workbench.errors import InputError
from workbench.tagging.confidence import label_confidences, span_confidences
from workbench.tagging.requests import Request
from workbench.tagging.tagged import Alternative, Span, Tagged
from workbench.tagging.tagset import TagSet


def decode(
    chain: LinearChain, requests: Sequence[Request], tagset: TagSet, n_best: int, joiner: str
) -> Iterator[Tagged]:
    if any(request.pinned for request in requests):
        chain = _pin(chain, requests, tagset)
    decoded, posterior = chain.viterbi().cpu().numpy(), Posterior(chain)
    paths = [path[: len(r.sentence)] for path, r in zip(decoded.tolist(), requests, strict=True)]
    spans = [tagset.spans(path) for path in paths]
    of_labels = label_confidences(tagset, posterior, decoded).tolist()
    of_spans = iter(span_confidences(tagset, posterior, decoded, spans))
    best = chain.top_k(n_best) if n_best else None
    for row, request in enumerate(requests):
        length = len(request.sentence)
        tagged = Tagged(
            words=list(request.sentence.words),
            labels=[tagset.shown[index] for index in paths[row]],
            confidences=of_labels[row][:length],
            offsets=request.offsets,
        )
        tagged.spans.extend(_span(request, span, next(of_spans), joiner) for span in spans[row])
        if best is not None:
            for tags, log_prob in zip(best.tags[:, row], best.log_probs[:, row], strict=True):
                if log_prob.isfinite():
                    labels = [tagset.shown[index] for index in tags[:length].tolist()]
                    tagged.alternatives.append(Alternative(labels, float(log_prob.double().exp())))
        yield tagged


def _pin(chain: LinearChain, requests: Sequence[Request], tagset: TagSet) -> LinearChain:
    allowed = torch.ones(chain.unary.shape, dtype=torch.bool)
    for row, request in enumerate(requests):
        for position, label in request.pinned.items():
            allowed[row, position] = torch.tensor([shown == label for shown in tagset.shown])
    chain = chain.constrain(allowed=allowed)
    if chain.log_partition().isneginf().any():
        raise InputError(f"No well-formed {tagset.scheme} labelling has the pinned labels.")
    return chain


def _span(request: Request, span: SpanRange, confidence: float, joiner: str) -> Span:
    words = request.sentence.words[span.start : span.end]
    if request.offsets is None:
        return Span(*span, joiner.join(words), confidence, None, None)
    offsets = request.offsets[span.start : span.end]
    text, start = "", offsets[0][0]
    for word, (opens, _) in zip(words, offsets, strict=True):
        text = text.ljust(opens - start) + word
    return Span(*span, text, confidence, start, offsets[-1][1])
