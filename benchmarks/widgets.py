"""How long the widgets take to answer a change, in the kernel: python benchmarks/widgets.py

The taggers have the default sizes and one epoch of training, which is all that speed needs.
"""

import random
from collections.abc import Iterable
from itertools import cycle, islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, Any
from unittest.mock import patch

import typer
from tabulate import tabulate

from workbench import RunConfig, Study, load_corpus, register_corpus, train
from workbench.settings.machine import hardware
from workbench.widgets import views
from workbench.widgets.error_browser import Examiner
from workbench.widgets.results import load_results
from workbench.widgets.taggers import DEMO_POTENTIALS, MOST_WORDS

CHANGES = 20
Row = tuple[str, float, float]


def timed(name: str, control: Any, values: Iterable[Any], count: int = CHANGES) -> Row:
    times = []
    for value in islice(cycle(values), count):
        assert control.value != value, "a change that changes nothing takes no time"
        started = perf_counter()
        control.value = value
        times.append(1000 * (perf_counter() - started))
    return name, median(times), max(times)


def live_rows(corpus: str, lengths: Iterable[int]) -> Iterable[Row]:
    config = RunConfig(corpus=corpus, epochs=1)
    taggers = {
        p: train(config.replace(potential=p), progress=False).tagger for p in DEMO_POTENTIALS
    }
    labels = taggers["vanilla"].labels
    words = [word for s in load_corpus("demo").test for word in s.words if word.isalpha()]
    for length in lengths:
        text, case = " ".join(words[:length]), f"{len(labels)} labels, {length} words"
        live = views.LiveTagging(taggers, text)
        yield timed(f"Type, {case}", live.text, [text + "s", text])
        yield timed(f"Pin, {case}", live.label, labels[:2])
        slider = views.PotentialInspector(taggers, text).position
        yield timed(f"Slide, {case}", slider, [2, 3, 4])


def explore_rows(corpus: str, store: str) -> Iterable[Row]:
    config = RunConfig(corpus=corpus, inputs="word", hidden_size=32, epochs=1, fraction=0.2)
    Study(config, store=store, potential=["softmax", "vanilla"], seed=[1, 2]).run(progress=False)
    results = load_results(store, figures=store)
    with patch.object(views, "curves_picture", return_value=""):
        scores = views.ResultsBrowser(results._replace(runs=results.stored))
        yield timed("Choose models, without the plot", scores.models, [("softmax",), ("vanilla",)])
    yield timed("Choose models, with the plot", scores.models, [("softmax",), ("vanilla",)], 4)
    errors = views.ErrorBrowser(results, Examiner(results.store))
    unread = errors.first.options[2:]
    yield timed(f"Choose a new run, {corpus}", errors.first, unread, len(unread))
    yield timed(f"Choose a run again, {corpus}", errors.first, unread)
    yield timed(f"Turn a page, {corpus}", errors.page, [2, 3])


def main(corpus: Annotated[str, typer.Option(help="For the error browser.")] = "demo") -> None:
    choose = random.Random(1).choices
    many = [f"tag{index}" for index in range(194)]
    sentences = [(s.words, choose(many, k=len(s))) for s in load_corpus("demo").train[:200]]
    register_corpus("many-labels", sentences)
    with TemporaryDirectory() as store:
        rows = [
            *live_rows("demo", [15, MOST_WORDS]),
            *live_rows("many-labels", [15, MOST_WORDS]),
            *explore_rows(corpus, store),
        ]
    print(tabulate(rows, ["Change", "Median, ms", "Slowest, ms"], "github", floatfmt=".0f"))
    print(hardware("cpu"))


if __name__ == "__main__":
    typer.run(main)
