"""WebAnno TSV 3, as INCEpTION exports it: a token a line, and a column for each layer's feature."""

import re
from collections.abc import Iterable, Sequence

from workbench.data.reading import columns
from workbench.data.reading.base import Format, Found, Note, RawSentence, columns_left_out
from workbench.data.reading.lines import Line, LineError, shown
from workbench.data.reading.offsets import Mark, Marked, read_marked
from workbench.data.reading.options import Reading
from workbench.data.reading.records import UNTYPED
from workbench.data.reading.rows import Row, sentences, split_tabs
from workbench.data.sentence import POS_TASKS

_OPENING = "#FORMAT=WebAnno TSV 3"
_TOKEN = re.compile(r"\d+-\d+(\.\d+)?\t\d+-\d+\t[^\t]")  # `1-3.1` is a part of the token `1-3`
_VALUE = re.compile(r"((?:\\.|[^\\|\[])+)(?:\[(\d+)\])?")  # `[1]` joins the tokens of one span
_COLUMNS = {"upos": ("POS.coarseValue", "POS.PosValue"), "xpos": ("POS.PosValue",)}
_COLUMNS |= dict.fromkeys(("chunking", "np-chunking"), ("Chunk.chunkValue",))
_NO_TYPES = re.compile(r"(POS|Lemma|Stem|Morph\w+|SurfaceForm)\.|.*(\.identifier$|ROLE_|\..*\.)")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    header, spans, rows = ["id", "offsets", "token"], list[int](), list[Row]()
    for number, line in lines:
        if line.startswith(_OPENING) and rows:  # files were joined
            yield from _document(header, spans, rows, reading)
            header, spans, rows = header[:3], [], []
        elif line.startswith("#T_"):
            layer, *features = split_tabs(line)[0][6:].split("|")
            for feature in features:
                spans += [len(header)] * line.startswith("#T_SP")
                header.append(f"{layer.rpartition('.')[2]}.{feature}")
        elif not line.strip() or line[0] == "#":
            continue
        elif _TOKEN.match(line) and len(cells := split_tabs(line)) >= len(header):
            rows += [(number, [])] * cells[0].endswith("-1") + [(number, cells)]
        else:
            shape = f"an id, offsets, a token and {len(header) - 3} values, with tabs between"
            raise LineError(number, f"{shown(line.strip())} is not {shape}. Export it again.")
    yield from _document(header, spans, rows, reading)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _label_column(header: list[str], used: list[int], reading: Reading) -> int:
    """Among the features of span layers that have a value: the task's own, or the only one."""
    if (told := reading.label_column) is not None:
        named = [i for i in used if told in header[i].split(".")]
        return (
            named[0]
            if len(named) == 1
            else columns.given(told, "--label-column", len(header), header, 1)
        )
    own = [i for name in _COLUMNS.get(reading.task or "", ()) for i in used if header[i] == name]
    found = own[:1] or [i for i in used if not _NO_TYPES.match(header[i])]
    if len(found) == 1 and (own or reading.task not in POS_TASKS):
        return found[0]
    cure = " or ".join(f"--label-column {header[i]}" for i in found or used)
    raise LineError(1, f"say which feature holds the labels: {cure}." if cure else "no labels.")


def _document(header: list[str], spans: list[int], rows: list[Row], reading: Reading) -> Found:
    for _, cells in rows:
        # Only some releases escape a token, and its offsets show whether this one did.
        if cells and "\\" in cells[2] and _units(cells[2]) != _end(cells) - _start(cells):
            cells[2] = _unescaped(cells[2])
    tokens = [(number, cells) for number, cells in rows if not (cells and "." in cells[0])]
    if not reading.labelled or reading.task == "segmentation":
        yield from sentences(tokens, columns.Columns(2, None, None))
        return
    used = [i for i in spans if any(cells and cells[i] != "_" for _, cells in rows)]
    typed = [i for i in used if any(cells and cells[i][:1] not in "_*" for _, cells in rows)]
    label = _label_column(header, typed or used or spans, reading)
    yield from columns_left_out(1, reading, header, (0, 1, 2, label))
    if reading.task in POS_TASKS or header[label].startswith("POS."):
        for record in sentences(tokens, columns.Columns(2, label, None)):
            yield record._replace(labels=list(map(_unescaped, record.labels or ())))
    else:
        yield from _spans(rows, label, header[label], reading)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _start(cells: list[str]) -> int:
    return int(cells[1].partition("-")[0])


def _end(cells: list[str]) -> int:
    return int(cells[1].partition("-")[2])


def _spans(rows: list[Row], label: int, name: str, reading: Reading) -> Found:
    """Put the text together again, since a span may cut a token or cross a sentence's end."""
    pieces, offsets = list[str](), list[list[tuple[int, int]]]()
    marks: dict[object, Mark] = {}
    lines, size, token, ended = {}, 0, ["", "0-0", ""], True
    for number, cells in rows:
        if not cells:
            ended = True
            continue
        if "." in cells[0]:
            before = token[2].encode("utf-16-le")[: 2 * (_start(cells) - _start(token))]
            start = size - len(token[2]) + len(before.decode("utf-16-le", "ignore"))
        else:
            gap = "\n" * bool(size) if ended else " " * (_start(cells) > _end(token))
            offsets += [[]] if ended else []
            start, token, ended = size + len(gap), cells, False
            size, lines[start] = start + len(cells[2]), number
            pieces += [gap, cells[2]]
            offsets[-1].append((start, size))
        for kind, link in _VALUE.findall(cells[label]) if cells[label] != "_" else ():
            kind = name[:-1] if name.endswith(".") else kind  # a layer with no features
            first = marks.setdefault(link or (number, kind), Mark(number, start, start, kind))
            marks[link or (number, kind)] = first._replace(
                end=max(first.end, start + len(cells[2]))
            )
    yield from (Note(m.line, UNTYPED) for m in marks.values() if m.type == "*")
    typed = [m._replace(type=_unescaped(m.type)) for m in marks.values() if m.type != "*"]
    whole = Marked(1, "".join(pieces), typed, counting="characters", tokens=offsets)
    for item in read_marked([whole], reading):
        if isinstance(item, RawSentence) and item.passage:
            item = item._replace(line=lines[item.passage.offsets[0][0]])
        yield item


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return any(line.startswith(_OPENING) for _, line in head[:1])


FORMAT = Format(read, recognises)
