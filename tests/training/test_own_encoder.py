import pytest
import torch

from tests.study.helpers import WINDOW
from workbench import Encoder, InputError, RunConfig, Tagger, check_encoder, register_encoder, train
from workbench.encoders.registry import ENCODERS
from workbench.settings.config import recorded
from workbench.training.optimising import Optimiser


@pytest.fixture
def window():
    exec(WINDOW, {})
    yield ENCODERS["window"]
    ENCODERS.pop("window", None)


@pytest.mark.parametrize("name", ENCODERS.built_in)
def test_built_in_encoders_keep_the_contract(name):
    assert check_encoder(name) is None


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (" * inside[..., None]", "", "depend on its padding"),
        (".tanh()", ".softmax(0)", "other sentences"),
        (".tanh()", ", lengths", "one tensor of shape"),
        ("self.output_size = hidden_size", "pass", "set output_size"),
        ("self.output_size = hidden_size", "self.output_size = 7", "but are .4, 7, 40"),
        ("embeddings * inside[..., None]", "embeddings.mul_(inside[..., None])", "in place"),
        (".tanh()", ".detach()", "no gradient"),
    ],
)
def test_the_checker_names_the_fault(window, old, new, fault):
    check_encoder(window, width=5)
    exec(WINDOW.replace(old, new), {})
    with pytest.raises(InputError, match=fault):
        check_encoder("window")


def test_it_trains_with_its_options_and_loads_once_registered(small, window, tmp_path):
    config = small.replace(encoder="window", encoder_options={"width": 5})
    tagger = train(config, progress=False).tagger
    assert tagger._model.encoder.filters.weight.shape[::2] == (small.hidden_size, 5)
    assert recorded(config)["layers"] is None
    tagger.save(tmp_path)
    assert Tagger.load(tmp_path).tag("New words") == tagger.tag("New words")
    del ENCODERS["window"]
    with pytest.raises(InputError, match="encoder 'window', which is not registered"):
        Tagger.load(tmp_path)


def test_what_it_cannot_take_is_refused(window):
    with pytest.raises(InputError, match=r"no option 'depth'\. It takes: hidden_size, width"):
        RunConfig(encoder="window", encoder_options={"depth": 2})
    with pytest.raises(InputError, match="layers=2 would do nothing"):
        RunConfig(encoder="window", layers=2)
    with pytest.raises(InputError, match="built-in encoder"):
        register_encoder("bilstm")
    with pytest.raises(InputError, match=r"subclass of workbench\.Encoder"):
        register_encoder("gru")(torch.nn.GRU)


def test_it_may_choose_its_starting_scale(small, window, monkeypatch):
    monkeypatch.setattr(window, "starting_scale", lambda settings: 1 / settings["hidden_size"])
    assert train(small.replace(encoder="window"), progress=False).tagger.config.init_scale == 0.05


@pytest.mark.parametrize("optimizer", ["adam", "sgd"])
def test_a_group_of_weights_learns_at_its_multiple_of_the_rate(optimizer):
    class Grouped(Encoder):
        def parameter_groups(self):
            return {10: [self.fast]}

    model = Grouped()
    model.slow, model.fast = (torch.nn.Parameter(torch.zeros(1)) for _ in range(2))
    (-model.slow - model.fast).backward()
    Optimiser(model, RunConfig(optimizer=optimizer)).step(0.1)
    assert [model.slow.item(), model.fast.item()] == pytest.approx([0.1, 1])
