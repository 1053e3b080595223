"""What to do with few labels: vectors, a dictionary, fine-tuning and a teacher.

    python -m benchmarks.few_labels [STAGE]...

Each seed draws 300 labelled sentences from a corpus's train. The others give up to 3,000 sentences
of raw text, and their names give the dictionary. Dev is 300 sentences. Each run is on one thread.
The tweets' test is held out of WNUT-17's train. A pupil's time leaves out its teacher's.
It adds to figures/few-labels/scores.csv what that lacks.
"""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import pandas as pd
import torch
from loky import get_reusable_executor

from workbench import (
    Corpus,
    Criterion,
    LinearChain,
    RunConfig,
    Sentence,
    Tagger,
    load_corpus,
    register_corpus,
    register_criterion,
    train,
)
from workbench.data.dictionary import read_dictionary
from workbench.data.schemes import from_spans, to_spans
from workbench.tagging.scoring import score
from workbench.tagging.tagset import TagSet

TABLE = Path("figures/few-labels/scores.csv")
LABELLED, RAW, SEEDS = 300, 3000, (1, 2, 3)
MINILM = {"recipe": "fine-tune", "bert": "sentence-transformers/all-MiniLM-L6-v2"}
MINILM |= {"epochs": 10, "kept_epoch": "last"}
GLOVE = {"vectors": "glove.6B.100d"}
PUPIL = GLOVE | {"epochs": 12}
Rows = Iterator[dict[str, Any]]


class Case:
    """One seed's data, with its files in `folder`."""

    def __init__(self, name: str, seed: int, folder: Path) -> None:
        whole, random = load_corpus(name), Random(seed)
        sentences = random.sample(whole.train, len(whole.train))
        self.dev, self.test, self.folder = random.sample(whole.dev, LABELLED), whole.test, folder
        if name == "wnut17":  # its own dev and test were made to have none of train's names
            self.dev, self.test, sentences = sentences[:300], sentences[300:1100], sentences[1100:]
        self.labelled, self.others = sentences[:LABELLED], sentences[LABELLED:]
        splits = (
            [(s.words, s.labels) for s in own] for own in (self.labelled, self.dev, self.test)
        )
        register_corpus("few", *splits, language=whole.language)
        self.config = RunConfig(corpus="few", potential="vanilla", seed=seed, device="cpu")
        lines = ("\n".join([*sentence.words, "", ""]) for sentence in self.others[:RAW])
        self.text = self.written("text.conll", lines)

    def written(self, name: str, lines: Iterable[str]) -> Path:
        (self.folder / name).write_text("".join(lines), encoding="utf-8")
        return self.folder / name

    def dictionary(self, name: str, sentences: Sequence[Sentence]) -> Path:
        names = ((s.words[a:b], kind) for s in sentences for a, b, kind in to_spans(s.labels))
        return self.written(name, (f"{' '.join(words)}\t{kind}\n" for words, kind in names))

    def run(self, way: str, settings: Mapping[str, Any] = {}, **options: Any) -> dict[str, Any]:
        started = process_time()
        result = train(self.config.replace(**settings), progress=False, **options)
        self.tagger, trained = result.tagger, process_time()
        list(self.tagger.tag_many(self.test[:800]))
        speed = sum(map(len, self.test[:800])) / (process_time() - trained)
        scores = {name: round(result.metrics[name], 2) for name in ("dev", "test")}
        return {"way": way, **scores, "seconds": round(trained - started), "speed": round(speed)}

    def pinned(self, way: str, tagger: Tagger, file: Path) -> dict[str, Any]:
        """Each match of one type and in the same case is pinned, and the tagger labels the rest."""
        names, scores = read_dictionary(str(file)), {}
        written = {line.partition("\t")[0] for line in file.read_text("utf-8").splitlines()}
        for split in ("dev", "test"):
            given = []
            for sentence in getattr(self, split):
                spans = [s for s in names.matches(sentence.words) if f"B-{s.type}" in tagger.labels]
                spans = [s for s in spans if " ".join(sentence.words[s.start : s.end]) in written]
                labels = enumerate(from_spans(spans, len(sentence), "iob2"))
                pins = {at: label for at, label in labels if label != "O"}
                given.append(tagger.tag(sentence, pinned=pins).labels)
            scores[split] = round(score(getattr(self, split), given, spans=True).value, 2)
        return {"way": way, **scores}


def dictionaries(case: Case) -> Rows:
    names = case.dictionary("names.txt", case.others)
    yield case.run("nothing")
    yield case.pinned("a dictionary, pinned", case.tagger, names)
    yield case.run("a dictionary", {"dictionary": names})
    yield case.run(
        "the labels' own names", {"dictionary": case.dictionary("own.txt", case.labelled)}
    )
    words = sorted({word for sentence in case.others for word in sentence.words})
    lines = (f"{word}\tX\n" for word in Random(0).sample(words, len(words) // 5))
    yield case.run("random words", {"dictionary": case.written("useless.txt", lines)})


def vectors(case: Case) -> Rows:
    yield case.run("vectors", GLOVE)


class OnMarginals(Criterion):
    """Cross-entropy with a teacher's marginals. A word's tag is its row of `wanted`."""

    teacher: Tagger
    wanted: torch.Tensor

    @classmethod
    def for_run(
        cls, config: RunConfig, corpus: Corpus, sentences: Sequence[Sentence], tagset: TagSet
    ) -> tuple[Criterion, list[int]]:
        own, eye = len(sentences) - len(corpus.taught), torch.eye(len(tagset.chain_labels))
        order = [cls.teacher.chain_labels.index(label) for label in tagset.chain_labels]
        rows = [eye[tagset.encode(sentence.labels)] for sentence in sentences[:own]]
        rows += [cls.teacher.chain(s.words).marginals()[0, :, order] for s in sentences[own:]]
        (criterion := cls()).wanted = torch.cat(rows)
        return criterion, list(range(len(criterion.wanted)))

    def forward(self, chain: LinearChain, tags: torch.Tensor) -> torch.Tensor:
        terms = self.wanted[tags] * chain.marginals().clamp(min=1e-12).log()
        return -(terms.sum(dim=2) * chain.mask).sum(dim=1)


def teachers(case: Case) -> Rows:
    yield case.run("fine-tuning", MINILM)
    taught = {"teacher": case.tagger, "text": case.text}
    OnMarginals.teacher = case.tagger
    yield case.run("a teacher, with vectors", PUPIL, **taught)
    if case.config.seed == 1:
        register_criterion("marginals")(OnMarginals)
        yield case.run("its marginals", PUPIL | {"criterion": "marginals"}, **taught)


def itself(case: Case) -> Rows:
    yield case.run("its own teacher, with vectors", GLOVE, text=case.text)


STAGES: dict[Callable[[Case], Rows], list[str]] = {
    dictionaries: ["wnut17", "conll2002-es"],
    vectors: ["wnut17", "conll2000"],
    teachers: ["wnut17", "conll2000"],
    itself: ["wnut17"],
}


def measured(stage: Callable[[Case], Rows], name: str, seed: int) -> list[dict[str, Any]]:
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        about = {"stage": stage.__name__, "corpus": name, "seed": seed}
        return [about | row for row in stage(Case(name, seed, Path(folder)))]


if __name__ == "__main__":
    done = pd.read_csv(TABLE).to_dict("records") if TABLE.exists() else []
    known = {(row["stage"], row["corpus"], row["seed"]) for row in done}
    wanted = [
        (stage, name, seed)
        for stage, names in STAGES.items()
        for name in names
        for seed in SEEDS
        if stage.__name__ in (sys.argv[1:] or stage.__name__)
        if (stage.__name__, name, seed) not in known
    ]
    TABLE.parent.mkdir(parents=True, exist_ok=True)
    for rows in get_reusable_executor().map(measured, *zip(*wanted, strict=True)) if wanted else ():
        pd.DataFrame(done := done + rows).to_csv(TABLE, index=False)
    means = pd.read_csv(TABLE).groupby(["corpus", "way"], sort=False).mean(numeric_only=True)
    print(means.drop(columns="seed").round(2).to_string())
