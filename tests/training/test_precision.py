import pytest
import torch

from workbench import LinearChain, Study, train
from workbench.settings import machine
from workbench.study.search.by_grid import searched_settings


@pytest.fixture(params=["as it is", "without bfloat16"])
def cpu(request, monkeypatch):
    if request.param == "without bfloat16":
        monkeypatch.setattr(machine, "_cpu_info", lambda field: "avx2")


@pytest.mark.parametrize(
    "changes",
    [
        {"potential": "vanilla", "char_encoder": "lstm"},
        {"potential": "d-quadrilinear", "constraints": "train"},
        {"potential": "concat-2word", "encoder": "transformer", "layers": 1},
        {"potential": "edge-2", "criterion": "margin"},
        {"encoder": "lan", "potential": "softmax"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_bfloat16_rounds_the_model_and_not_the_chain(small, changes, cpu, monkeypatch):
    config, sums, log_prob = small.replace(epochs=1, **changes), [], LinearChain.log_prob
    exact = train(config, progress=False).history[0]["loss"]

    def watched(chain, tags):
        sums.append(log_prob(chain, tags))
        return sums[-1]

    monkeypatch.setattr(LinearChain, "log_prob", watched)
    rounded = train(config.replace(precision="bfloat16"), progress=False)
    assert exact != rounded.history[0]["loss"] == pytest.approx(exact, rel=0.01)
    assert {one.dtype for one in sums} <= {torch.float32}
    assert rounded.tagger.chain(["a"]).unary.dtype == torch.float32
    assert torch.backends.mkldnn.enabled


@pytest.mark.parametrize(("flags", "chosen"), [("avx2", "float32"), ("x avx512_bf16", "bfloat16")])
def test_auto_follows_the_processor(flags, chosen, monkeypatch):
    monkeypatch.setattr(machine, "_cpu_info", lambda field: flags)
    assert machine.choose_precision("auto", torch.device("cpu")) == chosen


def test_auto_is_left_to_the_machine_that_trains(small, tmp_path, monkeypatch):
    study, keys = Study(small.replace(precision="auto"), store=tmp_path), set()
    for flags in ("avx512_bf16", "avx2"):
        monkeypatch.setattr(machine, "_cpu_info", lambda field, flags=flags: flags)
        keys.add(study.plan()["key"].item())
    run = study.run(progress=False).iloc[0]
    assert ({run["key"]}, run["computed_in"]) == (keys, "float32")


def test_cudnn_keeps_float32s_digits_only_while_we_compute():
    before = torch.backends.cudnn.allow_tf32
    with machine.true_float32(torch.device("cuda")):
        rnn = getattr(torch.backends.cudnn, "rnn", None)
        assert getattr(rnn, "fp32_precision", None) == "ieee" or not torch.backends.cudnn.allow_tf32
    assert torch.backends.cudnn.allow_tf32 == before


def test_it_is_an_axis_and_leaves_the_score_of_its_name_alone(small, tmp_path):
    study = Study(small, store=tmp_path, precision=["float32", "bfloat16"])
    runs = study.run(progress=False)
    assert list(runs["training_precision"]) == ["float32", "bfloat16"]
    assert runs["precision"].between(0, 100).all()
    assert searched_settings(runs) == list(study.table().text)[1:2] == ["training_precision"]
    found = study.compare({"precision": "bfloat16"}, {"precision": "float32"})
    assert found.difference == pytest.approx(runs["test"][1] - runs["test"][0])
