import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import InputError
from workbench.data.dictionary import dictionary_fingerprint, read_dictionary

NAMES = (
    "New York\tLOC\nNew York Times\tORG\nYork\tLOC\nYork\tPER\nSt. Mary's\n北京\tLOC\nCafé\tORG\n"
)


def found(path, text):
    words = text.split()
    return [(" ".join(words[a:b]), kind) for a, b, kind in read_dictionary(path).matches(words)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the new york times in NEW YORK", [("new york times", "ORG"), ("NEW YORK", "LOC")]),
        ("York", [("York", "LOC|PER")]),
        ("Yorkshire New-York York's", []),
        ("St. Mary 's , St . Mary\u2019s", [("St. Mary 's", ""), ("St . Mary\u2019s", "")]),
        ("在 北 京 北京 北京市", [("北 京", "LOC"), ("北京", "LOC")]),
        ("Cafe\u0301", [("Cafe\u0301", "ORG")]),
    ],
)
def test_the_longest_name_matches_whole_words_however_they_are_cut(write, text, expected):
    assert found(write("names.txt", NAMES), text) == expected


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sets(st.text("ab", min_size=1, max_size=4), min_size=1), st.text("abc", max_size=12))
def test_it_agrees_with_trying_every_name(tmp_path_factory, names, text):
    (path := tmp_path_factory.mktemp("names") / "n").write_text("\n".join(map(" ".join, names)))
    expected, start = [], 0
    while start < len(text):
        size = max((len(name) for name in names if text.startswith(name, start)), default=0)
        expected += [(start, start + size, "")] * bool(size)
        start += size or 1
    assert read_dictionary(path).matches(list(text)) == expected


def test_a_file_as_people_save_it_is_the_same_dictionary(write):
    lines = NAMES.replace("\t", " \t").replace("Café", '"Café"').splitlines()
    untidy = codecs.BOM_UTF8 + "\t\r\n\r\n".join([*reversed(lines), lines[0]]).encode()
    prints = (dictionary_fingerprint(write(n, c)) for n, c in {"a": NAMES, "b": untidy}.items())
    assert len(set(prints)) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n \n", "is empty"),
        ("a\nb\tPER\t12\n", "line 2: expected a name"),
        ("\tPER\n", "line 1: expected a name"),
        ("word " * 65, "up to 64"),
        ("".join(f"n{n}\tQ{n}\n" for n in range(1001)), "1,001 types"),
        ("Café".encode("latin-1"), r"as UTF-8\.$"),
        ("name,type\nOslo,LOC\nRome,LOC\nAna,PER\nBo,PER\nCy,ORG\nDee\n", "a tab"),
        ("Oslo   LOC\nRome  LOC\nAna  PER\n", "a tab"),
        ("Oslo,LOC\nRome,LOC\nAna,PER\nBo,PER\n", "a tab"),
        ("LOC\tOslo\nLOC\tRome\nPER\tAna\nPER\tBo\nPER\tCy\n", "first"),
    ],
    ids=range(10),
)
def test_another_kind_of_file_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(write("names.txt", content))
