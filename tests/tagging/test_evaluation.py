import numpy as np
import pytest
from seqeval.metrics import accuracy_score, classification_report
from seqeval.scheme import IOB2

from workbench import InputError, Sentence, load_corpus, train
from workbench.tagging.calibration import calibration
from workbench.tagging.evaluation import (
    conlleval_lines,
    evaluate,
    report_text,
    scored_rows,
    tag_gold,
)


@pytest.fixture(scope="module")
def careless(small):
    """Independent labels and no constraints, so that some spans come out ill formed."""
    config = small.replace(corpus="demo", potential="softmax", constraints="none", epochs=3)
    return train(config.replace(learning_rate=0.02), progress=False)


def test_lenient_and_strict_scores_by_type_are_seqevals(careless):
    test, tagger = load_corpus("demo").test, careless.tagger
    tagged = tag_gold(tagger, test)
    gold, predicted = [list(s.labels) for s in test], [each.labels for each in tagged]
    scores = {}
    for mode, options in {"lenient": {}, "strict": {"mode": "strict", "scheme": IOB2}}.items():
        report = evaluate(tagger, test, tagged, strict=mode == "strict")
        oracle = classification_report(
            gold, predicted, output_dict=True, zero_division=0, **options
        )
        scores[mode] = report["score"]
        assert report["score"] == pytest.approx(100 * oracle["micro avg"]["f1-score"])
        assert report["by_type"].keys() == {kind for kind in oracle if "avg" not in kind}
        for kind, row in report["by_type"].items():
            *shares, support = oracle[kind].values()
            assert list(row.values()) == pytest.approx([*(100 * x for x in shares), support])
        assert f"({mode}:" in report_text(report)
    assert scores["strict"] != scores["lenient"] == careless.metrics["test"]


@pytest.mark.parametrize("strict", [False, True])
def test_every_figure_is_what_the_conlleval_file_gives(careless, strict):
    test, tagger = load_corpus("demo").test, careless.tagger
    tagged = tag_gold(tagger, test)
    text = "".join(conlleval_lines(scored_rows(tagger, test, tagged, strict=strict)))
    blocks = [[line.split() for line in block.splitlines()] for block in text.strip().split("\n\n")]
    gold, predicted = ([[row[column] for row in rows] for rows in blocks] for column in (1, 2))
    assert predicted != [each.labels for each in tagged]  # some were repaired, or dropped
    oracle = classification_report(gold, predicted, output_dict=True, zero_division=0)["micro avg"]
    expected = [*list(oracle.values())[:3], accuracy_score(gold, predicted)]
    report = evaluate(tagger, test, tagged, strict=strict)
    figures = [report[name] for name in ("precision", "recall", "f1", "accuracy")]
    assert figures == pytest.approx([100 * share for share in expected])


@pytest.mark.parametrize("task", ["upos", "segmentation"])
def test_other_tasks_score_as_in_training(small, task):
    result = train(small.replace(corpus="demo", task=task, fraction=0.2), progress=False)
    test = load_corpus("demo", task=task).test
    report = evaluate(result.tagger, test, tag_gold(result.tagger, test))
    assert (report["score"], report["metric"]) == (result.metrics["test"], result.metrics["metric"])


@pytest.mark.parametrize("task", ["upos", "chunking"])
def test_labels_of_another_kind_are_refused(trained, task):
    with pytest.raises(InputError, match="--label-column"):
        tag_gold(trained.tagger, load_corpus("demo", task=task).test)


def test_labels_in_another_letter_case_are_named(trained, caplog):
    lower, upper = Sentence(("Mara",), ("b-per",)), Sentence(("Sable",), ("B-LOC",))
    with pytest.raises(InputError, match="'per' where the tagger has 'PER'"):
        tag_gold(trained.tagger, [lower])
    tag_gold(trained.tagger, [lower, upper])
    assert "letter case counts" in caplog.text


def test_calibration_error():
    trials = [(0.95, True), (1.0, False), (0.25, False), (0.25, False)]
    assert calibration(trials)["error"] == pytest.approx((47.5 + 25) / 2)
    random = np.random.default_rng(0)
    confidences = random.uniform(size=50_000)
    honest = list(zip(confidences, random.uniform(size=50_000) < confidences, strict=True))
    assert calibration(honest)["error"] < 1
    assert calibration([]) is None
