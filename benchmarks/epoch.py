"""Training speed of a whole tagger on CoNLL-2000, beside the textbook BiLSTM-CRF.

    python -m benchmarks.epoch [--batches N]

All run on one thread, with the first paper's sizes and optimiser. They take turns batch by batch,
so that a change in the machine's speed meets them all alike.

Beside the chain and the bucketing, we gain from the CPU's fused LSTM kernel, which packed input
misses, and from sparse embedding gradients.
"""

import argparse
from collections.abc import Callable
from time import perf_counter

import numpy as np
import torch
from torch import Tensor, nn
from torchcrf import CRF

from workbench import RunConfig
from workbench.data.batching import length_batches
from workbench.settings.machine import has_bfloat16
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

CONFIG = RunConfig(corpus="conll2000", inputs="word", recipe="potentials-paper", rank=128)
CPU = torch.device("cpu")
WORD, HIDDEN = CONFIG.word_size, CONFIG.hidden_size


class Textbook(nn.Module):
    """Dense embeddings, a packed nn.LSTM and pytorch-crf."""

    def __init__(self, words: int, labels: int) -> None:
        super().__init__()
        self.embed, self.dropout = nn.Embedding(words, WORD), nn.Dropout(CONFIG.dropout)
        self.lstm = nn.LSTM(WORD, HIDDEN // 2, batch_first=True, bidirectional=True)
        self.emit, self.crf = nn.Linear(HIDDEN, labels), CRF(labels, batch_first=True)

    def forward(self, words: Tensor, tags: Tensor, lengths: Tensor) -> Tensor:
        packed = nn.utils.rnn.pack_padded_sequence(
            self.dropout(self.embed(words)), lengths, batch_first=True, enforce_sorted=False
        )
        states, _ = nn.utils.rnn.pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        mask = torch.arange(words.shape[1]) < lengths[:, None]
        return -self.crf(self.emit(self.dropout(states)), tags, mask, reduction="mean")


def textbook_step(run: Trainer) -> Callable[[list[int], float], float]:
    model = Textbook(run.model.lexicon.rows("word"), len(run.tagset.chain_labels))
    optimiser = torch.optim.SGD(model.parameters(), CONFIG.learning_rate, weight_decay=CONFIG.l2)

    def step(indexes: list[int], rate: float) -> float:
        batch = run.train.batch(indexes, CPU)
        loss = model(batch["word"], batch["tags"], batch["lengths"])
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), CONFIG.clip)
        optimiser.step()
        return loss.item()

    return step


def matrix_product_rate() -> float:
    """Floating-point operations a second, at best, in a large float32 product."""
    matrix, times = torch.randn(1024, 1024), []
    for _ in range(20):
        started = perf_counter()
        matrix @ matrix
        times.append(perf_counter() - started)
    return 2 * 1024**3 / min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, help="stop after this many; default: one epoch")
    limit = parser.parse_args().batches
    torch.set_num_threads(1)
    corpus = corpus_for(CONFIG)
    ours = {
        (name, precision): Trainer(
            resolve(CONFIG.replace(potential=name, precision=precision), corpus), corpus, CPU
        )
        for precision in ["float32"] + ["bfloat16"] * has_bfloat16("cpu")
        for name in ("vanilla", "d-quadrilinear")
    }
    vanilla = ours["vanilla", "float32"]
    lengths, labels = vanilla.train.lengths, len(vanilla.tagset.chain_labels)
    random = np.random.default_rng(0)
    bucketed = length_batches(lengths, CONFIG.batch_size, labels, random)
    shuffled = [b.tolist() for b in np.array_split(random.permutation(len(lengths)), len(bucketed))]

    # Multiply-adds a token in the forward pass. The backward pass costs twice as much again.
    lstm = 4 * HIDDEN * (WORD + HIDDEN // 2)
    emissions, factors = HIDDEN * labels, CONFIG.rank * (2 * HIDDEN + labels**2)
    systems = {
        "Textbook, shuffled batches": (textbook_step(vanilla), shuffled, lstm + emissions),
        "Textbook, bucketed batches": (textbook_step(vanilla), bucketed, lstm + emissions),
    }
    for (name, precision), run in ours.items():
        work = lstm + (emissions if name == "vanilla" else factors)
        systems[f"`{name}`, {precision}"] = run.step, bucketed, work
    seconds, tokens = dict.fromkeys(systems, 0.0), dict.fromkeys(systems, 0)
    for step, batches, _ in systems.values():
        step(batches[-1], CONFIG.learning_rate)  # loads the kernels
    for turn in range(min(limit or len(bucketed), len(bucketed))):
        for name, (step, batches, _) in systems.items():
            started = perf_counter()
            step(batches[turn], CONFIG.learning_rate)
            seconds[name] += perf_counter() - started
            tokens[name] += lengths[batches[turn]].sum()

    rates, peak = {name: tokens[name] / seconds[name] for name in systems}, matrix_product_rate()
    shuffled_rate, bucketed_rate, vanilla_rate, quadrilinear_rate, *_ = rates.values()
    print("| Tagger | Tokens/s | × shuffled | × bucketed | Share of matrix-product rate |")
    print("|---|--:|--:|--:|--:|")
    for name, rate in rates.items():
        gains = f"{rate / shuffled_rate:.2f} | {rate / bucketed_rate:.2f}"
        print(f"| {name} | {rate:,.0f} | {gains} | {6 * systems[name][2] * rate / peak:.0%} |")
    print(f"\n{labels} labels; matrix products run at {peak / 1e9:.0f} GFLOP/s.")
    print(f"`d-quadrilinear` takes {vanilla_rate / quadrilinear_rate:.2f}× as long as `vanilla`.")


if __name__ == "__main__":
    main()
