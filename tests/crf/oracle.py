"""Answers for one sentence in float64, which share no code with the chain."""

import itertools

import numpy as np
import torch


def forward_backward(unary, edges):
    """The textbook recursions: log-partition, best score, marginals and pair marginals."""
    unary, edges = (value.detach().double().numpy() for value in (unary, edges))
    steps = edges + unary[1:, None, :]
    alpha, beta, best = unary.copy(), np.zeros_like(unary), unary[0]
    for t in range(len(steps)):
        alpha[t + 1] = np.logaddexp.reduce(alpha[t][:, None] + steps[t], 0)
        beta[-t - 2] = np.logaddexp.reduce(steps[-t - 1] + beta[-t - 1], 1)
        best = (best[:, None] + steps[t]).max(0)
    total = np.logaddexp.reduce(alpha[-1])
    pairs = np.exp(alpha[:-1, :, None] + steps + beta[1:, None, :] - total)
    return map(torch.tensor, (total, best.max(), np.exp(alpha + beta - total), pairs))


class Enumeration:
    """Every path, listed and scored."""

    def __init__(self, unary, pairwise, mask, row):
        self.length, self.labels = unary.shape[1:]
        self.kept = [t for t in range(self.length) if mask[row][t]]
        self.paths = list(itertools.product(range(self.labels), repeat=len(self.kept)))
        self.columns = torch.tensor(self.paths, dtype=torch.int64).T
        self.scores = torch.zeros(len(self.paths), dtype=torch.float64)
        for n, t in enumerate(self.kept):
            self.scores = self.scores + unary[row, t].double()[self.columns[n]]
            if n and pairwise is not None:
                edge = pairwise if pairwise.dim() == 2 else pairwise[row, t - 1]
                self.scores = self.scores + edge.double()[self.columns[n - 1], self.columns[n]]
        self.log_partition = self.scores.logsumexp(0)
        self.log_probs = self.scores - self.log_partition

    def index(self, tags):
        return self.paths.index(tuple(int(tags[t]) for t in self.kept))

    def marginals(self):
        found = torch.zeros(self.length, self.labels, dtype=torch.float64)
        for n, t in enumerate(self.kept):
            found[t] = found[t].index_add(0, self.columns[n], self.log_probs.exp())
        return found

    def pair_marginals(self):
        found = torch.zeros(self.length - 1, self.labels, self.labels, dtype=torch.float64)
        for n, t in list(enumerate(self.kept))[1:]:
            pairs = (self.columns[n - 1], self.columns[n])
            found[t - 1] = found[t - 1].index_put(pairs, self.log_probs.exp(), accumulate=True)
        return found

    def entropy(self):
        possible = self.log_probs[self.log_probs.isfinite()]
        return -(possible.exp() * possible).sum()

    def hinge_loss(self, tags):
        gold = self.index(tags)
        cost = (self.columns != self.columns[:, gold, None]).sum(0)
        return (self.scores + cost).max() - self.scores[gold]

    def log_prob_of(self, accept):
        """The log-probability of the paths for which accept(path) holds."""
        return self.log_probs[torch.tensor([accept(path) for path in self.paths])].logsumexp(0)
