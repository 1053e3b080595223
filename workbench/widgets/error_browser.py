"""Two runs' mistakes side by side, and the sentences on which they disagree."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.runs.store import Store
from workbench.study.notebook.parameters import listed
from workbench.study.stats.breakdown import RunRow, known_words
from workbench.tagging.aligning import starts
from workbench.tagging.evaluation import Evaluation, seen_words
from workbench.tagging.scoring import KINDS, Fate
from workbench.widgets import markup
from workbench.widgets.live import chips
from workbench.widgets.markup import Page
from workbench.widgets.mistakes import Mistakes, corpus_of, count_mistakes, labels_of

MOST_CLASSES = 12
ON_A_PAGE = 4
NO_STORED_RUNS = "Your store has no runs yet, and exported runs carry no predictions."


class Examined(NamedTuple):
    corpus: Corpus
    mistakes: dict[str, Mistakes]
    kind: str | None = None
    label: str | None = None
    """These two, where given, narrow the mistakes that are listed."""
    place: Callable[[int], str] = lambda index: f"Test sentence {index + 1}"

    def listed(self, name: str, index: int) -> list[Fate]:
        return [
            one
            for one in self.mistakes[name].wrong.get(index, ())
            if self.kind in (None, one.kind) and self.label in (None, *labels_of(one))
        ]

    @property
    def sentences(self) -> list[int]:
        """Where a run has a listed mistake. Unless narrowed, only where two runs disagree."""
        first, *others = self.mistakes.values()
        wrong = {index for own in self.mistakes.values() for index in own.wrong}
        if self.kind or self.label:
            return sorted(i for i in wrong if any(self.listed(name, i) for name in self.mistakes))
        for second in others:
            wrong = {i for i in wrong if first.predicted[i] != second.predicted[i]}
        return sorted(wrong)

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.sentences) // ON_A_PAGE))


def named_runs(runs: pd.DataFrame) -> dict[str, RunRow]:
    """Seed by seed, so that the first two are different models."""
    runs = runs.sort_values(["seed", "dev"], ascending=[True, False]).astype(object)
    rows = runs.where(runs.notna(), None).to_dict("records")
    return {f"{run['model']}, seed {run['seed']}": run for run in rows}


class Examiner:
    """Compares the runs of a store, reading each corpus and counting each run's mistakes once."""

    def __init__(self, store: Store, data_folders: Any = None) -> None:
        self.store = store
        given = listed("data_folders", data_folders) if data_folders else []
        paths = [Path(str(one)).expanduser().absolute() for one in given]
        self.folders = [*paths, *(path.parent for path in paths), Path(), *Path().glob("*/")]
        self._corpora: dict[str, Corpus] = {}
        self._mistakes: dict[str, Mistakes] = {}

    def compare(self, runs: Mapping[str, RunRow]) -> Examined:
        """One run, or two on the same corpus. `InputError` says why they cannot be examined."""
        mistakes = {name: self._examine(run) for name, run in runs.items()}
        return Examined(self._corpora[next(iter(runs.values()))["data"]], mistakes)

    def corpus(self, run: RunRow) -> Corpus:
        if run["data"] not in self._corpora:
            self._corpora[run["data"]] = corpus_of(run, self.folders)
        return self._corpora[run["data"]]

    def _examine(self, run: RunRow) -> Mistakes:
        if run["test"] is None:
            raise InputError("This run has no test split, so there are no mistakes to show.")
        corpus = self.corpus(run)
        if run["key"] not in self._mistakes:
            labels = self.store.predictions(run["key"])["labels"]
            self._mistakes[run["key"]] = count_mistakes(corpus, labels, known_words(run, corpus))
        return self._mistakes[run["key"]]


def examined(evaluation: Evaluation) -> Examined:
    """A second system stands beside the first if it cuts the text alike."""
    first, task = evaluation._answers[0], evaluation._gold.task
    gold = tuple(first.gold)
    corpus = Corpus("", task, (), (), gold, first.scheme, synthetic=evaluation.synthetic)
    alike = (one for one in evaluation._answers if tuple(one.gold) == gold)
    mistakes = {a.name: count_mistakes(corpus, a.labels, seen_words(a)) for a in alike}
    own, read = starts(gold), starts(evaluation._gold.sentences)
    return Examined(
        corpus, mistakes, place=lambda at: evaluation._gold.where(bisect_right(read, own[at]) - 1)
    )


def errors_html(examiner: Examiner, runs: pd.DataFrame) -> Page:
    """The error browser as it opens: the two best models on dev, at their first seed."""
    if runs.empty:
        return markup.page(markup.note(NO_STORED_RUNS))
    try:
        comparison = examiner.compare(dict(list(named_runs(runs).items())[:2]))
    except InputError as error:
        return markup.page(markup.warning(error))
    return Page(mistakes_html(comparison) + sentences_html(comparison))


def mistakes_html(comparison: Examined) -> Page:
    counts = sum((own.confusion for own in comparison.mistakes.values()), Counter())
    involved = Counter[str]()
    for (gold, predicted), count in counts.items():
        for name in (gold, predicted):
            involved[name] += count * (gold != predicted)
    shown = [name for name, _ in involved.most_common(MOST_CLASSES)]
    shown.sort(key=lambda name: (name != "O", name))
    some = f", for the {len(shown)} most confused of {len(involved)}" * (len(shown) < len(involved))
    everyone = (own.confusion.items() for own in comparison.mistakes.values())
    worst = max((n for pairs in everyone for (a, b), n in pairs if a != b), default=1)
    cards = [
        markup.card(
            name,
            markup.heading(f"Words: gold down, predicted across{some}"),
            _confusion(own.confusion, shown, worst),
            *_kinds(own.kinds),
            *_seen(own.seen, spans=comparison.corpus.scheme is not None),
            synthetic=comparison.corpus.synthetic,
            roomy=True,
        )
        for name, own in comparison.mistakes.items()
    ]
    return markup.page(markup.columns(cards))


def _confusion(confusion: Counter[tuple[str, str]], classes: list[str], worst: int) -> Markup:
    counts = np.array([[confusion[gold, given] for given in classes] for gold in classes])
    shades = -np.sqrt(counts / worst)
    np.fill_diagonal(shades, 0.25 * (counts.diagonal() > 0))
    texts = [[f"{count:,}" if count else "" for count in row] for row in counts.tolist()]
    return markup.heat_map(classes, classes, shades, texts)


def _kinds(kinds: Counter[str]) -> list[Markup]:
    if not kinds:
        return []
    wrong = max(1, kinds.total() - kinds["correct"])
    rows = [(kind, markup.bar(kinds[kind] / wrong, f"{kinds[kind]:,}")) for kind in KINDS[1:]]
    return [markup.heading(f"Spans: {kinds['correct']:,} correct"), markup.table([], rows)]


def _seen(seen: Counter[tuple[bool, bool]], *, spans: bool) -> list[Markup]:
    rows = []
    names = ("all words seen", "an unseen word") if spans else ("seen", "unseen")
    for was_seen, name in zip((True, False), names, strict=True):
        if total := seen[was_seen, True] + seen[was_seen, False]:
            share = seen[was_seen, True] / total
            rows.append((name, markup.bar(share, f"{share:.2%} of {total:,}")))
    measure = "Recall of spans" if spans else "Accuracy of words"
    return [markup.heading(f"{measure}, by what training saw"), markup.table([], rows)] * bool(rows)


def sentences_html(comparison: Examined, page: int = 1) -> Page:
    (corpus, mistakes, *narrowed, _), indexes = comparison, comparison.sentences
    spans = corpus.scheme is not None
    colours = markup.colours_of(
        name for own in mistakes.values() for pair in own.confusion for name in pair if name != "O"
    )
    blocks = []
    for index in indexes[(page - 1) * ON_A_PAGE : page * ON_A_PAGE]:
        predicted = {name: own.predicted[index] for name, own in mistakes.items()}
        gold, *runs = _readings(corpus.test[index], predicted, spans, colours)
        rows = [gold, *((name, row + _named(comparison.listed(name, index))) for name, row in runs)]
        blocks += [markup.heading(comparison.place(index)), markup.table([], rows)]
    what = "The two disagree on" if len(mistakes) > 1 else "It is wrong on"
    what = "Such a mistake is in" if any(narrowed) else what
    title = f"{what} {len(indexes):,} of {len(corpus.test):,} sentences"
    card = markup.card(title, *blocks, synthetic=corpus.synthetic)
    return markup.page(markup.columns([card]), markup.note("What differs from gold is in bold."))


def _named(mistakes: Sequence[Fate]) -> Markup:
    parts = []
    for fate in mistakes:
        labels = " → ".join(labels_of(fate))
        parts.append(f"{fate.kind}: {' '.join(fate.words)}" + f" ({labels})" * bool(labels))
    return markup.note("; ".join(parts))


def _readings(
    sentence: Sentence,
    predicted: Mapping[str, Sequence[str]],
    spans: bool,
    colours: Mapping[str, str],
) -> list[tuple[str, Markup]]:
    everyone = {"gold": sentence.labels, **predicted}
    read = {name: set(chips(labels, spans=spans)) for name, labels in everyone.items()}
    # Where every word has a label, those that all agree on would drown the rest.
    agreed = set() if spans else set.intersection(*read.values())
    rows = []
    for name, own in read.items():
        wrong = {index for chip in own ^ read["gold"] for index in range(chip.start, chip.end)}
        drawn = [markup.word(w, "marked" * (i in wrong)) for i, w in enumerate(sentence.words)]
        rows.append((name, markup.sentence(sentence.words, own - agreed, colours, drawn)))
    return rows
