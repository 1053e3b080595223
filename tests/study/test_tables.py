import math

import pandas as pd
import pytest
import yaml
from nbconvert.filters import markdown2html_mistune

from tests.study.helpers import made_up, together
from workbench.study import figures, tables
from workbench.study.costs import cost_plot
from workbench.study.search import by_grid
from workbench.study.show.findings import difference_text
from workbench.study.show.style import LOOKS, cjk_fonts
from workbench.study.show.table import read_csv, write_csv

SCORES = {"vanilla": [80.0, 81.0, 82.0], "d-quadrilinear": [83.0, 85.0, 84.0]}
NER = ["conll2003-en", "conll2003-de", "conll2002-nl", "conll2002-es"]
AWKWARD = r"=<b>50%_of $x$ & {y}|#\z $^$"


def catalogued(*corpora):
    return together(*(made_up(SCORES, corpus=name, catalogued=True) for name in corpora))


def test_scores_are_ranked_with_every_seed_and_the_parameter_count():
    table = tables.score_table(made_up(SCORES))
    assert table.text.to_numpy().tolist() == [
        ["d-quadrilinear", "1,234", "50.00", "84.00 ± 1.00", "83.00 85.00 84.00"],
        ["vanilla", "1,234", "50.00", "81.00 ± 1.00", "80.00 81.00 82.00"],
    ]


@pytest.mark.parametrize(("kept", "words"), [("best", "best dev"), ("last", "last")])
def test_scores_name_the_epoch_that_was_kept(kept, words):
    assert f"at the {words} epoch" in tables.score_table(made_up(SCORES, kept_epoch=kept)).notes[0]


def test_a_published_score_comes_with_credit_and_what_differs():
    table = tables.score_table(catalogued("conll2003-en"))
    assert list(table.text["published"]) == ["90.44 ± 0.07", "90.33 ± 0.36"]
    for words in ("Hu et al.", "random vectors", "fast recipe", "200 hidden units"):
        assert words in table.notes[-1]


def test_a_width_that_the_study_chose_is_said_to_differ_by_model():
    runs = catalogued("conll2003-en").assign(chosen_settings="hidden_size")
    assert "; hidden units chosen for each model, not 512;" in tables.score_table(runs).notes[-1]


@pytest.mark.parametrize(
    "columns",
    [{"catalogued": False}, {"layers": 2}, {"task": "chunking", "corpus": "conll2000"}],
)
def test_no_published_score_stands_beside_another_experiment(columns):
    assert "published" not in tables.score_table(catalogued("conll2003-en").assign(**columns)).text


def test_the_second_papers_baselines_are_found_under_our_names():
    runs = catalogued("conll2000").assign(task="chunking", inputs="word+features")
    assert list(tables.score_table(runs).text["published"]) == ["", "94.29"]


def test_each_note_on_published_scores_names_its_task():
    runs = catalogued("conll2000").assign(inputs="word+features")
    runs = together(runs.assign(task="chunking"), runs.assign(task="np-chunking", fraction=0.1))
    *_, whole, part = tables.score_table(runs).notes
    assert whole.startswith("Published for conll2000 chunking:") and "a part" not in whole
    assert part.startswith("Published for conll2000 np-chunking:") and "a part" in part


def test_a_difference_that_rounds_to_zero_has_no_minus_sign():
    row = pd.Series({"difference": -0.001, "low": -0.27, "high": 0.26})
    assert difference_text(row) == "+0.00 [-0.27, +0.26]"


def test_a_published_average_stands_only_beside_the_same_corpora():
    [whole] = tables.corpus_tables(catalogued(*NER))
    assert list(whole.text["published average"]) == ["79.46", "80.09"]
    for corpora in (NER[2:], [*NER, "wnut17"]):
        [other] = tables.corpus_tables(catalogued(*corpora))
        assert other.data["published"].isna().all()


def test_a_model_that_lacks_a_corpus_gets_no_average():
    runs = together(made_up(SCORES, corpus="easy"), made_up({"vanilla": [60.0] * 3}, corpus="hard"))
    [table] = tables.corpus_tables(runs)
    assert list(table.text["average"]) == ["70.50 ± 0.50", ""]
    [by_task] = tables.task_tables(together(runs, made_up(SCORES, task="upos")))
    assert by_task.text.iloc[0].tolist() == ["vanilla", "70.50 ± 0.50", "81.00 ± 1.00"]


def test_synthetic_results_are_marked_in_every_form():
    runs = made_up(SCORES, corpus="demo", synthetic=True, catalogued=True)
    table = tables.score_table(runs)
    assert all("no evidence" in form for form in (table.plain(), table.markdown(), table.latex()))
    assert table.data["synthetic"].all()
    assert "no evidence" in figures.difference_plot(runs).get_suptitle()


def test_users_text_stays_text(tmp_path):
    runs = together(*(made_up({AWKWARD: [1.0, 2.0]} | SCORES, corpus=c) for c in (AWKWARD, "NA")))
    table = tables.score_table(runs)
    page = markdown2html_mistune(table.markdown())
    assert "<b>" not in page
    assert page.count("<td>") + page.count("<td ") == table.text.size
    assert r"=\textless{}b\textgreater{}50\%\_of \$x\$ \& \{y\}" in table.latex()
    figures.difference_plot(runs).savefig(tmp_path / "figure.png")  # $^$ is not valid maths

    frame = pd.DataFrame({"name": [AWKWARD, "'=1", "NA", "007", None], "score": 0.1 + 0.2 - 1})
    write_csv(tmp_path / "table.csv", frame)
    assert "\n=" not in (tmp_path / "table.csv").read_text()
    pd.testing.assert_frame_equal(read_csv(tmp_path / "table.csv", text=["name"]), frame)


def test_the_difference_plot_shows_every_seed_in_the_models_colour():
    [axes] = figures.difference_plot(made_up(SCORES)).axes
    [dots] = [line for line in axes.lines if line.get_marker() == "."]
    assert list(dots.get_xdata()) == [3, 4, 2]
    assert dots.get_color() == LOOKS["d-quadrilinear"][0]
    assert len({colour for colour, _ in LOOKS.values()}) == len(LOOKS)
    assert figures.difference_plot(made_up({"vanilla": [1.0]})) is None


def test_many_variants_look_different_and_their_legend_stands_beside_the_axes():
    names = [
        f"d-quadrilinear (encoder=transformer, layers={n}, hidden_size=256)" for n in range(12)
    ]
    runs = made_up({name: [80.0] for name in ["vanilla", *names]})
    runs["key"] = runs["model"]
    curves = pd.concat(runs[["key"]].assign(epoch=epoch, dev=70.0 + epoch) for epoch in (1, 2))
    figure = figures.curve_plot(runs, curves)
    figure.draw_without_rendering()
    [axes], [legend] = figure.axes, figure.legends
    lines, box = legend.get_lines(), legend.get_window_extent()
    assert (
        len({line.get_color() for line in lines})
        == len({line.get_marker() for line in lines})
        == 13
    )
    assert 3 * figure.dpi < axes.bbox.width < axes.bbox.x1 < box.x0
    assert all(figure.bbox.contains(*corner) for corner in box.corners())


def test_tuning_chooses_on_dev_and_never_a_setting_that_lost_a_seed(tmp_path):
    runs = together(
        made_up({"d-trilinear": [99.0, 99.0]}, rank=64, dev=70.0),
        made_up({"d-trilinear": [10.0, 10.0]}, rank=128, dev=71.0),
        made_up({"d-trilinear": [99.0]}, rank=256, dev=72.0),
        made_up({"vanilla": [99.0, 99.0]}, rank=math.nan),
    )
    searched = by_grid.searched_settings(runs)
    by_grid.write_grid_winners(
        by_grid.search_table(runs, searched), searched, tmp_path / "tuned.yaml"
    )
    winners = yaml.safe_load((tmp_path / "tuned.yaml").read_text())["tuned"]
    assert [repr(winner["settings"]) for winner in winners] == ["{'rank': 128}", "{}"]


@pytest.mark.filterwarnings("error")  # a missing glyph is a warning
@pytest.mark.skipif(not cjk_fonts(), reason="no CJK font is installed, such as fonts-noto-cjk")
@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_a_chinese_name_has_its_glyphs(suffix, tmp_path):
    figure = figures.difference_plot(made_up(SCORES, corpus="人民日报"), "vanilla")
    assert "人民日报" in figure.axes[0].get_title()
    figure.savefig(tmp_path / f"figure.{suffix}")


def test_a_legend_says_what_a_number_counts():
    runs = together(*(made_up(SCORES).assign(layers=layers) for layers in (1, 2)))
    assert "vanilla, layers 2" in [text.get_text() for text in cost_plot(runs).legends[0].texts]


def test_a_trend_with_no_baseline_draws_the_scores():
    runs = together(made_up(SCORES, fraction=0.5), made_up({m: [90.0, 91, 95] for m in SCORES}))
    [axes] = figures.trend_plot(runs, "fraction", "Data", baseline=None).axes
    curves = [list(line.get_ydata()) for line in axes.lines if line.get_linestyle() == ":"]
    assert curves == [[81, 92], [84, 92]]


def test_the_gain_plot_draws_each_corpus_at_its_own_fractions_with_intervals():
    def runs(corpus, fraction, gain):
        scores = {"softmax": [70.0, 71, 72], "vanilla": [69 + gain, 71 + gain, 73 + gain]}
        return made_up(scores, corpus=corpus, fraction=fraction)

    gains = {"CRF": ("vanilla", "softmax"), "Not trained": ("lan", "vanilla")}
    table = together(runs("a", 0.1, 3), runs("a", 1.0, 1), runs("b", 1.0, -2))
    [axes] = figures.gain_plot(table, gains).axes
    lines = {line.get_label()[0]: list(line.get_ydata()) for line in axes.lines}
    assert (lines["a"], lines["b"]) == (pytest.approx([3, 1]), pytest.approx([-2]))
    half = 4.303 / math.sqrt(3)  # Student's t, on differences whose sd is 1
    assert list(axes.lines[-1].get_ydata()) == pytest.approx([-2 - half, -2 + half], abs=1e-3)
    assert figures.gain_plot(table.query("model == 'vanilla'"), gains) is None
