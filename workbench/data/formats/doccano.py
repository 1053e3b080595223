"""doccano's JSON Lines. It keeps the fields that it does not know, and exports them again."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from workbench.data.formats import jsonl
from workbench.data.reading.base import Format
from workbench.data.reading.documents import documents
from workbench.data.reading.lines import peek
from workbench.data.reading.offsets import ASTRAL
from workbench.data.sentence import Sentence


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    head, sentences = peek(sentences)
    blanks: dict[str, str | None] = {}
    if any(sentence.fields is not None for sentence in head):  # else they may stay a stream
        blanks = _blanks(sentences := list(sentences))
    for text, spans, tokens, name, fields in documents(sentences, numbered=True):
        # doccano counts as a browser does, in UTF-16 units.
        wide = [found.start() for found in ASTRAL.finditer(text)]
        label = [[a + bisect_left(wide, a), b + bisect_left(wide, b), kind] for a, b, kind in spans]
        record = {"id": name, "text": text, "label": label}
        record |= blanks | {key: v for key, v in (fields or {}).items() if v is not None}
        yield jsonl.json_text(record | {"token_offsets": tokens, "offset_unit": "utf-16"}) + "\n"


def _blanks(sentences: Iterable[Sentence]) -> dict[str, str | None]:
    """What stands for each field in a record that lacks it.

    doccano imports through pandas, which turns a missing key, or null among numbers, into NaN.
    Its database then refuses the file.
    """
    blanks: dict[str, str | None] = {}
    for sentence in sentences:
        for name, value in (sentence.fields or {}).items():
            blanks[name] = "" if type(value) in (int, float) else blanks.get(name)
    return blanks


FORMAT = Format(
    jsonl.read,
    numbers_need_names=True,
    write=write,
    holds=("id", "fields"),
    reserved=("text", "data", "filename", "upload_name", "example_uuid", "cls"),
)
