"""spaCy's DocBin. Its tokens are kept, and its sentences too if it has them."""

from pathlib import Path
from typing import Any

from workbench.data.reading.base import Format, Found, Note, RawSentence, left_out, opening
from workbench.data.reading.lines import LineError, RecordNumber
from workbench.data.reading.offsets import Mark, Marked, read_marked
from workbench.data.reading.options import Reading
from workbench.data.schemes import UNKNOWN_LABEL
from workbench.data.sentence import POS_TASKS
from workbench.data.text import doc_sentences


def read_path(path: Path, reading: Reading) -> Found:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    with opening(path, (ValueError, KeyError, TypeError)):
        docs = DocBin().from_bytes(path.read_bytes()).get_docs(Vocab())
    for number, doc in enumerate(docs, 1):
        yield from _read_doc(RecordNumber(number), doc, reading)


def _read_doc(number: int, doc: Any, reading: Reading) -> Found:
    words = [[token[1:] for token in own] for own in doc_sentences(doc)]
    if not words:
        return
    group = reading.label_column
    if group is None and len(doc.spans) == 1 and not doc.has_annotation("ENT_IOB"):
        [group] = doc.spans
    if group is not None and group not in doc.spans:
        known = ", ".join(doc.spans) or "none"
        raise LineError(number, f"--label-column names a span group, and this Doc has: {known}.")
    if group is None and not doc.ents and any(doc.spans.values()):
        yield Note(number, f"span groups left out (give --label-column {' or '.join(doc.spans)})")
    pos = reading.task in POS_TASKS
    others = {
        "POS": "POS tags" * (not pos),
        "LEMMA": "lemmas",
        "MORPH": "features",
        "DEP": "parses",
    }
    unread = [name for key, name in others.items() if name and doc.has_annotation(key)]
    unread += ["entities"] * (bool(doc.ents) and (pos or group is not None))
    unread += ["categories"] * bool(doc.cats) + [f"spans of {g}" for g in doc.spans if g != group]
    yield from (note for name in unread for note in left_out(number, reading, name))
    spans = doc.ents if group is None else doc.spans[group]
    spans = spans if reading.labelled else ()
    marks = [Mark(number, s.start_char, s.end_char, s.label_) for s in spans if s.text.strip()]
    at = {token.idx: token for token in doc}
    marked = Marked(number, doc.text, marks, None, "characters", words)
    for item in read_marked([marked], reading):
        if isinstance(item, RawSentence) and item.passage and item.labels:
            tokens = [at[start] for start, _ in item.passage.offsets]
            labels = list(item.labels)
            if pos:
                labels = [(t.pos_ if reading.task == "upos" else t.tag_) or "_" for t in tokens]
            elif group is None:  # spaCy tells a word outside all entities from one never labelled
                pairs = zip(tokens, labels, strict=True)
                labels = [label if token.ent_iob else UNKNOWN_LABEL for token, label in pairs]
            item = item._replace(labels=labels)
        yield item


FORMAT = Format(suffixes=(".spacy",), read_path=read_path)
