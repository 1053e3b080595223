import json
import resource
import shutil
import socket
from pathlib import Path

import pandas as pd
import pytest

from workbench import InputError, Study, load_corpus, train
from workbench.runs.store import Record, Store
from workbench.study.notebook.run_files import write_exports
from workbench.tagging.scoring import score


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
    Study(config, timed=True).run(jobs=2)
    assert len(trained) == 4


def test_weights_are_kept_on_request(config):
    study = Study(config)
    key = study.run()["key"].item()
    with pytest.raises(InputError, match="keep_weights"):
        study.tagger(key)
    study.run(keep_weights=True)
    words = list(load_corpus("mine").test[0].words)
    assert list(study.tagger(key).tag(words).labels) == study.predictions(key)[0]


def test_a_run_that_diverges_is_reported_and_the_rest_go_on(config, caplog):
    study = Study(config.replace(optimizer="sgd", clip=1e38), learning_rate=[3e37, 0.1])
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
    assert {record.run["key"] for record in Store("narrower").records()} == set(
        before["key"]
    )  # none is lost
    with pytest.raises(InputError, match=r"runs\.csv"):
        Study(config, resume="mine")


@pytest.mark.slow
def test_three_thousand_finished_runs_are_read_without_training(config, trained, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    Study(config, seed=0).run()
    [(run, curve)], study = Store().records(), Study(config, seed=range(1, 3001))
    for seed, key in enumerate(study.plan()["key"], start=1):
        Store().save(Record(run | {"key": key, "seed": seed}, curve))
    assert list(study.run()["seed"]) == list(range(1, 3001))
    assert len(trained) == 1


@pytest.mark.parametrize("axes", [{"potental": ["vanilla"]}, {"seed": []}, {"rank": [0]}])
def test_a_bad_grid_is_refused_at_once(config, axes):
    with pytest.raises(InputError, match=next(iter(axes))):
        Study(config, **axes)
