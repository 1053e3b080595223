"""The taggers that the live views open, and how each reads what is typed."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.sentence import Sentence
from workbench.data.text import Token
from workbench.errors import InputError
from workbench.study.parameters import listed
from workbench.study.study import Study
from workbench.tagging.config import RunConfig
from workbench.tagging.saving import MANIFEST
from workbench.tagging.tagger import Tagger

DEMO_POTENTIALS = ("vanilla", "d-quadrilinear", "edge-1")
# IOB2, so that the inspector's labels are those of the other views.
DEMO = RunConfig(scheme="iob2", word_size=32, char_hidden_size=32, hidden_size=64, rank=32)
MOST_SENTENCES, MOST_WORDS, MOST_CHARACTERS = 4, 60, 2_000
_WITH_POS = re.compile(r"(?<!\S)(\S+)/([^\s/]+)(?!\S)")


def open_taggers(
    folders: Any, *, store: str | Path = "runs", epochs: int = 15
) -> dict[str, Tagger]:
    """Saved taggers by name. With no `folders`, small ones are trained once, on `demo`."""
    if not folders:
        study = Study(DEMO.replace(epochs=epochs), store=store, potential=DEMO_POTENTIALS)
        runs = study.run(keep_weights=True)
        return dict(zip(runs["potential"], map(study.tagger, runs["key"]), strict=True))
    paths = []
    for folder in (Path(str(one)).expanduser() for one in listed("taggers", folders)):
        inside = sorted(path.parent for path in folder.glob(f"*/{MANIFEST}"))
        paths += [folder] if (folder / MANIFEST).exists() or not inside else inside
    distinct = len({path.resolve().name for path in paths}) == len(paths)
    return {path.resolve().name if distinct else str(path): Tagger.load(path) for path in paths}


def title(name: str, tagger: Tagger) -> str:
    return name if name == tagger.config.potential else f"{name} ({tagger.config.potential})"


class Line(NamedTuple):
    """One sentence, with its POS tags if they were typed."""

    tokens: list[Token]
    pos: list[str] | None

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]


def read_lines(tagger: Tagger, text: str) -> tuple[list[Line], bool]:
    """As many sentences as a view can show, and whether any text was left over."""
    head = text[:MOST_CHARACTERS]
    found = list(_WITH_POS.finditer(head))
    if len(found) == len(head.split()) and (tagger.needs_pos or len(found) > 1):
        lines = [Line([Token(m[1], *m.span(1)) for m in found], [m[2] for m in found])]
    elif tagger.needs_pos:
        raise InputError("This tagger reads POS tags. Type each word with its own: She/PRP ran/VBD")
    else:
        lines = [Line(tokens, None) for tokens in tagger._sentences_of([head])]
    kept, room = [], MOST_WORDS
    for tokens, pos in lines[:MOST_SENTENCES]:
        if tokens and room > 0:
            kept.append(Line(tokens[:room], pos and pos[:room]))
        room -= len(tokens)
    return kept, room < 0 or len(lines) > MOST_SENTENCES or bool(text[MOST_CHARACTERS:].strip())


def tokens_of(lines: Sequence[Line]) -> list[Token]:
    return [token for line in lines for token in line.tokens]


def as_typed(tagger: Tagger, sentence: Sentence) -> str:
    """A corpus's sentence as one would type it to this tagger."""
    if tagger.needs_pos and sentence.pos:
        return " ".join(map("{}/{}".format, sentence.words, sentence.pos))
    return ("" if tagger.config.task == "segmentation" else " ").join(sentence.words)
