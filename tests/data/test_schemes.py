from itertools import pairwise, product

import pytest
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import BILOU, IOB2, IOBES, IOE2, Tokens

from workbench.data.schemes import (
    SCHEMES,
    convert,
    detect_scheme,
    from_spans,
    legal_moves,
    to_spans,
    well_formed,
)
from workbench.errors import InputError

SPANS = [(0, 1, "PER"), (1, 4, "PER"), (5, 7, "art-work"), (7, 8, "LOC")]
TAGGED = {
    "iob1": "I-PER B-PER I-PER I-PER O I-art-work I-art-work I-LOC",
    "iob2": "B-PER B-PER I-PER I-PER O B-art-work I-art-work B-LOC",
    "ioe1": "E-PER I-PER I-PER I-PER O I-art-work I-art-work I-LOC",
    "ioe2": "E-PER I-PER I-PER E-PER O I-art-work E-art-work E-LOC",
    "bioes": "S-PER B-PER I-PER E-PER O B-art-work E-art-work S-LOC",
    "bilou": "U-PER B-PER I-PER L-PER O B-art-work L-art-work U-LOC",
    "bmes": "S-PER B-PER M-PER E-PER O B-art-work E-art-work S-LOC",
}


def tag_set(letters):
    return ["O"] + [f"{letter}-{kind}" for letter in sorted(set(letters)) for kind in "XY"]


def every_sequence(letters, longest=4):
    for length in range(1, longest + 1):
        yield from map(list, product(tag_set(letters), repeat=length))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_scheme_is_written_read_and_recognised(scheme):
    labels = TAGGED[scheme].split()
    assert from_spans(SPANS, 8, scheme) == labels
    assert to_spans(labels) == to_spans(well_formed(labels, scheme)) == SPANS
    assert detect_scheme([labels]) == scheme
    for other in SCHEMES:
        assert convert(labels, other) == TAGGED[other].split()


def test_lenient_spans_are_seqevals_on_every_short_sequence():
    for labels in every_sequence("BIES"):
        assert to_spans(labels) == [(a, b + 1, kind) for kind, a, b in get_entities(labels)]


@pytest.mark.parametrize(
    ("scheme", "oracle"), [("iob2", IOB2), ("ioe2", IOE2), ("bioes", IOBES), ("bilou", BILOU)]
)
def test_strict_spans_are_seqevals_on_every_short_sequence(scheme, oracle):
    for labels in every_sequence(SCHEMES[scheme]):
        expected = [(e.start, e.end, e.tag) for e in Tokens(labels, oracle).entities]
        assert to_spans(well_formed(labels, scheme)) == expected


@pytest.mark.parametrize("scheme", SCHEMES)
def test_legal_paths_are_exactly_those_that_need_no_repair(scheme):
    letters = SCHEMES[scheme] + ("E" if "ioe" in scheme[:3] else "B")
    names = tag_set(letters)
    first, transitions, last = legal_moves(names, scheme)
    for labels in every_sequence(letters):
        path = [names.index(label) for label in labels]
        moves = all(transitions[a][b] for a, b in pairwise(path))
        assert (first[path[0]] and moves and last[path[-1]]) == (convert(labels, scheme) == labels)


@pytest.mark.parametrize("scheme", ["iob2", "ioe2", "bioes", "bilou", "bmes"])
def test_legal_moves_infers_the_scheme(scheme):
    names = tag_set(SCHEMES[scheme])
    assert legal_moves(names) == legal_moves(names, scheme)


@pytest.mark.parametrize(
    ("names", "scheme"),
    [
        ("O B-X I-X <pad>", "iob2"),
        ("O B-X I-X X START STOP PAD", "iob2"),
        ("O B I [PAD] [CLS] [SEP]", "iob2"),
        ("B M E S PAD", "bmes"),
    ],
)
def test_special_names_do_not_hide_the_scheme(names, scheme):
    assert legal_moves(names.split()) == legal_moves(names.split(), scheme)


def test_every_move_is_legal_between_pos_tags():
    first, transitions, last = legal_moves(["B", "E", "S", "RD", "V", "A"])
    assert all(first) and all(last) and all(map(all, transitions))


@pytest.mark.parametrize(
    ("labels", "scheme"),
    [
        ("B E S B M E", "bmes"),
        ("B E S", "bmes"),
        ("B I O B", "iob2"),
        ("O O", "iob2"),
        ("b-per i-per o", "iob2"),
        ("B_PER I_PER O", "iob2"),
        ("B-X I-X O B-X O S-X O B-X", "iob2"),
        ("B-NP I-NP N-NP B-VP O B-NP", "iob2"),
        ("S-- B-- M-- O--", None),
        ("RD S E S B V", None),
        ("S M L", None),
        ("PER PER O O O O", None),
    ],
)
def test_recognition(labels, scheme):
    assert detect_scheme([labels.split()]) == scheme


def test_a_stray_tag_counts_as_outside():
    assert to_spans(["B-NP", "N-NP", "I-NP"]) == [(0, 1, "NP"), (2, 3, "NP")]


def test_an_unknown_scheme_lists_the_known_ones():
    with pytest.raises(InputError, match="iob1, iob2"):
        convert(["O"], "bio")
