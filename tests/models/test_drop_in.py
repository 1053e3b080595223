"""`CRF` beside the real pytorch-crf, and what it takes that pytorch-crf does not."""

import inspect

import pytest
import torch
from torch.testing import assert_close

from workbench import CRF

torchcrf = pytest.importorskip("torchcrf")
pytestmark = pytest.mark.filterwarnings("ignore:where received a uint8")

PADDED = torch.arange(6) < torch.tensor([6, 3, 1, 5])[:, None]
HOLES = torch.tensor([[0, 1, 0, 1, 1, 0], [1] * 6, [0] * 6, [0, 0, 0, 0, 0, 1]]).bool()
LABELS = ["O", "B-X", "I-X", "B-Y", "I-Y"]


def example(batch_first=True, **options):
    torch.manual_seed(0)
    theirs, ours = torchcrf.CRF(5, batch_first), CRF(5, batch_first, **options)
    for scores in theirs.parameters():
        torch.nn.init.normal_(scores)
    ours.load_state_dict(theirs.state_dict(), strict=True)
    shape = (4, 6) if batch_first else (6, 4)
    return ours, theirs, torch.randn(*shape, 5, requires_grad=True), torch.randint(5, shape)


def test_it_is_built_and_called_alike():
    built = []
    for kind in (CRF, torchcrf.CRF):
        torch.manual_seed(0)
        crf = kind(5)
        arguments = [
            (argument.name, argument.default, argument.kind)
            for method in (kind, crf.forward, crf.decode)
            for argument in inspect.signature(method).parameters.values()
            if argument.name not in ("labels", "backend")
        ]
        weights = [(name, scores.tolist()) for name, scores in crf.state_dict().items()]
        built.append((arguments, weights, repr(crf), crf.num_tags, torch.rand(1).item()))
    assert built[0] == built[1]


@pytest.mark.parametrize("batch_first", [False, True])
@pytest.mark.parametrize("mask", [None, PADDED, PADDED.byte()])
def test_likelihoods_gradients_and_paths_agree(batch_first, mask):
    ours, theirs, emissions, tags = example(batch_first)
    mask = mask if mask is None or batch_first else mask.T
    for reduction in ("none", "sum", "mean", "token_mean"):
        results = []
        for crf in (ours, theirs):
            value = crf(emissions, tags, mask, reduction)
            results += [(value, torch.autograd.grad(value.sum(), [emissions, *crf.parameters()]))]
        assert_close(*results)
    assert ours.decode(emissions, mask) == theirs.decode(emissions, mask)
    assert type(ours.decode(emissions, mask)[0][0]) is int


@pytest.mark.parametrize("kind", [CRF, torchcrf.CRF])
def test_the_same_mistakes_are_value_errors(kind):
    crf, (*_, emissions, tags) = kind(5), example()
    for mistake, message in [
        (lambda: kind(0), "tags"),
        (lambda: crf(emissions[0], tags), "emissions"),
        (lambda: crf(emissions, tags.T), r"tags.*6, 4"),
        (lambda: crf(emissions, tags, PADDED.T), r"mask.*6, 4"),
        (lambda: crf(emissions, tags, reduction="average"), "reduction.*average"),
        (lambda: crf.decode(emissions[..., :3]), r"emissions.*5.*3"),
        (lambda: crf.decode(emissions, PADDED[0]), "mask"),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()


def test_holes_and_minus_100_give_the_result_of_the_kept_tokens_alone():
    ours, theirs, emissions, tags = example()
    values, paths = torch.zeros(4), [[], [], [], []]
    for row in (0, 1, 3):
        alone = emissions[row, HOLES[row]][None]
        values[row], [paths[row]] = theirs(alone, tags[row, HOLES[row]][None]), theirs.decode(alone)
    emissions = emissions.masked_fill(~HOLES[..., None], float("nan"))
    ignored = tags.masked_fill(~HOLES, -100)
    for given in [(tags, HOLES), (ignored, None), (ignored, torch.ones(4, 6))]:
        assert_close(ours(emissions, *given, "none"), values)
        assert_close(ours(emissions, *given, "token_mean"), values.sum() / 10)
    assert ours.decode(emissions, HOLES) == paths


def test_labels_constrain_decoding_and_not_the_likelihood():
    ours, theirs, emissions, tags = example(labels=LABELS)
    assert_close(ours(emissions, tags, PADDED), theirs(emissions, tags, PADDED))
    free = theirs.decode(emissions, PADDED)
    with torch.no_grad():
        theirs.start_transitions[[2, 4]] = -1e4
        theirs.transitions[[0, 3, 4], 2] = theirs.transitions[[0, 1, 2], 4] = -1e4
    assert ours.decode(emissions, PADDED) == theirs.decode(emissions, PADDED) != free


def test_the_chain_is_batch_first():
    ours, theirs, emissions, tags = example(batch_first=False)
    expected = theirs(emissions, tags, PADDED.T, "none")
    assert_close(ours.chain(emissions, PADDED.T).log_prob(tags.T), expected)


def test_bfloat16_is_summed_in_float32():
    ours, theirs, emissions, tags = example()
    found = ours.bfloat16()(emissions.bfloat16(), tags)
    assert_close(found, theirs.bfloat16().float()(emissions.bfloat16().float(), tags))
