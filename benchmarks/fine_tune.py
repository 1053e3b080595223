"""Our fine-tuning beside the stock recipe. It adds to figures/fine_tune/scores.csv.

    python -m benchmarks.fine_tune [CORPUS]...

The stock recipe is `AutoModelForTokenClassification` under the Hugging Face `Trainer`, with its
defaults, dynamic padding and the label at each word's first piece. Both sides get the same model,
sentences, epochs, batch size, precision and one thread. Each tries two rates on dev with the
first seed, and trains two more seeds at the best. A run that the table holds is not run again.
"""

import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import pandas as pd
import torch
import transformers as hf

from workbench import RunConfig
from workbench.data.corpus import subset
from workbench.data.schemes import convert
from workbench.tagging.origin import Origin
from workbench.tagging.scoring import score
from workbench.training import held_out
from workbench.training.fitting import scored
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

TABLE = Path("figures/fine_tune/scores.csv")
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CORPORA = {"wnut17": 1.0, "conll2002-es": 0.1}
RATES, SEEDS, EPOCHS = (1.4e-4, 4e-4), (1, 2, 3), 3


def ours(config: RunConfig) -> dict[str, Any]:
    corpus = corpus_for(config)
    trainer = Trainer(resolve(config, corpus), corpus, torch.device("cpu"))
    dev_score, on_dev = trainer.dev_score, []

    def timed() -> float:
        started, value = process_time(), dev_score()
        on_dev.append(process_time() - started)
        return value

    trainer.dev_score, started = timed, process_time()
    for _ in range(EPOCHS):
        trainer.epoch(lambda epochs_done: None)
    seconds = process_time() - started - sum(on_dev)
    trainer.model.load_state_dict(trainer.state.best_weights)
    metrics = scored(trainer, held_out.on_dev(trainer, confidences=False), Origin()).metrics
    return {
        "dev": metrics["dev"],
        "test": metrics["test"],
        "seconds": seconds,
        "on_dev": sum(on_dev),
    }


def stock(config: RunConfig) -> dict[str, Any]:
    corpus, tokenizer = corpus_for(config), hf.AutoTokenizer.from_pretrained(MODEL)
    labels = sorted({tag for s in corpus.train for tag in convert(s.labels, "iob2")})

    def encode(sentence: Any) -> dict[str, list[int]]:
        encoded = tokenizer(list(sentence.words), is_split_into_words=True, truncation=True)
        words, tags = encoded.word_ids(), convert(sentence.labels, "iob2")
        ids = [
            -100 if word in (None, before) else labels.index(tags[word])
            for before, word in zip([None, *words], words, strict=False)
        ]
        return {**encoded, "labels": ids}

    hf.set_seed(config.seed)
    model = hf.AutoModelForTokenClassification.from_pretrained(MODEL, num_labels=len(labels))
    with TemporaryDirectory() as folder:
        arguments = hf.TrainingArguments(
            folder,
            learning_rate=config.bert_rate,
            num_train_epochs=EPOCHS,
            per_device_train_batch_size=config.batch_size,
            bf16=resolve(config, corpus).precision == "bfloat16",
            seed=config.seed,
            **{"use_cpu": True, "save_strategy": "no", "report_to": [], "disable_tqdm": True},
        )
        trainer = hf.Trainer(
            model,
            arguments,
            hf.DataCollatorForTokenClassification(tokenizer),
            list(map(encode, subset(corpus.train, config.fraction, config.seed))),
        )
        started = process_time()
        trainer.train()
        seconds = process_time() - started

    @torch.no_grad()
    def tagged(split: Any) -> float:
        order, found = sorted(split, key=len), []
        for start in range(0, len(order), 32):
            words = [list(sentence.words) for sentence in order[start : start + 32]]
            options = {"truncation": True, "padding": True, "return_tensors": "pt"}
            batch = tokenizer(words, is_split_into_words=True, **options)
            for row, best in enumerate(model.eval()(**batch).logits.argmax(-1).tolist()):
                firsts = dict(reversed(list(zip(batch.word_ids(row), best, strict=True))))
                found.append(
                    [labels[firsts[i]] if i in firsts else "O" for i in range(len(words[row]))]
                )
        return score(order, found, spans=True).value

    return {"dev": tagged(corpus.dev), "test": tagged(corpus.test), "seconds": seconds}


def run(side: Any, corpus: str, rate: float, seed: int) -> dict[str, Any]:
    key = {"corpus": corpus, "side": side.__name__, "rate": rate, "seed": seed}
    done = pd.read_csv(TABLE).to_dict("records") if TABLE.exists() else []
    if row := next((row for row in done if key.items() <= row.items()), None):
        return row
    settings = {"fraction": CORPORA[corpus], "bert_rate": rate, "epochs": EPOCHS, "seed": seed}
    found = side(RunConfig(corpus=corpus, recipe="fine-tune", bert=MODEL, device="cpu", **settings))
    row = key | {name: round(value, 2) for name, value in found.items()}
    TABLE.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame([*done, row]).to_csv(TABLE, index=False)
    print(row, flush=True)
    return row


if __name__ == "__main__":
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    for corpus in sys.argv[1:] or CORPORA:
        for side in (ours, stock):
            best = max(
                (run(side, corpus, rate, SEEDS[0]) for rate in RATES), key=lambda r: r["dev"]
            )
            for seed in SEEDS[1:]:
                run(side, corpus, best["rate"], seed)
        for seed in SEEDS[1:]:
            run(ours, corpus, RATES[0], seed)  # which is our default for this model
