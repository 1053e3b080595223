"""onnxruntime decodes as we do, at other shapes than the example's."""

import pytest
import torch
from torch import nn
from torch.torch_version import TorchVersion

from workbench import CRF, CRFHead, Factored, InputError, LinearChain, export_onnx, word_mask
from workbench.potentials.registry import POTENTIALS

onnxruntime = pytest.importorskip("onnxruntime")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::FutureWarning", "error:forward fixes"),
]

LABELS = ["O", "B-X", "I-X", "E-X", "S-X"]
SHAPES = [(1, 1), (3, 1), (1, 2), (5, 9), (2, 70)]


def exported(module, args, folder):
    """The file as a function from inputs by name to outputs by name."""
    export_onnx(module, args, folder / "new/model.onnx")
    assert [path.name for path in (folder / "new").iterdir()] == ["model.onnx"]
    session = onnxruntime.InferenceSession(folder / "new/model.onnx")
    names = [output.name for output in session.get_outputs()]

    def run(**inputs):
        found = session.run(None, {name: value.numpy() for name, value in inputs.items()})
        return dict(zip(names, map(torch.from_numpy, found), strict=True))

    return run


def scrambled(module):
    torch.manual_seed(0)
    for weight in module.parameters():
        nn.init.normal_(weight)
    return module


def test_every_potential_of_a_head(tmp_path):
    """Bare, since each head around them would take seconds to trace."""

    class Potentials(nn.ModuleDict):
        def forward(self, states, lengths):
            return {name: LinearChain(*own(states, lengths), lengths) for name, own in self.items()}

    names = [name for name in POTENTIALS.built_in if not POTENTIALS[name].needs]
    parents = {parent for name in names for parent in POTENTIALS[name].__mro__[1:]}
    names = [name for name in names if POTENTIALS[name] not in parents]  # which their children run
    heads = {name: CRFHead(6, 5, potential=name, rank=4, label_size=3) for name in names}
    module = scrambled(Potentials({name: head.potential for name, head in heads.items()}))
    run = exported(module, (torch.randn(1, 1, 6), torch.tensor([1])), tmp_path)
    for batch, length in SHAPES:
        states, lengths = torch.randn(batch, length, 6), torch.randint(length, (batch,)) + 1
        expected = {name: chain.viterbi() for name, chain in module(states, lengths).items()}
        torch.testing.assert_close(run(states=states, lengths=lengths), expected)


def test_a_bert_with_a_constrained_head_and_holes(tiny_bert, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.bert = AutoModel.from_pretrained(tiny_bert, num_hidden_layers=1)
            self.head = scrambled(CRFHead(8, 5, labels=LABELS, rank=4, end_scores=True))

        def forward(self, input_ids, attention_mask, words):
            return self.head.decode(self.bert(input_ids, attention_mask).last_hidden_state, words)

    def inputs(*texts):
        batch = tokenizer(list(texts), padding=True, return_tensors="pt")
        return {k: batch[k] for k in ("input_ids", "attention_mask")} | {"words": word_mask(batch)}

    tokenizer, model = AutoTokenizer.from_pretrained(tiny_bert), Model().train()
    run = exported(model, tuple(inputs("a b c").values()), tmp_path)
    assert all(part.training for part in model.modules())
    for batch in (inputs("x"), inputs("Mara met us in Oslo , a b c d", "", "so it goes on")):
        assert torch.equal(run(**batch)["output"], model.eval()(**batch))


def test_a_crf_by_itself_decodes(tmp_path):
    crf = scrambled(CRF(5, labels=LABELS))
    run = exported(crf, (torch.randn(4, 2, 5), torch.ones(4, 2).byte()), tmp_path)
    for shape in SHAPES:
        emissions, mask = torch.randn(*shape, 5), (torch.rand(shape) < 0.7).byte()
        found = run(emissions=emissions, mask=mask)["output"]
        assert [row[row >= 0].tolist() for row in found] == crf.decode(emissions, mask)


def test_bare_chains_and_the_lists_of_decode(tmp_path):
    class Chains(nn.Module):
        def __init__(self):
            super().__init__()
            self.pairs, self.crf = nn.Parameter(torch.empty(5, 5, 3)), CRF(5, batch_first=True)

        def forward(self, unary, dense, tokens, lengths, option):
            assert option == "fixed"
            edges = (self.pairs[..., 0], dense, Factored(tokens, self.pairs))
            paths = [LinearChain(unary, pairwise, lengths).viterbi() for pairwise in edges]
            return *paths, LinearChain(unary, dense).viterbi(), self.crf.decode(unary)

    def inputs(batch, length):
        return {
            "unary": torch.randn(batch, length, 5),
            "dense": torch.randn(batch, length - 1, 5, 5),
            "tokens": torch.randn(batch, length - 1, 3),
            "lengths": (length - torch.arange(batch)).clamp(min=0),
        }

    chains = scrambled(Chains())
    run = exported(chains, (*inputs(2, 2).values(), "fixed"), tmp_path)
    for given in (inputs(*shape) for shape in SHAPES):
        expected = map(torch.as_tensor, chains(**given, option="fixed"))
        torch.testing.assert_close(run(**given), {f"output_{i}": v for i, v in enumerate(expected)})

    # A graph cannot raise, so a sentence with no path is all -1.
    given = inputs(3, 6)
    given["unary"][0, 2], given["unary"][1, 2] = float("-inf"), float("nan")
    for paths in run(**given).values():
        assert (paths[:2] == -1).all() and (paths[2, :4] >= 0).all()


def test_a_fixed_size_is_named_and_names_stay_apart(tmp_path):
    class Fixed(nn.Module):
        def forward(self, scores):
            return {"scores": scores + torch.arange(int(scores.shape[1]))}

    with pytest.warns(UserWarning, match="fixes a size of scores"):
        run = exported(Fixed(), (torch.zeros(1, 4),), tmp_path)
    assert run(scores=torch.ones(2, 4))["scores_out"].tolist() == [[1, 2, 3, 4]] * 2


def test_mistakes_are_named(tmp_path, monkeypatch):
    head, path = CRFHead(6, 5), tmp_path / "model.onnx"
    with pytest.raises(ValueError, match="states must have shape"):
        export_onnx(head, (torch.zeros(2, 3, 7),), path)
    with pytest.raises(TypeError, match="args must be a tuple"):
        export_onnx(head, torch.zeros(2, 3, 6), path)
    assert head.training and not path.exists()
    for name, value in [("find_spec", lambda _: None), ("torch.__version__", TorchVersion("2.8"))]:
        with monkeypatch.context() as patch, pytest.raises(InputError, match="onnx extra"):
            patch.setattr(f"workbench.potentials.export.{name}", value)
            export_onnx(head, (torch.zeros(2, 3, 6),), path)
