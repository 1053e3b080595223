import logging

import numpy as np
import pytest

from workbench.data.corpora.downloads import MissingData
from workbench.data.vectors import (
    load_vectors,
    paper_vectors,
    vectors_availability,
    vectors_fingerprint,
)
from workbench.errors import InputError

GLOVE = 'the 1 2\n" 3 4\n# 5 6\nparis 7 8\nParis 9 1e1\ndog 0 0\nthe -1 -1\n'


def table(found):
    return dict(zip(found.words, found.matrix.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("glove.txt", GLOVE),
        ("glove.txt.gz", GLOVE),
        ("fast.vec", "7 2\n" + GLOVE.replace("\n", " \n")),
        ("windows.txt", "\ufeff" + GLOVE.replace("\n", "\r\n") + "\r\n"),
        ("tabs.tsv", GLOVE.replace(" ", "\t")),
    ],
)
def test_exact_and_lower_case_forms_are_kept(name, text, write, caplog):
    caplog.set_level(logging.INFO, "workbench")
    found = load_vectors(write(name, text), ["The", "Paris", "#", "unicorn"])
    assert table(found) == {"the": [1, 2], "#": [5, 6], "paris": [7, 8], "Paris": [9, 10]}
    assert found.matrix.dtype == np.float32
    assert "3 of 4 distinct words (75.0%)" in caplog.text


def test_common_words_are_the_files_first(write):
    path = write("a.vec", "7 2\n" + GLOVE)
    assert load_vectors(path, ["dog"], common=2).words == ["the", '"', "dog"]
    assert load_vectors(path, ["unicorn"]).matrix.shape == (0, 2)


def test_words_may_hold_spaces(write):
    path = write("a.txt", "a 1 2\n. . . 3 4\n. 5 6\nĐà Lạt 7 8\nb\u00a0c 9 9\n")
    expected = {".": [5, 6], "Đà Lạt": [7, 8], "b\u00a0c": [9, 9]}
    assert table(load_vectors(path, expected)) == expected


@pytest.mark.parametrize("first", ["New York", ". . .", "Windows 95", "Web 2.0", "2020", "1 2 3"])
@pytest.mark.parametrize("others", [1, 60])
@pytest.mark.parametrize("space", [" ", "\t"])
def test_the_first_word_may_hold_spaces_and_end_in_a_number(first, others, space, write):
    path = write("a.txt", f"{first}{space}0.5 -2\n" + f"Web{space}3 4e-0\n" * others)
    assert table(load_vectors(path, [first, "Web"])) == {first: [0.5, -2], "Web": [3, 4]}
    assert table(load_vectors(path, ["Web"])) == {"Web": [3, 4]}


@pytest.mark.parametrize("line", ["b 1", "b 0.1 0.2 0.3", "b 1 x", "b 1 nan", "b 1,5 2,5"])
def test_a_bad_line_is_named_if_its_word_is_needed(line, write):
    path = write("a.txt", f"a 1 2\n{line}\n")
    assert load_vectors(path, ["a"]).words == ["a"]
    with pytest.raises(InputError, match=r"a\.txt, line 2: .* 2 finite numbers"):
        load_vectors(path, ["b"])


@pytest.mark.parametrize("content", [b"", b"Ann B-PER\n", b"a,1,2\n", b"1 2\nb \0\0\x80?\0\0\0@"])
def test_other_files_are_refused(content, write):
    with pytest.raises(InputError, match=r"a\.bin"):
        load_vectors(write("a.bin", content), ["a"])


def test_a_cut_short_file_is_reported(write, caplog):
    load_vectors(write("a.vec", "9 2\n" + GLOVE), ["the"])
    assert "announces 9 words but holds 7" in caplog.text


@pytest.mark.parametrize(
    ("values", "words"),
    [("embeddings.txt", "words.lst"), ("embeddings/embeddings.txt", "hash/words.lst")],
)
def test_sennas_two_files(values, words, write, tmp_path):
    with pytest.raises(MissingData, match=r"words\.lst"):
        load_vectors("senna", ["cat"])
    path = write(f"cache/vectors/senna/{values}", "1 2\n3 4\n")
    write(f"cache/vectors/senna/{words}", "dog\ncat\n")
    for name in ("senna", path, tmp_path / "cache/vectors/senna"):
        assert table(load_vectors(name, ["Cat"])) == {"cat": [3, 4]}
    before = vectors_fingerprint("senna")
    write(f"cache/vectors/senna/{words}", "cat\n")
    assert vectors_fingerprint("senna") != before
    with pytest.raises(InputError, match="one word for each line"):
        load_vectors("senna", ["cat"])


def test_a_name_finds_a_cut_of_its_file(write):
    assert vectors_availability("glove.6B.50d") == "download"
    assert vectors_availability("glove.6B.51d") == "missing"
    write("cache/vectors/glove.6B.50d.cut.txt.gz", GLOVE)
    assert vectors_availability("glove.6B.50d") == "present"
    assert vectors_fingerprint("glove.6B.50d") == vectors_fingerprint(write("copy.txt", GLOVE))


def test_a_caller_cannot_spoil_the_next_load(write):
    path = write("a.txt", GLOVE)
    load_vectors(path, ["the"]).matrix[:] = 0
    assert table(load_vectors(path, ["the"])) == {"the": [1, 2]}


def test_the_papers_vectors():
    assert (paper_vectors("en"), paper_vectors("vi")) == ("glove.6B.100d", "cc.vi.300")
    with pytest.raises(InputError, match="no known language"):
        paper_vectors(None)
