import numpy as np
import pytest
from scipy import stats

from tests.study.helpers import made_up, together
from workbench.errors import InputError
from workbench.study.claims import Claim, gap, wider_gap
from workbench.study.show.findings import contrast_tables, verdict_table
from workbench.study.stats.verdicts import contrast_rows, judge

NOISE, OTHER = np.array([0.1, -0.1, 0.0, 0.05]), np.array([-0.05, 0.0, 0.1, -0.1])
A_BEATS_B = Claim("a beats b", [gap("a", "b")])


def verdict(runs, *contrasts):
    claim = Claim("so it is", contrasts)
    return judge(claim, contrast_rows(runs, claim)).verdict


@pytest.mark.parametrize(
    ("lead", "expected"), [(1, "supported"), (0.03, "not resolved"), (-1, "contradicted")]
)
def test_the_verdict_follows_the_runs(lead, expected):
    assert verdict(made_up({"a": 90 + lead + NOISE, "b": 90 + OTHER}), gap("a", "b")) == expected


def test_one_seed_or_missing_runs_give_no_verdict():
    assert verdict(made_up({"a": [99], "b": [50]}), gap("a", "b")) == "no verdict"
    runs = made_up({"a": 99 + NOISE, "b": 50 + OTHER})
    assert verdict(runs, gap("a", "b"), gap("a", "c")) == "not tested"
    assert verdict(runs, wider_gap("a", "b", "fraction", 1.0, 1.0)) == "not tested"
    assert verdict(runs) == "not tested"


def test_a_claim_needs_all_its_contrasts_and_falls_by_one():
    runs = made_up({"a": 90 + NOISE, "worse": 80 + OTHER, "same": 90 + OTHER, "better": 95 + OTHER})
    assert verdict(runs, gap("a", "worse"), gap("a", "same")) == "not resolved"
    assert verdict(runs, gap("a", "worse"), gap("a", "better")) == "contradicted"


@pytest.mark.parametrize("fraction", [0.1, 1])
def test_runs_are_paired_by_seed(fraction):
    shared_luck = np.array([0, 5, -3, 8])
    a, b = 81 + shared_luck + NOISE, 80 + shared_luck + OTHER
    rows = contrast_rows(made_up({"a": a, "b": b}, fraction=fraction), A_BEATS_B)
    assert list(rows["p"]) == pytest.approx([stats.ttest_rel(a, b).pvalue] * 2)


def test_claims_that_lack_their_runs_take_one_line():
    claims = [A_BEATS_B, *(Claim(f"a beats {other}", [gap("a", other)]) for other in "cd")]
    table = verdict_table(made_up({"a": 91 + NOISE, "b": 90 + OTHER}), claims)
    assert list(table.text["claim"]) == ["a beats b"]
    assert list(table.data["verdict"]) == ["supported", "not tested", "not tested"]
    assert "2 of the 3 claims" in table.notes[-1]
    assert "2 of the 2" in verdict_table(made_up({"a": NOISE}), claims[1:]).latex()


def test_a_claim_that_rests_on_fewer_corpora_names_them():
    scores = {"a": 91 + NOISE, "b": 90 + OTHER}
    runs = together(made_up(scores | {"c": 80 + OTHER}), made_up(scores, corpus="other"))
    notes = verdict_table(runs, [A_BEATS_B, Claim("a beats c", [gap("a", "c")])]).notes
    assert notes[:2] == [
        "From the runs on mine ner; other ner.",
        '"a beats c" rests only on mine ner.',
    ]
    assert not any("a beats b" in note for note in notes)


def test_a_published_effect_beside_one_corpus_is_said_to_be_an_average():
    claim = Claim("so it is", [gap("d-quadrilinear", "vanilla")])
    scores = {"d-quadrilinear": 91 + NOISE, "vanilla": 90 + OTHER}
    runs = made_up(scores, corpus="conll2002-es", language="es", catalogued=True)
    for table in (verdict_table(runs, [claim]), *contrast_tables(runs, [claim])):
        assert "published" in table.text
        assert any("averaged over all its corpora" in note for note in table.notes)


def test_an_interval_that_holm_overrules_says_so():
    runs = made_up({"a": 90.25 + NOISE, "b": 90 + OTHER, "c": 90 + OTHER})
    table = verdict_table(runs, [Claim("a is best", [gap("a", "b"), gap("a", "c")])])
    assert table.data["low"].item() > 0
    assert table.text["verdict"].item().startswith("not resolved, by Holm's correction")
    assert any(note.startswith("By Holm's correction") for note in table.notes)


def test_an_interval_stays_within_what_scores_can_differ_by():
    table = verdict_table(made_up({"a": [90, 10], "b": [20, 60]}), [A_BEATS_B])
    assert table.data[["low", "high"]].iloc[0].tolist() == [-100, 100]
    assert "+10.00 [too few to tell]" in table.plain()


def test_the_average_is_over_the_same_corpora_for_every_seed():
    easy = made_up({"a": 96 + NOISE, "b": 95 + OTHER}, corpus="easy", fraction=0.5)
    hard = made_up({"a": 63 + OTHER[:3], "b": 60 + NOISE}, corpus="hard", fraction=0.5)
    lonely = made_up({"a": 10 + NOISE}, corpus="lonely", fraction=0.5)
    toy = made_up({"a": NOISE, "b": 99 + OTHER}, corpus="demo", synthetic=True)
    rows = contrast_rows(together(easy, hard, lonely, toy), A_BEATS_B).set_index("scope")
    assert rows.loc["average", ["difference", "seeds"]].tolist() == pytest.approx([2, 3])
    each = rows.drop("average").sort_values("p")
    assert len(each) == 3
    assert each["p_holm"].iloc[0] == pytest.approx(3 * each["p"].iloc[0])


def test_failing_to_find_a_difference_does_not_show_there_is_none():
    same = gap("a", "b").within(0.5)
    assert verdict(made_up({"a": 90 + 20 * NOISE, "b": 90 + 20 * OTHER}), same) == "not resolved"
    assert verdict(made_up({"a": 90.1 + NOISE, "b": 90 + OTHER}), same) == "supported"
    assert verdict(made_up({"a": 89 + NOISE, "b": 90 + OTHER}), same) == "contradicted"


def test_a_gap_that_only_gets_noisier_has_not_narrowed():
    shallow = made_up({"a": 91 + NOISE, "b": 90 + OTHER}, layers=1)
    narrows = wider_gap("a", "b", "layers", 1, 3)
    noisy = made_up({"a": 90.8 + 20 * NOISE, "b": 90 + 20 * OTHER}, layers=3)
    assert verdict(together(shallow, noisy), narrows) == "not resolved"
    closed = made_up({"a": 90 + OTHER, "b": 90 + NOISE}, layers=3)
    assert verdict(together(shallow, closed), narrows) == "supported"


def test_runs_that_differ_in_something_else_are_not_pooled():
    runs = together(*(made_up({"a": NOISE, "b": OTHER}, hidden_size=size) for size in (200, 512)))
    rows = contrast_rows(runs, A_BEATS_B)
    assert [scope[-15:] for scope in rows["scope"][-2:]] == ["hidden_size 200", "hidden_size 512"]
    assert set(rows["seeds"]) == {len(NOISE)}
    with pytest.raises(InputError, match="pooled"):
        verdict(runs.assign(hidden_size=200), gap("a", "b"))


def test_an_open_claim_says_how_many_seeds_it_needs():
    table = verdict_table(made_up({"a": 90.05 + NOISE, "b": 90 + OTHER}), [A_BEATS_B])
    # Lehr's rule for 80% power: 8 variances of a pair over the squared difference, and 2.
    lehr = 8 * (NOISE - OTHER).var(ddof=1) / 0.075**2 + 2
    assert table.data["seeds_needed"].item() == pytest.approx(lehr, abs=2)
    assert f"about {table.data['seeds_needed'].item():.0f} seeds" in table.plain()


@pytest.mark.slow
def test_with_no_true_difference_few_verdicts_are_wrong():
    """Each of 400 corpora is a study of its own; the raw p-values on them must be honest."""
    generator = np.random.default_rng(0)
    studies = []
    for corpus in range(400):
        luck = generator.normal(0, 3, 5)
        scores = {m: 90 + luck + generator.normal(0, sd, 5) for m, sd in [("a", 0.2), ("b", 0.6)]}
        studies.append(made_up(scores, corpus=str(corpus)))
    rows = contrast_rows(together(*studies), A_BEATS_B)
    assert 0.02 < (rows["p"] < 0.05).mean() < 0.075
    assert (rows["verdict"] != "not resolved").sum() <= 1  # after Holm's correction
