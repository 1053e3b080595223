"""Running text with its spans marked inside it. A span opens and closes on one line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import unescape

from workbench.data.formats import paired, slash
from workbench.data.reading.base import OTHER_LAYOUTS, Format, Found, Note, content
from workbench.data.reading.lines import Line, LineError, peek, shown
from workbench.data.reading.offsets import Mark, Marked, read_marked
from workbench.data.reading.options import Reading
from workbench.data.schemes import are_span_tags

_TYPE = r"(?P<type>[^\W\d_][\w.-]{0,60})"
_TEXT, _FLAT_TEXT = r"(?P<text>.{1,500}?)", r"(?P<text>[^\[\]\n]+)"
_NAMED = r"(?=\s)[^<>\n]{0,200}?\b(?i:type|label|class|category)="
_MORE = r"[^<>\n]{0,200}>"
STYLES = {
    example: re.compile(pattern)
    for example, pattern in {
        "[PER]Zoë[/PER]": rf"\[{_TYPE}\]{_TEXT}\[/(?P=type)\]",
        "<PER>Zoë</PER>": rf"<{_TYPE}(?!{_NAMED})(?=[\s>]){_MORE}{_TEXT}</(?P=type)>",
        '<NE type="PER">Zoë</NE>': rf"""<(?P<tag>\w+){_NAMED}"""
        rf"""["']?(?P<type>(?<=["'])[^"'<>]+|[\w.-]+){_MORE}{_TEXT}</(?P=tag)>""",
        "<START:PER> Zoë <END>": rf"<START:{_TYPE}>{_TEXT}<END>",
        "[Zoë](PER)": rf"""\[{_FLAT_TEXT}\](?:\(|\{{"entity": ?")(?P<type>\w[\w ./-]{{0,60}})"""
        r"""(?:(?::(?!//)[^()\n]{0,200})?\)|"[^{}\n]{0,200}\})""",  # Rasa may add a value
        "[PER : Zoë]": rf"\[{_TYPE} ?: {_FLAT_TEXT}\]",
        "[PER Zoë]": rf"\[(?P<type>[A-Z][A-Z_-]+) {_FLAT_TEXT}\]",
    }.items()
}
_PARTS = ("corpus", "root", "doc", "document", "docid", "docno", "body", "text", "headline")
_ESCAPE = re.compile(r"&#?\w+;")
_LIKE_A_MARK = re.compile(r"[\[<][A-Z][A-Z_-]+[\]>]")


def _structure(lines: Sequence[str]) -> re.Pattern[str]:
    """The tags of a document's parts. One that stands among words, as BODY may, is a type."""
    found = re.findall(r"\w[^<>\n]{0,9}<(\w+)>[^<\n]*</\1>", "\n".join(lines))
    names = "|".join(name for name in _PARTS if name not in map(str.lower, found))
    return re.compile(rf"(?i)</?(\?xml|p|s|sentence|br|{names})(?!{_NAMED})(?=[\s/>]){_MORE}")


def _style(lines: Sequence[str]) -> tuple[str, set[str]]:
    """The style that marks the most spans, and their types."""
    text = _structure(lines).sub("", "\n".join(lines))
    found = {name: [m["type"] for m in style.finditer(text)] for name, style in STYLES.items()}
    best = max(found, key=lambda name: len(found[name]))
    return best, set(found[best])


def _unmarked(number: int, line: str, style: str, start: int = 0) -> tuple[str, list[Mark]]:
    """The text without its marks, and its spans if it stands at `start`."""

    def plain(text: str) -> str:
        return _ESCAPE.sub(lambda found: unescape(found[0]), text) if "</" in style else text

    parts, marks, done = list[str](), list[Mark](), 0
    for found in STYLES[style].finditer(line):
        before = plain(line[done : found.start()])
        start, done = start + len(before), found.end()
        text, inner = _unmarked(number, found["text"], style, start)
        marks += [Mark(number, start, start + len(text), found["type"].strip()), *inner]
        parts += before, text
        start += len(text)
    return "".join(parts) + plain(line[done:]), marks


def read(lines: Iterable[Line], reading: Reading) -> Found:
    return read_marked(_texts(lines, reading), reading.but(offsets=None))


def _texts(lines: Iterable[Line], reading: Reading) -> Iterator[Marked | Note]:
    head, lines = peek(lines)
    style, types = _style(rows := content(head))
    if reading.labelled and not types:
        raise LineError(1, f"no span is marked like any of {', '.join(STYLES)}. {OTHER_LAYOUTS}")
    if 2 * sum("\t" in row for row in rows) > len(rows):
        raise LineError(1, f"these lines have columns. Keep only the marked text. {OTHER_LAYOUTS}")
    structure = _structure(rows)
    known = "|".join(map(re.escape, types)) or "(?!)"
    stray = re.compile(
        rf"\[/{_TYPE}\]|</\w[\w.-]*>|<START|<END>|[\[<]({known})[\]>\s:]|\]\(({known})\)|<\w+{_NAMED}"
    )
    for number, line in lines:
        if re.match(r"#+\s", line) and not STYLES[style].search(line):
            yield Note(number, "comments left out")
            continue
        line, tags = structure.subn(" ", line.rstrip("\r\n"))
        yield from [Note(number, "tags of a document's structure left out")] * tags
        text, marks = _unmarked(number, line, style)
        if found := stray.search(text):
            cure = f"Mark each span on one line, like {style}."
            raise LineError(number, f"{shown(found[0])} is not part of a whole span. {cure}")
        if marks and (found := STYLES[style].search(text)):
            raise LineError(number, f"{shown(found[0])} holds another span. Keep one of them.")
        if any(other.search(text) for other in (_LIKE_A_MARK, *STYLES.values())):
            yield Note(number, f"lines with marks unlike {style}, which are read as text")
        if text.strip():
            yield Marked(number, text, marks, counting="characters")


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    """A file with a tag for each word may have words that look like marks."""
    style, types = _style(lines := [line[:5000] for line in content(head)])
    if not (types and reading.labelled) or reading.task == "segmentation":
        return False
    texts = [(1, _unmarked(1, line, style)[0]) for line in lines]
    widths = Counter(len(line.split()) for line in lines if not STYLES[style].search(line))
    ends = [line.split()[-1] for line in lines if line.split()]
    return not (
        max(widths.values(), default=0) > max(2, 0.8 * len(lines))
        or are_span_tags(Counter(ends))
        or sum(end.isalpha() and end.isupper() for end in ends) > max(1, len(ends) / 2)
        or any(re.match(r"- intent:|nlu:", line) for line in lines)  # Rasa's YAML
        or paired.recognises(head, reading)
        or any(slash.recognises(texts, reading, sign) for sign in "/|")
    )


FORMAT = Format(read, recognises)
