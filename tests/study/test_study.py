import json
import resource
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import torch

from tests.study.helpers import write_corpus, write_vectors
from workbench import InputError, RunConfig, Study, load_corpus, train
from workbench.study import keys, workers
from workbench.runs.job import Job
from workbench.runs.store import Record, Store, write_exports
from workbench.study.study import TimedStudy
from workbench.tagging import recipes
from workbench.tagging.scoring import score


def key_of(config):
    return Study(config).plan()["key"].item()


def test_a_grid_gives_a_row_a_run_with_the_scores_of_train(config):
    study = Study(config, potential=["vanilla", "d-trilinear"], seed=range(1, 3))
    runs = study.run()
    assert list(zip(runs["potential"], runs["seed"], strict=True)) == [
        *(("vanilla", 1), ("vanilla", 2), ("d-trilinear", 1), ("d-trilinear", 2))
    ]
    alone, last = train(config.replace(potential="d-trilinear", seed=2)), runs.iloc[-1]
    assert (last["dev"], last["test"]) == (alone.metrics["dev"], alone.metrics["test"])
    assert list(study.curves()["loss"][-2:]) == [epoch["loss"] for epoch in alone.history]
    assert last[["hardware", "torch_version", "seconds", "parameters", "epochs"]].notna().all()
    gold = load_corpus("mine").test
    assert score(gold, study.predictions(last["key"]), spans=True).value == last["test"]
    difference = study.bootstrap(last["key"], runs["key"][0], samples=50).difference
    assert difference == pytest.approx(last["test"] - runs["test"][0])


def test_studies_share_runs_and_a_new_seed_trains_only_itself(config, trained):
    Study(config, seed=[1, 2]).run()
    wider = Study(config, seed=[1, 2, 3], rank=[8, 16])  # vanilla has no rank
    assert list(wider.plan()["status"]) == ["done", "done", "to do"]
    assert len(wider.run()) == 3
    assert trained == [("vanilla", 1), ("vanilla", 2), ("vanilla", 3)]
    TimedStudy(config).run(jobs=2)
    assert len(trained) == 4


def test_the_key_follows_content_and_not_place(config):
    first = config.replace(vectors=write_vectors(Path("first.txt")))
    shutil.copytree("mine", "moved")
    assert key_of(first) == key_of(first.replace(corpus="moved", vectors=write_vectors(Path("b"))))
    assert key_of(first) != key_of(first.replace(vectors=write_vectors(Path("c"), seed=1)))
    other = write_corpus(Path("elsewhere/mine"), seed=1)
    plan = Study(config, corpus=["mine", other]).plan()
    assert plan["key"].nunique() == plan["corpus"].nunique() == 2


def test_a_changed_default_or_revision_never_finds_a_stale_run(config, monkeypatch):
    before = key_of(config)
    monkeypatch.setitem(recipes.RECIPES, "fast", {"dropout": 0.123})
    assert (changed := key_of(config.replace())) != before
    monkeypatch.setattr(keys, "TRAINING_REVISION", -1)
    assert key_of(config.replace()) not in (before, changed)


def test_a_setting_added_later_orphans_no_run(monkeypatch):
    old = keys.run_key({"rank": 4}, {})
    monkeypatch.setitem(keys.ADDED_SETTINGS, "warmth", 0.5)
    assert keys.run_key({"rank": 4, "warmth": 0.5}, {}) == old
    assert keys.run_key({"rank": 4, "warmth": 0.6}, {}) != old


def test_every_new_setting_is_declared():
    first_release = """task fraction inputs word_size char_size char_hidden_size feature_size
    encoder layers hidden_size potential label_size rank emission init_scale edge_embedding
    edge_encoder potential_options recipe criterion scheme constraints optimizer learning_rate
    momentum schedule patience rate_decay epochs batch_size dropout word_dropout l2 clip seed"""
    declared = {*first_release.split(), *keys.PLACES, *keys.ADDED_SETTINGS}
    assert set(RunConfig.model_fields) == declared, "see ADDED_SETTINGS in tagging/config.py"


CELL = """
import torch
from workbench import Potential, register_potential

SCALE = 2.0

def squash(scores):
    return scores.tanh()

@register_potential("mine")
class Mine(Potential):
    def __init__(self, input_size, num_labels, bias=True):
        super().__init__()
        self.linear = torch.nn.Linear(input_size, num_labels, bias)

    def forward(self, states, lengths):
        return SCALE * squash(self.linear(states)) + 1, None
"""


def test_the_key_follows_the_code_of_a_potential_that_has_no_file(config):
    def key(source):
        exec(source, {"__name__": "__main__"})
        return key_of(config.replace(potential="mine"))

    assert key(CELL) == key("# a comment\n\n" + CELL)
    edits = [("+ 1", "+ 2"), ("2.0", "3.0"), ("tanh", "relu"), ("True", "False"), ("", "")]
    assert len({key(CELL.replace(*edit)) for edit in edits}) == len(edits)


def test_weights_are_kept_on_request(config):
    study = Study(config)
    key = study.run()["key"].item()
    with pytest.raises(InputError, match="keep_weights"):
        study.tagger(key)
    study.run(keep_weights=True)
    words = list(load_corpus("mine").test[0].words)
    assert list(study.tagger(key).tag(words).labels) == study.predictions(key)[0]


def test_a_run_that_diverges_is_reported_and_the_rest_go_on(config, caplog):
    study = Study(config.replace(optimizer="sgd", clip=1e38), learning_rate=[1e38, 0.1])
    runs = study.run()
    assert "diverged" in runs["error"][0]
    assert "diverged" in caplog.text
    assert list(runs["test"].isna()) == [True, False]
    assert list(study.plan()["status"]) == ["to do", "done"]


def test_a_full_disk_loses_nothing_and_leaves_nothing_half_written(config):
    Study(config).run()
    study, limits = Study(config, seed=[1, 2]), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        runs = study.run(progress=False)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(runs["error"].notna()) == [False, True]
    assert str(Path("runs", runs["key"][1], "checkpoint")) in runs["error"][1]
    assert [path.name for path in Path("runs", runs["key"][1]).iterdir()] in ([], ["lock"])
    assert study.run()["test"][1] == train(config.replace(seed=2)).metrics["test"]


def test_a_damaged_record_is_trained_again_and_a_newer_one_refused(config, trained):
    record = Path("runs", Study(config).run()["key"].item(), "record.json")
    record.write_text(record.read_text()[:100])
    Study(config).run()
    assert len(trained) == 2
    record.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer"):
        Study(config).run()


@pytest.mark.parametrize("absent", ["curve", "key", "test", "seed", "backend"])
def test_an_incomplete_record_is_named_and_trained_again(config, trained, caplog, absent):
    record = Path("runs", Study(config).run()["key"].item(), "record.json")
    content = json.loads(record.read_text())
    del (content if absent in content else content["run"])[absent]
    record.write_text(json.dumps(content))
    assert Study(config).run()["test"].notna().all()
    assert (len(trained), str(record) in caplog.text) == (2, True)


def test_a_kept_tagger_that_is_incomplete_is_trained_again(config, caplog):
    study = Study(config)
    key = study.run(keep_weights=True)["key"].item()
    Path("runs", key, "tagger/tagger.json").write_text('{"format_version": 1}')
    study.run(keep_weights=True)
    assert "tagger.json" in caplog.text
    assert study.tagger(key).config.potential == "vanilla"


def test_the_back_end_is_used_and_is_no_part_of_the_key(config):
    assert Study(config, backend="torch").run()["backend"].item() == "torch"
    assert key_of(config.replace(backend="torch")) == key_of(config)


def test_missing_data_is_named_and_left_out(config, caplog, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    fetched = [config.replace(corpus="wnut17"), config.replace(vectors="glove.6B.50d")]
    assert set(Study(fetched).plan()["status"]) == {"to download"}
    study = Study(config, corpus=["conll2003-en", "mine"])
    assert list(study.plan()["status"]) == ["missing", "to do"]
    assert list(study.run()["corpus"]) == ["mine"]
    assert "conll2003-en" in caplog.text
    with pytest.raises(InputError, match="conll2003-en"):
        Study(config, corpus="conll2003-en").run()


def test_a_study_goes_on_from_exported_files_elsewhere(config, trained, monkeypatch):
    axes = {"potential": ["vanilla", "d-trilinear"]}
    first = Study(config, **axes)
    before = first.run()
    write_exports(Path("there/export"), before, first.curves())
    shutil.copytree("mine", "there/mine")
    monkeypatch.chdir("there")
    second = Study(config, resume="export", seed=[1, 2], **axes)
    after = second.run()
    assert trained[2:] == [("vanilla", 2), ("d-trilinear", 2)]
    shown = ["key", "test", "seconds", "rank", "synthetic"]
    pd.testing.assert_frame_equal(after[shown][:2], before[shown])
    pd.testing.assert_frame_equal(second.curves()[:4], first.curves())
    Study(config, resume="export", store="narrower").run()
    assert set(Store("narrower").runs()["key"]) == set(before["key"])  # none is lost
    with pytest.raises(InputError, match=r"runs\.csv"):
        Study(config, resume="mine")


def test_three_thousand_finished_runs_are_read_without_training(config, trained, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    Study(config, seed=0).run()
    [(run, curve)], study = Store().records(), Study(config, seed=range(1, 3001))
    for seed, key in enumerate(study.plan()["key"], start=1):
        Store().save(Record(run | {"key": key, "seed": seed}, curve))
    assert list(study.run()["seed"]) == list(range(1, 3001))
    assert len(trained) == 1


@pytest.mark.parametrize(
    ("jobs", "gpus", "device", "expected"),
    [
        (2, 0, "auto", [(3, "auto")] * 2),
        (4, 0, "auto", [(1, "auto")] * 4),
        (99, 0, "auto", [(1, "auto")] * 6),
        (None, 2, "auto", [(3, "cuda:0"), (3, "cuda:1")]),
        (3, 2, "cuda", [(2, "cuda:0"), (2, "cuda:1"), (2, "cuda:0")]),
        (None, 2, "cuda:1", [(6, "cuda:1")]),
        (2, 2, "cuda:1", [(3, "cuda:1")] * 2),
        (None, 2, "cpu", [(1, "cpu")] * 6),
    ],
)
def test_jobs_share_out_six_cores_and_the_gpus(jobs, gpus, device, expected, monkeypatch):
    monkeypatch.setattr(workers.joblib, "cpu_count", lambda: 6)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 6)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    job = Job({}, RunConfig(device=device), object, Store())
    slots = workers.slots(jobs, {device})
    assert [(slot.threads, slot.place(job).config.device) for slot in slots] == expected


def test_a_worker_ends_with_its_study_though_its_parent_id_stays_as_on_windows():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as study:
        program = "from workbench.runs.workers import _follow; import time\n"
        program += f"_follow({study.pid}); print(flush=True); time.sleep(300)"
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as worker:
            worker.stdout.readline()
            assert worker.poll() is None
            study.kill()
            assert worker.wait(60) == 1


@pytest.mark.parametrize("axes", [{"potental": ["vanilla"]}, {"seed": []}, {"rank": [0]}])
def test_a_bad_grid_is_refused_at_once(config, axes):
    with pytest.raises(InputError, match=next(iter(axes))):
        Study(config, **axes)
