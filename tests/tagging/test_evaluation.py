import numpy as np
import pytest
from scipy.stats import binomtest
from seqeval.metrics import accuracy_score, classification_report
from seqeval.scheme import IOB2

from tests.test_cli import run
from workbench import InputError, Sentence, load_corpus, train
from workbench.data.schemes import to_spans
from workbench.data.writers import write_sentences
from workbench.tagging.bootstrap import f1_of, interval
from workbench.tagging.calibration import Claims, calibration
from workbench.tagging.conlleval import blocks_of, conlleval_lines
from workbench.tagging.evaluation import evaluate


@pytest.fixture(scope="module")
def careless(small):
    """Independent labels and no constraints, so that some spans come out ill formed."""
    config = small.replace(corpus="demo", potential="softmax", constraints="none", epochs=3)
    return train(config.replace(learning_rate=0.02), progress=False)


def test_lenient_and_strict_scores_by_type_are_seqevals(careless):
    test, tagger = load_corpus("demo").test, careless.tagger
    tagged = list(tagger.tag_many(test))
    gold, predicted = [list(s.labels) for s in test], [each.labels for each in tagged]
    scores = {}
    for mode, options in {"lenient": {}, "strict": {"mode": "strict", "scheme": IOB2}}.items():
        report = (found := tagger.evaluate(test, strict=mode == "strict")).as_json()
        oracle = classification_report(
            gold, predicted, output_dict=True, zero_division=0, **options
        )
        scores[mode] = report["score"]
        assert report["score"] == pytest.approx(100 * oracle["micro avg"]["f1-score"])
        assert report["by_type"].keys() == {kind for kind in oracle if "avg" not in kind}
        for kind, row in report["by_type"].items():
            *shares, support = oracle[kind].values()
            assert list(row.values())[:4] == pytest.approx([*(100 * x for x in shares), support])
        assert f"({mode}:" in str(found)
        assert found.macro_f1 == pytest.approx(100 * oracle["macro avg"]["f1-score"])
    assert scores["strict"] != scores["lenient"] == careless.metrics["test"]


@pytest.mark.parametrize("strict", [False, True])
def test_every_figure_is_what_the_conlleval_file_gives(careless, strict):
    test, tagger = load_corpus("demo").test, careless.tagger
    tagged = list(tagger.tag_many(test))
    found = tagger.evaluate(test, strict=strict)
    text = "".join(conlleval_lines(blocks_of(found._answers[0])))
    blocks = [[line.split() for line in block.splitlines()] for block in text.strip().split("\n\n")]
    gold, predicted = ([[row[column] for row in rows] for rows in blocks] for column in (1, 2))
    assert predicted != [each.labels for each in tagged]  # some were repaired, or dropped
    oracle = classification_report(gold, predicted, output_dict=True, zero_division=0)["micro avg"]
    expected = [*list(oracle.values())[:3], accuracy_score(gold, predicted)]
    report = found.as_json()
    figures = [report[name] for name in ("precision", "recall", "f1", "accuracy")]
    assert figures == pytest.approx([100 * share for share in expected])


@pytest.mark.parametrize("task", ["upos", "segmentation"])
def test_other_tasks_score_as_in_training(small, task):
    result = train(small.replace(corpus="demo", task=task, fraction=0.2), progress=False)
    test = load_corpus("demo", task=task).test
    report = result.tagger.evaluate(test).as_json()
    assert (report["score"], report["metric"]) == (result.metrics["test"], result.metrics["metric"])


@pytest.mark.parametrize("task", ["upos", "chunking"])
def test_labels_of_another_kind_are_refused(trained, task):
    with pytest.raises(InputError, match="--label-column"):
        trained.tagger.evaluate(load_corpus("demo", task=task).test)


def test_labels_in_another_letter_case_are_named(trained, caplog):
    lower, upper = Sentence(("Mara",), ("b-per",)), Sentence(("Sable",), ("B-LOC",))
    with pytest.raises(InputError, match="'per' where the tagger has 'PER'"):
        trained.tagger.evaluate([lower])
    trained.tagger.evaluate([lower, upper])
    assert "letter case counts" in caplog.text


def test_calibration_error():
    claims = Claims.of([(0, 0.95, True), (0, 1.0, False), (0, 0.25, False), (0, 0.25, False)])
    assert calibration(claims)["error"] == pytest.approx((47.5 + 25) / 2)
    random = np.random.default_rng(0)
    sure = random.uniform(size=50_000)
    assert calibration(Claims(None, sure, random.uniform(size=50_000) < sure))["error"] < 1
    assert calibration(Claims.of([])) is None


@pytest.mark.parametrize(("sentences", "skill"), [(12, 0.9), (12, 0.3), (150, 0.7)])
def test_an_interval_holds_the_true_score_of_few_spans_too(sentences, skill):
    """A sentence's spans are right or wrong together, as a name that comes twice is."""
    random, size = np.random.default_rng(0), (400, sentences)
    gold = random.poisson(1.5, size)
    correct = gold * (random.uniform(size=size) < skill)
    counts = np.stack([correct, correct + random.poisson(1.5 * (1 - skill) / 2, size), gold], -1)
    truth, found = f1_of(counts.sum(axis=(0, 1))), map(interval, counts)
    assert 0.92 <= np.mean([low <= truth <= high for _, low, high in found]) <= 0.995


def test_a_perfect_score_on_a_few_spans_is_not_certain():
    expected = 100 * binomtest(19, 19).proportion_ci(method="wilson").low
    assert interval(np.ones((19, 3), int)) == pytest.approx((100, expected, 100))


def test_thresholds_and_mistakes_are_those_of_the_spans_that_tag_gives(careless):
    test, tagger = load_corpus("demo").test, careless.tagger
    found = tagger.evaluate(test)
    gold = {(i, *span) for i, s in enumerate(test) for span in to_spans(s.labels)}
    given = {
        (i, *s[:3]): s.confidence for i, t in enumerate(tagger.tag_many(test)) for s in t.spans
    }
    assert len(found.thresholds) > 3
    for row in found.thresholds:
        kept = {span for span in given if given[span] >= row["threshold"]}
        shares = [100 * len(kept & gold) / len(whole) for whole in (kept, gold)]
        assert [row["kept"], row["precision"], row["recall"]] == pytest.approx([len(kept), *shares])
    assert (found.mistakes["kind"] != "spurious").sum() == len(gold - given.keys())
    assert set(found.mistakes["confidence"].dropna()) <= set(given.values())


def test_in_a_notebook_a_label_stays_text(trained):
    gold = [(["Mara", "left"], ["B-PER", "B-X<script>"])]
    html = trained.tagger.evaluate(gold)._repr_html_()
    assert "X&lt;script&gt;" in html
    assert "<script" not in html


def test_a_least_confidence_earns_what_the_table_of_thresholds_says(trained, tmp_path):
    tagger, test = trained.tagger, load_corpus("demo").test
    [row] = (row for row in tagger.evaluate(test).thresholds if row["threshold"] == 0.8)
    tagger.save(tmp_path / "tagger")
    write_sentences(test, gold := tmp_path / "gold.conll")
    options = ("--min-confidence", 0.8, "--to", "conll", "--out", tmp_path / "sure.conll")
    assert run("tag", tmp_path / "tagger", gold, *options) == 0
    found = evaluate(tmp_path / "sure.conll", gold)
    assert (found.precision, found.recall) == pytest.approx((row["precision"], row["recall"]))
    assert 0 < found.recall < trained.metrics["recall"]


def test_a_dropped_spans_words_have_the_probability_of_o(trained):
    tagger, words = trained.tagger, [*load_corpus("demo").test[0].words]
    tagged = tagger.tag(words, min_confidence=1)
    outside = tagger.chain(words).marginals()[0, :, tagger.chain_labels.index("O")]
    assert tagger.tag(words).spans and not tagged.spans
    assert tagged.confidences == pytest.approx(outside.tolist(), abs=1e-5)
    with pytest.raises(InputError, match="from 0 to 1"):
        tagger.tag(words, min_confidence=80)
