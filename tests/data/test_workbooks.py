"""A workbook gives what its user sees in it."""

from datetime import date, datetime, time

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from tests.data.test_readers import CLEAN, EXPECTED, SHEET
from workbench import InputError, load_corpus, read_sentences
from workbench.data.readers import inputs_of, read_split
from workbench.data.reading.lines import place
from workbench.data.reading.options import Reading
from workbench.data.summary import summarise

HEADER, *ROWS = (line.split(",") for line in SHEET.splitlines())
TOKENS = [line.split() for line in CLEAN.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def saved(sheets, change=lambda book: None):
        book = Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return saved


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": [HEADER, *ROWS[:3]], "b": ROWS[3:]},
        {"a": [["Title"], HEADER, ROWS[0]], "b": ROWS[1:4], "c": ROWS[4:]},
        {"a": TOKENS[:3], "b": TOKENS[4:]},
        {"about": [["By us"]], "a": [HEADER, *ROWS], "key": [["B-PER", "a person"], ["O", "no"]]},
    ],
)
def test_a_sheet_with_no_header_goes_on_if_it_fits(sheets, saved):
    assert read_sentences(saved(sheets)) == EXPECTED


def test_a_sentence_and_a_fault_are_placed_by_sheet(saved):
    split = read_split(saved({"a": [HEADER, *ROWS[:3]], "b": ROWS[3:]}), Reading())
    assert list(map(place, split.lines)) == ["row 2 of sheet 'a'", "row 1 of sheet 'b'"]
    with pytest.raises(InputError, match="row 1 of sheet 'b': the columns are not those of 'a'"):
        read_sentences(saved({"a": [HEADER, *ROWS], "b": TOKENS}))


def test_a_hidden_sheet_is_read_only_by_name(saved):
    sheets = {"new": [HEADER, *ROWS], "test": [HEADER, *ROWS[:3]]}
    path = saved(sheets, lambda book: setattr(book["test"], "sheet_state", "hidden"))
    assert read_sentences(path) == EXPECTED
    assert read_sentences(path / "test") == EXPECTED[:1]


def test_sheets_named_for_splits_are_the_splits(saved):
    first, second = [HEADER, *ROWS[:3]], [HEADER, *ROWS[3:]]
    path = saved({"Test set": second, "Train": first, "more": ROWS[3:], "valid": first})
    corpus = load_corpus(path)
    assert [*corpus.train, *corpus.dev, *corpus.test] == EXPECTED * 2
    assert (len(corpus.train), len(summarise([path], Reading())["others"])) == (2, 2)
    with pytest.raises(InputError, match=r"several splits.*a\.xlsx.Test set"):
        read_sentences(path)
    with pytest.raises(InputError, match="no sheet 'tset'"):
        read_sentences(path / "tset")
    assert read_sentences(path / "Test set") == EXPECTED[1:]
    assert path in inputs_of([path / "test"], Reading())


SHOWN = [
    (0.5, "0%", "50%"),
    (0.125, "0.00%", "12.50%"),
    (2134, "00000", "02134"),
    (2.5, "0", "3"),
    (1234.5, "#,##0.00", "1,234.50"),
    (-5, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($5)"),
    (-5, "[$€-407]0.0#", "-€5.0"),
    (12000, "0.00E+00", "1.20E+04"),
    (0.1 + 0.2, "General", "0.3"),
    (True, "General", "TRUE"),
    (date(2020, 1, 2), "d-mmm", "2-Jan"),
    (date(2020, 1, 2), "mm-dd-yy", "1/2/2020"),
    (datetime(2020, 1, 2, 3, 4), "yyyy\\-mm\\-dd\\ hh:mm", "2020-01-02 03:04"),
    (time(15, 5), "h:mm AM/PM", "3:05 PM"),
]


def formatted(saved, cells, column="B"):
    def change(book):
        for row, (value, format, *_) in enumerate(cells, 2):
            book["a"][f"{column}{row}"] = value
            book["a"][f"{column}{row}"].number_format = format

    return saved({"a": [[*HEADER, "note"], *[ROWS[0]] * len(cells)]}, change)


def test_a_word_is_what_its_cell_shows(saved):
    assert read_sentences(formatted(saved, SHOWN))[0].words == tuple(row[2] for row in SHOWN)


def test_a_format_that_is_not_known_matters_only_for_a_word(saved):
    with pytest.raises(InputError, match=r"row 2 .* 0\.5 is shown.* as Text"):
        read_sentences(formatted(saved, [(0.5, "# ?/?")]))
    assert read_sentences(formatted(saved, [(0.5, "# ?/?")], "D"))[0].words == ("Zoë",)


def test_a_styled_empty_cell_is_no_column(saved):
    path = saved({"a": [HEADER, *ROWS]}, lambda book: setattr(book["a"]["XFD1"], "font", Font(b=1)))
    split = read_split(path, Reading(converting=True))
    assert (list(split.sentences), split.notes) == (EXPECTED, {})
