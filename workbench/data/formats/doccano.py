"""doccano's JSON Lines. It keeps the fields that it does not know, and exports them again."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from workbench.data.formats import jsonl
from workbench.data.reading.base import Format
from workbench.data.reading.documents import documents
from workbench.data.reading.offsets import ASTRAL
from workbench.data.sentence import Sentence


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    for text, spans, name, tokens in documents(sentences):
        # doccano counts as a browser does, in UTF-16 units.
        wide = [found.start() for found in ASTRAL.finditer(text)]
        label = [[a + bisect_left(wide, a), b + bisect_left(wide, b), kind] for a, b, kind in spans]
        record = {"id": name, "text": text, "label": label, "token_offsets": tokens}
        unit = "utf-16" if wide else "characters" if "\r\n" in text else None
        yield jsonl.json_text(record | {"offset_unit": unit}) + "\n"


FORMAT = Format(jsonl.read, numbers_need_names=True, write=write)
