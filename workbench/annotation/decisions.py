"""What a review has decided so far, in a file that is whole after every decision."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel

from workbench.data.hashing import salted, wording
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.files import file_digest, write_text
from workbench.settings.migration import without_retired

DECISIONS, FORMAT = "decisions.json", 2


class Decision(BaseModel):
    number: int
    """Of its sentence, when that was last found."""
    words: tuple[str, ...]
    labels: tuple[str, ...]
    given: tuple[str, ...] = ()
    """The file's labels at the time, by which a later edit shows."""
    found: bool = True
    """One whose sentence has gone is kept, for when it comes back."""


class Decisions(BaseModel):
    format: Literal[2] = 2
    made_with: dict[str, Any]
    """The settings, and any tagger's hash."""
    sentences: list[str] = []
    """The fingerprints of those that the decisions count."""
    decided: list[Decision] = []
    folds: dict[str, int] = {}
    """By fingerprint, the fold of each sentence that the taggers beside this were made from."""
    trained_on: str | None = None
    """In place of those, format 1 has the hash of the file."""
    saved: list[str] = []
    """The hashes of what Save wrote, which alone it may replace."""

    def write(self, folder: Path) -> None:
        write_text(folder / DECISIONS, self.model_dump_json() + "\n")

    def following(self, sentences: Sequence[Sentence], prints: list[str]) -> Self:
        """Numbered for these sentences. Of copies, the neighbours show which one was meant."""
        if prints == self.sentences:
            return self
        blocks = SequenceMatcher(None, self.sentences, prints).get_matching_blocks()
        same = {old + step: new + step for old, new, size in blocks for step in range(size)}
        others: dict[tuple[str, ...], list[int]] = {}  # those that were moved, relabelled or added
        for number in sorted({*range(len(sentences))} - {*same.values()}):
            others.setdefault(sentences[number].words, []).append(number)
        decided = []
        for one in sorted(self.decided, key=lambda one: (not one.found, one.number)):
            now = same.get(one.number) if one.found else None
            if now is None and (copies := others.get(one.words)):
                near = one.number + next((b - a for a, b, _ in blocks[::-1] if a < one.number), 0)
                now = min(copies, key=lambda n: (sentences[n].labels != one.given, abs(n - near)))
                copies.remove(now)
            moved: dict[str, Any] = {"found": now is not None}
            if now is not None:
                moved |= {"number": now, "given": one.given or sentences[now].labels}
            decided.append(one.model_copy(update=moved))
        return self.model_copy(update={"sentences": prints, "decided": decided})


def fingerprint(sentence: Sentence) -> str:
    """Two hashes: of its wording, which copies share, and of its very words and labels."""
    exact = salted("", repr((sentence.words, sentence.labels)))
    return f"{salted('', wording(sentence.words))[:12]} {exact[:6]}"


def read_decisions(folder: Path) -> Decisions:
    cause = "damaged: restore it"
    try:
        kept = json.loads((folder / DECISIONS).read_bytes())
        if kept["format"] <= FORMAT:
            kept = _from_format_1(kept) if kept["format"] == 1 else kept
            return Decisions(**kept | {"made_with": without_retired(kept["made_with"])})
        cause = "from a later release: upgrade the workbench"
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise InputError(f"{folder / DECISIONS} is {cause}, or choose another `folder`.")


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    decided = [one | {"number": number} for number, one in old["decided"].items()]
    trained_on = old["sha256"] if old["trained"] else None
    return old | {"format": 2, "decided": decided, "trained_on": trained_on}


def digest(paths: Iterable[Path]) -> str:
    """Of the content of those that are files, and of the files in those that are folders."""
    paths = {inner for path in paths for inner in (path, *path.rglob("*"))}
    whole = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        whole.update(bytes.fromhex(file_digest(path)))
    return whole.hexdigest()
