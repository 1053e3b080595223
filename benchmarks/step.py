"""How much of an epoch is not the LSTMs: `vanilla` with `word+char`, on a tenth of Spanish NER.

    python -m benchmarks.step

On one thread, each step takes turns with the forward and backward pass of two bare `nn.LSTM`s
of the same sizes, on a batch of the same shape.
"""

from time import process_time

import numpy as np
import torch
from torch import nn

from benchmarks.chain import hardware
from workbench import RunConfig
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

CONFIG = RunConfig(corpus="conll2002-es", potential="vanilla", fraction=0.1)


def main() -> None:
    torch.set_num_threads(1)
    corpus = corpus_for(CONFIG)
    run = Trainer(resolve(CONFIG, corpus), corpus, torch.device("cpu"))
    size = run.model.encoder.input_size
    lstms = [nn.LSTM(size, CONFIG.hidden_size // 2, batch_first=True) for _ in range(2)]
    batches = run.batches(np.random.default_rng(0))
    times = np.zeros((4, len(batches), 2))
    for epoch in times:
        for seconds, indexes in zip(epoch, batches, strict=True):
            shape = len(indexes), run.train.lengths[indexes].max(), size
            inputs, started = torch.randn(shape, requires_grad=True), process_time()
            run.step(indexes, 0.001)
            stepped = process_time()
            sum(lstm(inputs)[0].sum() for lstm in lstms).backward()
            seconds[:] = stepped - started, process_time() - stepped
    ours, theirs = times.min(axis=0).sum(axis=0)
    print(f"{hardware('cpu')}: {run.train.lengths.sum() / ours:,.0f} tokens a second.")
    print(
        f"A step takes {1000 * ours / len(batches):.1f} ms, {ours / theirs:.2f}× the LSTMs alone."
    )


if __name__ == "__main__":
    main()
