"""Whether `CRFHead` learns on real 768-wide BERT states, from its own start and from the paper's.

    python -m benchmarks.head

The states are the frozen last layer of bert-base-cased on UD English-ParTUT; the task is UPOS.
"""

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from workbench import CRFHead, Sentence, load_corpus
from workbench.encoders.bert import Bert, paper_bert
from workbench.potentials.base import PAPER_SCALE

WIDTH, EPOCHS, BATCH = 768, 3, 16


def main() -> None:
    corpus = load_corpus("ud-en-partut", task="upos")
    words = [s.words for s in (*corpus.train, *corpus.dev, *corpus.test)]
    features = Bert(paper_bert("en"), torch.device("cpu")).cached_features(words, progress=True)
    labels = sorted({label for s in (*corpus.train, *corpus.dev) for label in s.labels})

    def batch(sentences: tuple[Sentence, ...]) -> tuple[Tensor, Tensor, Tensor]:
        states = [torch.tensor(features(s.words)[:, -WIDTH:]).float() for s in sentences]
        rows = [torch.tensor([labels.index(label) for label in s.labels]) for s in sentences]
        tags = pad_sequence(rows, batch_first=True, padding_value=-100)
        return pad_sequence(states, batch_first=True), tags, tags >= 0

    batches = [batch(corpus.train[i : i + BATCH]) for i in range(0, len(corpus.train), BATCH)]
    states, tags, mask = batch(corpus.dev)
    print(f"| Potential | Start | First loss a token | Dev accuracy after {EPOCHS} epochs |")
    print("|---|---|--:|--:|")
    for potential in ("vanilla", "d-trilinear", "d-quadrilinear", "d-pentalinear"):
        starts = {"default": {}, "the paper's": {"init_scale": PAPER_SCALE}}
        for start in starts if potential != "vanilla" else ["default"]:
            torch.manual_seed(1)
            head = CRFHead(WIDTH, len(labels), potential=potential, **starts[start])
            first = head.nll(states, tags, mask, reduction="token_mean")
            optimiser = torch.optim.AdamW(head.parameters(), lr=1e-3)
            for index in torch.randperm(EPOCHS * len(batches)) % len(batches):
                optimiser.zero_grad()
                head.nll(*batches[index]).backward()
                optimiser.step()
            accuracy = 100 * (head.decode(states, mask) == tags)[mask].float().mean()
            print(f"| `{potential}` | {start} | {first:.1f} | {accuracy:.1f} |")


if __name__ == "__main__":
    main()
