"""The one number that a trained model's scores are divided by, so that its confidences hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.interpolate import CubicSpline, PchipInterpolator

from workbench.crf.chain import LinearChain, posterior_of
from workbench.crf.edges import scaled
from workbench.data.sentence import Sentence
from workbench.encoders.batches import EncodedSentences
from workbench.tagging.calibration import Claims, claims_of
from workbench.tagging.decoding import Solution, decode
from workbench.tagging.model import TaggingModel
from workbench.tagging.requests import Request
from workbench.tagging.scoring import judged, tally
from workbench.tagging.tagged import Tagged

_TRIED = np.log(2) * np.arange(-2, 3.1, 0.5)  # logs of temperatures, from a quarter to 8
_PRIOR_SPREAD = 0.7  # of the log, around no change
_SLIP = 1e-3  # the chance that a gold label is wrong, so that no one of them decides


class Response(NamedTuple):
    """How the confidences on held-out sentences answer to the temperature."""

    claims: Claims
    """Of the spans or, where there are none, the labels. Its `confidence` is [tried, claims]."""
    counts: np.ndarray
    """[sentences, 3]: correct, predicted and gold."""
    loss: np.ndarray
    """[tried]: of both labels and spans, so that neither is calibrated at the other's cost."""

    def at(self, temperature: float) -> Claims:
        between = PchipInterpolator(_TRIED, self.claims.confidence)
        return self.claims._replace(confidence=between(np.log(temperature)))

    def best_temperature(self) -> float:
        """The likeliest, given which claims were right. Few claims move it little from 1."""
        logs = np.linspace(_TRIED[0], _TRIED[-1], 501)
        total = CubicSpline(_TRIED, self.loss)(logs) + (logs / _PRIOR_SPREAD) ** 2 / 2
        return round(float(np.exp(logs[total.argmin()])), 3)


def loss_of(claims: Claims) -> np.ndarray:
    sure = _SLIP + (1 - 2 * _SLIP) * claims.confidence
    return -np.log(np.where(claims.right, sure, 1 - sure)).sum(axis=-1)


@torch.no_grad()
def response_of(
    model: TaggingModel, gold: Sequence[Sentence], encoded: EncodedSentences
) -> Response:
    """The encoder runs once. The best path is the same at every temperature."""
    tagset = model.tagset
    tagged = [[Tagged()] * len(gold) for _ in _TRIED]
    for indexes, chain in model.chains(encoded):
        requests = [Request(gold[index], None) for index in indexes]
        paths, pairwise = chain.viterbi().cpu().numpy(), chain.pairwise
        for results, temperature in zip(tagged, np.exp(_TRIED).tolist(), strict=True):
            scores = chain.unary / temperature, scaled(pairwise, 1 / temperature)
            tempered = LinearChain(*scores, chain.mask.sum(1), backend=chain.backend)
            answers = decode(Solution(paths, posterior_of(tempered)), requests, tagset, " ")
            for index, answer in zip(indexes, answers, strict=True):
                results[index] = answer
    scored = list(judged(gold, (one.labels for one in tagged[0]), spans=bool(tagset.scheme)))
    unit = "spans" if tagset.scheme else "tokens"
    claims = [claims_of(scored, results, tagset.scheme) for results in tagged]
    confidence = np.stack([own[unit].confidence for own in claims])
    counts = np.array([tally(one.fates) for one in scored])
    loss = np.array([sum(map(loss_of, own.values())) for own in claims])
    return Response(claims[0][unit]._replace(confidence=confidence), counts, loss)


def joined(responses: Sequence[Response]) -> Response:
    before = np.cumsum([0, *(len(one.counts) for one in responses[:-1])])
    claims = [
        one.claims._replace(sentence=one.claims.sentence + start)
        for one, start in zip(responses, before, strict=True)
    ]
    whole = Claims(*(np.concatenate(parts, axis=-1) for parts in zip(*claims, strict=True)))
    counts = np.concatenate([one.counts for one in responses])
    return Response(whole, counts, np.sum([one.loss for one in responses], axis=0))
