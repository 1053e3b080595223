import json
import shutil
import warnings
from collections import Counter

import pandas as pd
import pytest

from tests.study.helpers import RELEASED, made_up, together
from tests.widgets.conftest import HOSTILE, TINY
from tests.widgets.pages import grids, parse, texts
from workbench import Corpus, RunConfig, Sentence, Study, load_corpus
from workbench.data.schemes import to_spans
from workbench.runs.store import run_table
from workbench.study.notebook.run_files import write_exports
from workbench.study.show.style import cjk_fonts
from workbench.study.stats.breakdown import known_words
from workbench.widgets import results as results_module
from workbench.widgets.error_browser import Examiner, errors_html, named_runs
from workbench.widgets.mistakes import count_mistakes, labels_of
from workbench.widgets.results import (
    comparable,
    curves_picture,
    first_selection,
    load_results,
    results_html,
)
from workbench.widgets.views import NO_OTHER, ErrorBrowser, MistakeBrowser, ResultsBrowser

pytestmark = pytest.mark.slow  # they share a store of trained runs
OWN = "東京 <i>$\\x_$.txt"
# Trained just enough to be right and wrong in many ways.
BASE = RunConfig(**TINY, fraction=0.2, learning_rate=0.1, batch_size=8, dropout=0).replace(epochs=3)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A store with runs of several kinds, and a study that is only exported."""
    home = tmp_path_factory.mktemp("home")
    (home / "corpora").mkdir()
    lines = ("".join(f"{w}\t{tag}\n" for w, tag in zip(*pair, strict=True)) for pair in HOSTILE)
    (own := home / "corpora" / OWN).write_text("\n".join(lines), encoding="utf-8")
    configs = [BASE.replace(potential=p, seed=s) for p in ("vanilla", "softmax") for s in (1, 2)]
    configs += [BASE.replace(potential="vanilla", hidden_size=6)]
    configs += [BASE.replace(task=task) for task in ("xpos", "segmentation")]
    configs += [BASE.replace(corpus=own, fraction=1, split=split) for split in (True, False)]
    Study(configs, store=home / "runs").run(progress=False)
    study = Study(BASE.replace(task="chunking", epochs=1), store=home / "elsewhere")
    write_exports(home / "figures/laptop/potentials", study.run(progress=False), study.curves())
    return home


@pytest.fixture
def results(home, monkeypatch):
    monkeypatch.setattr(results_module, "shipped_figures", lambda: home / "figures")
    return load_results(home / "runs", home / "figures")


def choose(view, words):
    view.corpus.value = next(name for name in view.corpus.options if words in name)


def runs_on(results, words):
    return comparable(results.runs[results.runs["dataset"].str.contains(words, regex=False)])


def test_only_seeds_are_averaged(results):
    rows = parse(results_html(runs_on(results, "ner"))).select("tbody tr")
    shown = {row.th.text: row("td")[2].text.split()[0] for row in rows}
    runs = run_table(results.store.records()).query("task == 'ner'")
    means = runs.groupby(["potential", "hidden_size"])["test"].mean()
    assert shown == {
        "vanilla, hidden_size 8": f"{means['vanilla', 8]:.2f}",
        "softmax": f"{means['softmax', 8]:.2f}",
        "vanilla, hidden_size 6": f"{means['vanilla', 6]:.2f}",
    }


def test_the_usual_settings_and_failed_runs_are_named(results):
    runs = runs_on(results, "ner")
    assert "Unless a row says otherwise: hidden_size 8." in results_html(runs)
    failed = runs["model"] == "softmax"
    page = results_html(runs.assign(error=failed.map({True: "It diverged."})))
    assert "It diverged." in page
    assert "softmax" not in texts(page, "tbody th")


def test_a_run_in_two_sources_counts_once_and_an_edited_potential_stands_apart(results):
    runs = results.runs.query("task == 'ner' and model == 'softmax'")
    assert len(comparable(pd.concat([runs, runs], ignore_index=True))) == 2
    assert comparable(runs.assign(code_hash=["a" * 20, "b" * 20]))["model"].nunique() == 2


def test_the_browser_narrows_by_source_corpus_and_model(results):
    view = ResultsBrowser(results)
    assert "synthetic" not in view.corpus.value  # real data comes first
    choose(view, "ner")
    view.models.value = ["softmax"]
    assert texts(view.result.value, "tbody th") == ["softmax"]
    assert texts(view.result.value, ".wb-badge") == ["synthetic data"]
    assert parse(view.plot.value).img["src"].startswith("data:image/png")
    for corpus in ("xpos", "ner"):
        choose(view, corpus)
    assert view.models.value == ("softmax",)
    view.source.value = "laptop/potentials"
    assert view.corpus.options == ("demo (synthetic) chunking, 20%",)


def test_shipped_results_show_anywhere_and_a_damaged_export_is_left_out(results, tmp_path, caplog):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/runs.csv").write_text("not,a,study\n")
    found = load_results(tmp_path / "runs", tmp_path)
    assert list(found.runs["source"]) == ["shipped: laptop/potentials"]
    assert "broken" in caplog.text
    assert "no predictions" in ErrorBrowser(found, Examiner(found.store)).children[0].value


def test_with_no_runs_every_view_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(results_module, "shipped_figures", lambda: tmp_path / "figures")
    empty = load_results(tmp_path / "runs", tmp_path / "figures")
    runs = first_selection(empty.runs)
    assert "no finished runs" in ResultsBrowser(empty).children[0].value
    assert "no finished runs" in results_html(runs)
    assert "no runs" in errors_html(Examiner(empty.store), runs)
    assert parse(curves_picture(runs, empty.curves)).img is None


def test_a_corpus_name_is_safe_in_a_picture_and_has_its_glyphs(results):
    if not cjk_fonts():
        pytest.skip("no CJK font is installed, such as fonts-noto-cjk")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is a warning
        assert parse(curves_picture(first_selection(results.runs), results.curves)).img


def test_runs_with_no_test_split_show_dev_alone(results):
    runs = comparable(results.runs[results.runs["test"].isna()])
    headings = ["model", "parameters", "dev", "without constraints", "each seed"]
    assert texts(results_html(runs), "thead th") == headings
    assert "no test split" in errors_html(Examiner(results.store), runs)


def test_own_files_are_found_by_their_content(results, home, tmp_path, monkeypatch):
    runs = comparable(results.runs.query("split"))
    monkeypatch.chdir(tmp_path)
    assert "not at hand" in errors_html(Examiner(results.store), runs)
    page = parse(errors_html(Examiner(results.store, [home / "corpora"]), runs))
    assert '<i>"&' in page.text
    assert not page.select("i")
    shutil.copytree(home / "corpora", "below")
    assert grids(errors_html(Examiner(results.store), runs))
    with (tmp_path / "below" / OWN).open("a") as file:
        file.write("more\tO\n")
    assert "has changed" in errors_html(Examiner(results.store), runs)


@pytest.fixture
def released(monkeypatch):
    monkeypatch.setattr(results_module, "shipped_figures", lambda: RELEASED)
    return load_results("no store", "no figures")


def test_a_variant_is_named_by_what_a_reader_needs_and_keeps_its_failed_control(released):
    runs = comparable(released.runs.query("source == 'shipped: pretrained' and corpus == 'wnut17'"))
    softmax = {name.removeprefix("softmax") for name in runs["model"] if "softmax" in name}
    assert softmax == {"", ", constrained", ", fine-tuned", ", fine-tuned, constrained"}
    assert "2.68 on wnut17 ner, 5%, bert, recipe fine-tune" in results_html(runs)


def test_timed_runs_and_a_grid_on_dev_stand_apart_and_show_what_they_asked(released):
    view = ResultsBrowser(released)
    view.corpus.value = "conll2000 chunking, 4%"
    assert view._chosen["epochs"].min() > 4  # the timed runs have 4
    assert "wb-scroll" not in {
        kind for div in parse(view.result.value).select("div") for kind in div.get("class", ())
    }
    for study, shown, hidden in [("speed", "seconds an epoch", "dev"), ("tuning", "dev", "test")]:
        view.source.value = f"shipped: {study}"
        assert shown in (headings := texts(view.result.value, "thead th"))
        assert hidden not in headings


def test_models_are_ranked_by_dev_unless_test_is_asked_for():
    runs = together(made_up({"a": [1.0, 2]}, dev=9.0), made_up({"b": [5.0, 6]}, dev=8.0))
    pages = {by: results_html(runs.assign(error=None), by) for by in (None, "dev", "test")}
    assert ["".join(texts(page, "tbody th")) for page in pages.values()] == ["ab", "ab", "ba"]
    assert ["test" in texts(page, "thead th") for page in pages.values()] == [True, False, True]


def test_counts_on_a_corpus_small_enough_to_check_by_eye():
    train = (Sentence(("Ann", "ran"), ("B-P", "O")),)
    test = (Sentence(("Ann", "met", "Bo", "Li"), ("I-P", "O", "B-P", "I-P")),)
    corpus = Corpus("tiny", None, train, train, test, "iob2")
    found = count_mistakes(
        corpus, [["B-P", "O", "B-L", "O"]], known_words({"fraction": 1, "seed": 1}, corpus)
    )
    assert found.confusion == {("P", "P"): 1, ("O", "O"): 1, ("P", "L"): 1, ("P", "O"): 1}
    assert found.seen == {(True, True): 1, (False, False): 1}
    [fate] = found.wrong[0]
    assert (fate.kind, fate.words, labels_of(fate)) == (
        "wrong type and boundary",
        ("Bo", "Li"),
        ["P", "L"],
    )
    repaired = [["B-P", "O", "B-P", "I-P"]]
    assert (
        count_mistakes(corpus, repaired, known_words({"fraction": 1, "seed": 1}, corpus)).wrong
        == {}
    )


@pytest.mark.parametrize("task", ["ner", "xpos", "segmentation"])
def test_the_counts_agree_with_the_recorded_scores(results, task):
    name, run = next(iter(named_runs(runs_on(results, task)).items()))
    seen = Examiner(results.store).compare({name: run}).mistakes[name].seen
    share = 100 * (seen[True, True] + seen[False, True]) / seen.total()
    assert share == pytest.approx(run["test" if task == "xpos" else "recall"])
    assert 0 < run["test"] < 100


def test_the_error_browser_pages_through_disagreements(results):
    view = ErrorBrowser(results, Examiner(results.store))
    choose(view, "ner")
    view.first.value, view.second.value = "vanilla, hidden_size 8, seed 1", "softmax, seed 2"
    named, test = named_runs(runs_on(results, "ner")), load_corpus("demo").test
    one, other = (
        results.store.predictions(named[c.value]["key"])["labels"]
        for c in (view.first, view.second)
    )
    apart = [number for number in range(1, len(test) + 1) if one[number - 1] != other[number - 1]]
    view.mistakes.page.value = 2
    assert f"disagree on {len(apart)} of 300" in view.mistakes.sentences.value
    assert texts(view.mistakes.sentences.value, ".wb-heading") == [
        f"Test sentence {n}" for n in apart[4:8]
    ]
    pairs = Counter(
        (a[2:], b[2:])
        for s, own in zip(test, one, strict=True)
        for a, b in zip(s.labels, own, strict=True)
    )
    assert grids(view.mistakes.result.value)[0]["LOC"]["O"] == str(pairs["LOC", ""])
    view.second.value = NO_OTHER
    assert (view.mistakes.page.value, len(grids(view.mistakes.result.value))) == (1, 1)
    for name in view.corpus.options:
        view.corpus.value = name
        assert bool(grids(view.mistakes.result.value)) == ("demo" in name)


def test_mistakes_are_narrowed_by_kind_and_label_and_each_is_named(results):
    view = ErrorBrowser(results, Examiner(results.store))
    choose(view, "ner")
    view.second.value, view.mistakes.kind.value, view.mistakes.label.value = (
        NO_OTHER,
        "missed",
        "LOC",
    )
    run = named_runs(runs_on(results, "ner"))[view.first.value]
    pairs = zip(
        load_corpus("demo").test, results.store.predictions(run["key"])["labels"], strict=True
    )
    missed = [
        [
            f"missed: {' '.join(s.words[a:b])} (LOC)"
            for a, b, kind in to_spans(s.labels)
            if kind == "LOC" and set(labels[a:b]) == {"O"}
        ]
        for s, labels in pairs
    ]
    expected = ["; ".join(own) for own in missed if own]
    assert f"is in {len(expected)} of 300" in view.mistakes.sentences.value
    assert texts(view.mistakes.sentences.value, "td .wb-note") == expected[:4] != []


def test_raw_text_is_cut_in_the_taggers_language_and_unreachable_spans_are_missed(tmp_path):
    # Italian cuts l'ufficio in two and English does not; neither cuts 10IU.
    spans = [[2, 9, "PLACE"], [16, 18, "AMOUNT"], [18, 20, "UNIT"]]
    notes = [{"text": f"l'ufficio offre 10IU al letto {n}.", "spans": spans} for n in range(20)]
    (file := tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, notes)))
    config = BASE.replace(corpus=file, test_file=file, language="it", fraction=1)
    study = Study(config, store=tmp_path / "runs")
    tagger = study.tagger(study.run(progress=False, keep_weights=True)["key"][0])
    report = (evaluation := tagger.evaluate(file)).as_json()
    found = load_results(tmp_path / "runs", tmp_path)
    examiner = Examiner(found.store, tmp_path)
    (mistakes,) = examiner.compare(named_runs(comparable(found.stored))).mistakes.values()
    assert mistakes.kinds["missed"] >= report["unreachable_spans"] == 40
    assert mistakes.seen.total() == 60
    assert 100 * mistakes.kinds["correct"] / 60 == pytest.approx(report["recall"])
    view = MistakeBrowser(evaluation)
    view.kind.value = "missed"
    assert "is in 20 of 20" in view.sentences.value
    assert f"{mistakes.kinds['correct']} correct" in view.result.value
