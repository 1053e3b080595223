"""The study notebooks: through papermill, and cell by cell in this process where that will do."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.study.helpers import RELEASED, TINY, write_corpus, write_vectors
from tests.study.notebooks import NOTEBOOKS, profile, run_cells
from workbench import InputError
from workbench.components import import_components
from workbench.study.notebook import runner
from workbench.study.notebook.runner import PROFILES, built_in_studies, run_study
from workbench.study.notebook.shipped import notebook_folder

FOUND = sorted(name for name, notebook in NOTEBOOKS.items() if "Report(" in str(notebook.cells))
LIKE_POTENTIALS = ("concat", "data_size", "layers", "transformer")  # another axis, or other models
SMALL_GRIDS = [{"model": "d-trilinear", "rank": [2, 4], "learning_rate": [0.01, 0.1]}]


def plan(study="potentials", **parameters):
    return run_cells(study, until="plan", **parameters)["report"].study.plan()


def test_every_study_has_a_notebook_stored_without_outputs():
    assert list(built_in_studies()) == FOUND
    assert not any(cell.get("outputs") for name in FOUND for cell in NOTEBOOKS[name].cells)


@pytest.mark.slow
def test_a_run_on_synthetic_data_ends_with_the_real_answer(capsys):
    parameters = {"potentials": "vanilla", "seeds": 1, "fractions": 0.05, "epochs": 1}
    assert run_study("data_size", parameters=parameters, jobs=1) == 0
    ending = capsys.readouterr().out.partition("On real data")[2]
    assert "workbench study data_size -p redraw figures/whole/data_size" in ending
    assert "](" not in ending


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("store")


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        pytest.param(name, marks=[pytest.mark.thorough] * (name in LIKE_POTENTIALS))
        for name in FOUND
        if profile("paper", name)
    ],
)
def test_a_notebook_runs_on_a_users_files(study, store, monkeypatch, capsys):
    write_corpus(Path("my data"))
    # A kernelspec of the user's, under the usual name, that is not this environment's.
    Path("jupyter/kernels/python3").mkdir(parents=True)
    spec = {"argv": ["false"], "display_name": "Another", "language": "python"}
    Path("jupyter/kernels/python3/kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").absolute()))
    parameters = {
        "corpora": "my data, conll2003-en",
        "seeds": 2,
        "vectors": write_vectors(Path("vectors.txt")),
        "settings": TINY,
        "learning_rate": 0.05,
    }
    if study == "tuning":
        parameters |= {"grids": [*SMALL_GRIDS, {"model": "vanilla"}]}
        del parameters["learning_rate"]
    if by_command := study == "potentials":  # a kernel takes seconds to start
        assert run_study(study, parameters=parameters, out=Path("out"), store=store, jobs=1) == 0
    else:
        rate = {"learning_rate": parameters.pop("learning_rate", None)} if study != "tuning" else {}
        parameters |= {"settings": TINY | rate} | ({} if study == "speed" else {"jobs": 1})
        report = run_cells(study, out="out", store=store, **parameters)["report"]

    runs, verdicts = pd.read_csv("out/runs.csv"), pd.read_csv("out/verdicts.csv")
    assert set(runs["corpus"]) == {"my data"}
    assert set(runs["constraints"]) == {"none" if study == "speed" else "decode"}
    assert runs["test"].between(0, 100).all()
    assert len(pd.read_csv("out/curves.csv")) == TINY["epochs"] * len(runs)
    tested = verdicts[verdicts["verdict"] != "not tested"]
    assert len(tested) == len(verdicts) - (study == "tuning")  # no hidden size was searched
    assert tested["difference"].notna().all()
    files = {path.name: path for path in Path("out").iterdir()}
    assert "verdicts.tex" in files
    figures = [name for name in files if name.endswith(".png")]
    assert figures
    assert all(name.replace(".png", ".pdf") in files for name in figures)
    assert "conll2003-en" in files["verdicts.md"].read_text()
    assert str(Path.cwd()) not in files["runs.csv"].read_text()
    if by_command:
        assert {f"{study}.ipynb", f"{study}.html"} <= files.keys()
        printed = capsys.readouterr()
        assert str(Path("out", figures[0])) in printed.out
        assert "Training:" not in printed.out
        assert "On real data" not in printed.out
        Path("my data").rename("gone")  # test_shipped redraws the other studies
        report = run_cells(study, redraw="out", out="again", store="no store")["report"]
        assert not Path("no store").exists()
        for name in (name for name in files if name.endswith(".csv")):
            pd.testing.assert_frame_equal(pd.read_csv(files[name]), pd.read_csv(report.out / name))
    declared = {*report._files, "runs.csv", "curves.csv", "counts.json.gz", ".study-files"}
    assert {path.name for path in report.out.iterdir()} <= declared
    if study == "tuning":
        winner = pd.read_csv("out/search.csv").query("chosen").iloc[0]
        tuned = plan(corpora="my data", tuned="out/tuned.yaml").set_index("model")
        assert set(tuned.loc["d-trilinear", "rank"]) == {winner["rank"]}
        assert set(tuned.loc["d-quadrilinear", "rank"]) != {winner["rank"]}


@pytest.mark.slow
def test_a_failed_run_gives_status_1_and_the_rest_of_the_report(capsys):
    grids = [{"model": "vanilla", "learning_rate": [0.1, 1e37]}]
    parameters = {"grids": grids, "seeds": 1, "fraction": 0.1, "optimizer": "sgd", "clip": 1e38}
    assert run_study("tuning", parameters=parameters | {"epochs": 1}, jobs=1) == 1
    out = Path("figures/quick/tuning")
    assert list(pd.read_csv(out / "runs.csv")["error"].notna()) == [False, True]
    assert pd.read_csv(out / "verdicts.csv")["synthetic"].all()
    printed = capsys.readouterr()
    assert "diverged" in printed.err
    assert "Traceback" not in printed.err


@pytest.mark.slow
def test_the_fine_tuned_runs_own_settings_win_and_reach_no_frozen_run():
    pytest.importorskip("transformers")
    corpora = [{"corpus": "demo", "recipe": "fast"}]
    own = "{fraction: 0.5, bert_rate: 0.001}"
    runs = plan("pretrained", corpora=corpora, fractions=0.1, fine_tuning=own, seeds=1)
    found = set(zip(runs["recipe"], runs["fraction"], runs["bert_rate"], strict=True))
    assert found == {("fair", 0.1, 0), ("fine-tune", 0.5, 0.001)}


@pytest.mark.slow
def test_the_pretrained_study_runs_offline_on_a_stand_in(monkeypatch, capsys):
    pytest.importorskip("transformers")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    small = {"fractions": [0.02], "potentials": "softmax,vanilla", "settings": {"epochs": 1}}
    runs = run_cells("pretrained", seeds=2, jobs=1, fine_tuning={"epochs": 2}, **small)["runs"]
    assert set(zip(runs["transformer"], runs["epochs"], strict=True)) == {
        ("frozen", 1),
        ("fine-tuned", 2),
    }
    assert "no evidence" in capsys.readouterr().out
    assert set(runs.groupby(["transformer", "model"]).size()) == {2}
    counts = runs.groupby("model")["ill_formed"].sum()
    assert counts["softmax"] > counts["softmax, constrained"] == 0
    verdicts = pd.read_csv("figures/quick/pretrained/verdicts.csv")
    assert list(verdicts["verdict"] == "not tested") == [False, False, False, True, True]


@pytest.mark.slow
def test_an_imported_potential_is_set_against_vanilla():
    Path("plain.py").write_text(
        "from workbench import register_potential\n"
        "from workbench.potentials.additive import Softmax\n"
        "@register_potential('plain')\n"
        "class Plain(Softmax): pass\n"
    )
    import_components(["plain.py"])
    run_cells(
        "potentials", potentials="vanilla,plain", seeds=2, fraction=0.1, settings=TINY, jobs=1
    )
    out = Path("figures/quick/potentials")
    scores = pd.read_csv(out / "runs.csv").groupby("model")["test"].mean()
    claim = pd.read_csv(out / "verdicts.csv").iloc[-1]
    assert claim["claim"] == "plain beats the vanilla CRF"
    assert claim["difference"] == pytest.approx(scores["plain"] - scores["vanilla"])


@pytest.mark.slow
def test_a_profile_may_be_a_file_as_windows_saves_it(monkeypatch):
    given = {}
    monkeypatch.setattr(runner, "execute", lambda _, __, values, *___: given.update(values) or 0)
    text = "potentials: vanilla\r\nseeds: 1\r\nepochs: 1\r\nsettings: {hidden_size: 6}\r\n"
    Path("mine.yaml").write_bytes(text.encode("utf-8-sig"))
    run_study("potentials", profile="mine.yaml", parameters={"fraction": 0.1}, jobs=1)
    run_cells("potentials", **given)
    runs = pd.read_csv("figures/own/mine/potentials/runs.csv")
    wanted = {"model": "vanilla", "epochs": 1, "hidden_size": 6, "fraction": 0.1}
    assert runs[list(wanted)].to_dict("records") == [wanted]


@pytest.mark.parametrize(
    ("study", "content", "message"),
    [
        ("potentials", b"seedz: 1", "Unknown parameter 'seedz'"),
        ("potentials", b"- vanilla", "mine.yaml must look like"),
        ("potentials", b"seeds: [1", "mine.yaml is not valid YAML"),
        ("potentials", "seeds: 1".encode("utf-16"), "not UTF-8"),
        ("all", b"seeds: 1", "for one study"),
    ],
)
def test_a_bad_profile_file_is_named(study, content, message):
    Path("mine.yaml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        run_study(study, profile="mine.yaml")


@pytest.mark.slow
def test_a_mistake_found_inside_the_notebook_is_an_input_error():
    with pytest.raises(InputError, match="Unknown potential 'vanila'"):
        run_study("potentials", parameters={"potentials": "vanila"}, dry_run=True)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["potental", "seed"])
def test_an_unknown_parameter_lists_the_known_ones(name):
    with pytest.raises(InputError, match=f"'{name}'.*corpora, potentials, inputs, seeds"):
        run_study("potentials", parameters={name: 1})


@pytest.mark.slow
def test_plain_papermill_runs_a_notebook_and_warns_of_an_unknown_parameter():
    command = [sys.executable, "-m", "papermill", notebook_folder() / "speed.ipynb", "out.ipynb"]
    command += ["-p", "seedz", "1", "-p", "redraw", RELEASED / "speed"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "unknown parameter: seedz" in result.stderr
    assert Path("figures/quick/speed/times.tex").exists()


@pytest.mark.slow
@pytest.mark.parametrize("study", FOUND)
def test_profiles_plan_offline_and_quick_is_the_notebooks_own(study, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    defaults = run_cells(study, until="parameters")
    assert profile("quick", study).items() <= defaults.items()
    for name in (name for name in PROFILES[1:] if profile(name, study)):
        variables = run_cells(study, until="parameters", **profile(name, study) | {"seeds": 1})
        assert variables["out"] == f"figures/{name}/{study}"
        planned = plan(study, **profile(name, study) | {"seeds": 1})
        assert set(planned["status"]) <= {"to download", "missing"}
    if study == "potentials":
        assert len(planned) == 23 * (9 + 9 + 8)  # the cells of Tables 1 and 8 to 10


def test_only_the_demo_corpus_gets_small_models():
    write_corpus(Path("mine"))
    runs = plan(corpora="demo,mine", potentials="vanilla", seeds=1).set_index("corpus")
    assert runs.loc["mine", "hidden_size"] > runs.loc["demo", "hidden_size"]
    assert runs.loc["mine", "epochs"] > runs.loc["demo", "epochs"]


@pytest.mark.parametrize(("seeds", "expected"), [(2, [1, 2]), ("4, 7", [4, 7]), ([5], [5])])
def test_the_forms_of_seeds(seeds, expected):
    assert list(plan(potentials="vanilla", seeds=seeds)["seed"]) == expected


def test_a_corpus_may_be_one_file_with_reader_options():
    lines = (write_corpus(Path("mine")) / "train.txt").read_text().splitlines()
    Path("a,b.txt").write_text("\n".join(" ".join(line.split()[::-1]) for line in lines))
    entry = {"corpus": "a,b.txt", "word_column": 1, "label_column": 0}
    report = run_cells("concat", corpora=entry, potentials="vanilla", seeds=1, settings=TINY)
    assert report["runs"][["metric", "train_sentences"]].iloc[0].tolist() == ["f1", 32]


def test_a_setting_goes_to_the_models_that_have_it():
    runs = plan(potentials="vanilla,d-trilinear", seeds=1, settings={"emission": True})
    assert runs["emission"].tolist() == [None, True]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"seeds": 0}, "seeds"),
        ({"seeds": "many"}, "seed"),
        ({"corpora": []}, "corpora"),
        ({"corpora": "nowhere.txt"}, "nowhere.txt"),
        ({"corpora": "demo:parsing"}, "parsing"),
        ({"corpora": {"task": "ner"}}, "corpus"),
        ({"settings": "epochs=3"}, "settings"),
        ({"settings": {"seed": 3}}, "varies seed"),
        ({"settings": {"emission": True}, "potentials": "vanilla"}, "emission"),
        ({"tuned": "nowhere.yaml"}, "nowhere.yaml"),
        ({"redraw": "nowhere"}, "nowhere"),
        ({"jobs": 0}, "jobs"),
        ({"vectors": "glove.typo"}, "glove.typo"),
    ],
)
def test_a_bad_parameter_is_named(parameters, message):
    with pytest.raises(InputError, match=message):
        run_cells("potentials", **parameters)
