"""What the tests of exports share."""

import pytest
import torch

needs_export = pytest.mark.skipif(torch.__version__ < "2.9", reason="export needs torch 2.9")

# Never edit these: users have copied them from the manual of the first release.
RELEASED_LINES = """\
import json
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from onnxruntime import InferenceSession
from tokenizers import Tokenizer

about = json.loads(Path("shipped/labels.json").read_text())
session = InferenceSession("shipped/model.onnx")
tokenizer = Tokenizer.from_file("shipped/tokenizer.json")
tokenizer.encode_special_tokens = True  # a word "[SEP]" is text


def tag(words, before=(), after=()):  # about["context"] words on each side
    split = [
        tokenizer.encode([normalize("NFC", word)], None, True, False).ids
        or [about["unknown_piece"]]
        for word in (*before, *words, *after)
    ]
    bounds = [0, *accumulate(map(len, split))][len(before) :][: len(words) + 1]
    [[best]] = session.run(None, {"pieces": [sum(split, [])], "bounds": [bounds]})
    return [about["labels"][index] for index in best]
"""


def assert_alike(found, expected):
    """Two lists of results, whose confidences may differ by rounding."""
    for one, other in zip(found, expected, strict=True):
        assert (one.words, one.labels, one.offsets) == (other.words, other.labels, other.offsets)
        assert one.confidences == pytest.approx(other.confidences, abs=2e-4)
        for span, same in zip(one.spans, other.spans, strict=True):
            assert span == same._replace(confidence=pytest.approx(same.confidence, abs=2e-4))
