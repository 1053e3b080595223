"""The taggers that the live views open, and how each reads what is typed."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.sentence import Sentence
from workbench.data.text import Token
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.study.notebook.parameters import listed, located
from workbench.study.study import Study
from workbench.tagging.saving import MANIFEST
from workbench.tagging.tagger import Tagger, pos_tags_of, sentences_of

DEMO_POTENTIALS = ("vanilla", "d-quadrilinear", "edge-1")
# IOB2, so that the inspector's labels are those of the other views.
DEMO = RunConfig(scheme="iob2", word_size=32, char_hidden_size=32, hidden_size=64, rank=32)
MOST_SENTENCES, MOST_WORDS, LONGEST_SENTENCE = 4, 60, 500
_WITH_POS = re.compile(r"(?<!\S)(\S+)/([^\s/]+)(?!\S)")
log = logging.getLogger("workbench")


def open_taggers(
    folders: Any, *, store: str | Path = "runs", epochs: int = 15
) -> dict[str, Tagger]:
    """The saved taggers in `folders` by name, and then small ones, trained once on `demo`."""
    own = _saved(listed("taggers", folders)) if folders else {}
    study = Study(DEMO.replace(epochs=epochs), store=str(store), potential=DEMO_POTENTIALS)
    runs = study.run(keep_weights=True)
    return own | dict(zip(runs["potential"], map(study.tagger, runs["key"]), strict=True))


def _saved(folders: Iterable[Any]) -> dict[str, Tagger]:
    paths, opened, faults = [], {}, []
    for folder in (Path(located(one)).expanduser() for one in folders):
        inside = sorted(path.parent for path in folder.glob(f"*/{MANIFEST}"))
        paths += [folder] if (folder / MANIFEST).exists() or not inside else inside
    names = [*(path.resolve().name for path in paths), *DEMO_POTENTIALS]
    for path, name in zip(paths, names, strict=False):
        try:
            opened[name if names.count(name) == 1 else f"{path}/"] = Tagger.load(path)
        except InputError as error:
            faults.append(error)
    if not opened:
        raise InputError("\n".join(map(str, faults)))
    for fault in faults:
        log.warning("Left out: %s", fault)
    return opened


def title(name: str, tagger: Tagger) -> str:
    return name if name == tagger.config.potential else f"{name} ({tagger.config.potential})"


class TypedSentence(NamedTuple):
    """One sentence, with its POS tags if they were typed."""

    tokens: list[Token]
    pos: list[str] | None


class Excerpt(NamedTuple):
    """The sentences that a view shows of a text."""

    lines: list[TypedSentence]
    cut: bool
    document: list[TypedSentence]
    """`lines`, and then as one sentence any further words that the tagger reads as context."""


def read_lines(tagger: Tagger, text: str, beside: Iterable[Tagger] = ()) -> Excerpt:
    """The first sentences. None is shortened, which would change its labels.

    A tagger that reads no POS tags drops them only if they are meant for one `beside` it.
    """
    kept: list[TypedSentence] = []
    for line in (rest := _lines(tagger, text, beside)):
        too_long = len(line.tokens) > LONGEST_SENTENCE
        if too_long and not kept:
            raise InputError(
                f"This sentence has over {LONGEST_SENTENCE} words, too many to show here. "
                "Shorten it, or use `workbench tag`."
            )
        if too_long or len(kept) == MOST_SENTENCES or len(tokens_of(kept)) >= MOST_WORDS:
            after = _first_words(chain([line], rest), tagger.config.context)
            return Excerpt(kept, True, kept + [after] * bool(after.tokens))
        kept.append(line)
    return Excerpt(kept, False, kept)


def _first_words(lines: Iterable[TypedSentence], count: int) -> TypedSentence:
    enough = list(islice(lines, count))
    pos = [tag for line in enough for tag in line.pos or ()]
    return TypedSentence(tokens_of(enough)[:count], pos[:count] or None)


def _lines(tagger: Tagger, text: str, beside: Iterable[Tagger]) -> Iterator[TypedSentence]:
    tags = [tag for _, tag in _WITH_POS.findall(text)]
    known = {tag for other in beside for tag in pos_tags_of(other)}
    if len(tags) == len(text.split()) and (tagger.needs_pos or known.intersection(tags)):
        for line in re.finditer(r"\S.*", text):
            found = list(_WITH_POS.finditer(text, *line.span()))
            yield TypedSentence([Token(m[1], *m.span(1)) for m in found], [m[2] for m in found])
    elif tagger.needs_pos:
        raise InputError("This tagger reads POS tags. Type each word with its own: She/PRP ran/VBD")
    else:
        yield from (TypedSentence(tokens, None) for tokens in sentences_of(tagger, [text]))


def cut_notice(lines: Sequence[TypedSentence]) -> str:
    return f"The sentences after the first {len(tokens_of(lines))} words are not shown."


def tokens_of(lines: Sequence[TypedSentence]) -> list[Token]:
    return [token for line in lines for token in line.tokens]


def as_typed(tagger: Tagger, sentence: Sentence) -> str:
    """A corpus's sentence as one would type it to this tagger."""
    if tagger.needs_pos and sentence.pos:
        return " ".join(map("{}/{}".format, sentence.words, sentence.pos))
    return ("" if tagger.config.task == "segmentation" else " ").join(sentence.words)
