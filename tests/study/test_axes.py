"""Any setting may be an axis: in `Study`, its table and its comparisons, and in a notebook."""

from dataclasses import astuple

import pytest
from scipy import stats

from tests.study.helpers import WINDOW, made_up, together
from workbench import InputError, Study
from workbench.study import figures, tables
from workbench.study.stats.comparison import compare


def test_a_table_has_a_column_for_each_axis_and_needs_only_the_store(config):
    axes = {"constraints": ["none", "decode"], "encoder": ["bilstm", "transformer"], "seed": [1, 2]}
    with pytest.raises(InputError, match=r"Call run\(\) first"):
        Study(config, **axes).table()
    runs = Study(config, **axes).run()
    table = Study(config, **axes).table()
    assert list(table.text)[:4] == ["model", "encoder", "constraints", "parameters"]
    means = runs.groupby(["encoder", "constraints"])["test"].mean().to_dict()
    assert table.data.set_index(["encoder", "constraints"])["test"].to_dict() == means
    assert table.data["test"].is_monotonic_decreasing


def test_options_reach_only_the_models_that_take_them(config):
    exec(WINDOW, {"__name__": "__main__"})
    study = Study(
        config.replace(potential="d-trilinear", potential_options={"rank": 3}),
        potential=["vanilla", "d-trilinear"],
        encoder=["bilstm", "window"],
        encoder_options=[{"width": 1}, {"width": 3}],
    )
    runs = study.run()
    assert runs[["potential_options", "encoder_options"]].to_numpy().tolist() == [
        [own, window] for own in ({}, {"rank": 3}) for window in ({}, {"width": 1}, {"width": 3})
    ]
    assert sorted(study.table().text["encoder_options"]) == sorted(["", "width=1", "width=3"] * 2)
    wide = {"potential": "vanilla", "encoder_options": {"width": 3}}
    found = study.compare(wide, {"potential": "vanilla", "encoder": "bilstm"})
    assert found.difference == pytest.approx(runs["test"][2] - runs["test"][0])
    with pytest.raises(InputError, match="no option 'widht'"):
        Study(config, encoder=["bilstm", "window"], encoder_options={"widht": 1})


LOW, HIGH, PLAIN = [80.0, 81.0, 83.0], [85.0, 88.0, 86.0], [79.0, 80.5, 80.0]
RUNS = together(
    made_up({"mine": LOW}, potential_options={"gain": 1}),
    made_up({"mine": HIGH}, potential_options={"gain": 2}),
    made_up({"vanilla": PLAIN}, potential_options={}),
)


def test_a_comparison_is_the_paired_test():
    found = compare(RUNS, {"potential_options": {"gain": 2}}, {"model": "vanilla"})
    oracle = stats.ttest_rel(HIGH, PLAIN)
    assert astuple(found)[:5] == pytest.approx(
        (6.5, *oracle.confidence_interval(), oracle.pvalue, 3)
    )


def test_a_setting_that_is_left_open_is_averaged_over_and_shown():
    found = compare(RUNS, {"model": "mine"}, {"model": "vanilla"})
    assert found.difference == pytest.approx(4)
    assert found.by_dataset["difference"].to_dict() == pytest.approx(
        {f"mine ner, word, potential_options gain={n}": gap for n, gap in {1: 1.5, 2: 6.5}.items()}
    )
    assert len(figures.difference_plot(RUNS).axes) == 2


def test_the_wide_tables_take_any_axis_too():
    runs = together(RUNS, RUNS.assign(corpus="other"), RUNS.assign(task="upos"))
    [by_corpus], [by_task] = tables.corpus_tables(runs), tables.task_tables(runs)
    for table in (by_corpus, by_task):
        assert list(table.text["potential_options"]) == ["gain=1", "gain=2", ""]
        assert table.marks.iloc[:, 0].tolist()[1:] == ["best", "below"]


@pytest.mark.parametrize(
    ("first", "message"),
    [
        ("mine", "as settings"),
        ({"modle": "mine"}, "Unknown setting 'modle'"),
        ({"model": "yours"}, "model is: mine; vanilla"),
        ({"model": "vanilla"}, "must differ"),
    ],
)
def test_a_bad_side_is_named(first, message):
    with pytest.raises(InputError, match=message):
        compare(RUNS, first, {"model": "vanilla"})


def test_an_encoder_that_is_an_axis_is_no_model_of_its_own(config):
    study = Study(config, potential=["softmax", "vanilla"], encoder=["bilstm", "lstm"])
    runs = study.run()
    assert list(runs["model"]) == list(runs["potential"])
    found = study.compare({"model": "vanilla"}, {"model": "softmax"}).by_dataset["difference"]
    assert list(found) == pytest.approx(runs["test"][2:].array - runs["test"][:2].array)
    [axes] = figures.curve_plot(runs, study.curves()).axes
    assert len(axes.get_legend_handles_labels()[1]) == 4
    alone = Study([config, config.replace(potential="softmax", encoder="lstm")])
    assert list(alone.plan()["model"]) == ["vanilla", "lstm"]


def test_a_side_with_one_of_the_values_meets_only_that_one():
    runs = together(made_up({"a": LOW, "b": PLAIN}), made_up({"a": HIGH}, hidden_size=512))
    assert compare(runs, {"model": "a"}, {"model": "b"}).difference == pytest.approx(1.5)


def test_a_trend_runs_over_options_that_the_baseline_lacks_and_over_no_vectors():
    [axes] = figures.trend_plot(RUNS, "potential_options", "").axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["gain=1", "gain=2"]
    assert list(axes.lines[1].get_ydata()) == pytest.approx([1.5, 6.5])
    scores = {"mine": LOW, "vanilla": PLAIN}
    runs = together(made_up(scores), made_up(scores, vectors="v.txt"))
    [axes] = figures.trend_plot(runs, "vectors", "").axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["none", "v.txt"]
    by_path = compare(runs, {"model": "mine", "vectors": "in/v.txt"}, {"model": "vanilla"})
    assert by_path.difference == pytest.approx(1.5)
