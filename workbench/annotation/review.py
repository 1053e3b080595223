"""A review: the sentences to look at, a person's decisions on them, and the file that results."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from workbench.annotation.audit import ranked, read_for_audit, where
from workbench.annotation.decisions import (
    DECISIONS,
    Decision,
    Decisions,
    digest,
    fingerprint,
    read_decisions,
)
from workbench.annotation.folds import FOLDS, folds_of, trained
from workbench.annotation.labels import in_scheme, with_edits
from workbench.annotation.suggest import suggest
from workbench.data.correcting.copies import Written, takes_corrections, write_corrected
from workbench.data.readers import files_of, inputs_of, read_split
from workbench.data.reading.lines import shown
from workbench.data.reading.options import Reading, ReadingOptions
from workbench.data.reading.splits import Split
from workbench.data.sentence import Sentence
from workbench.data.writers import WRITTEN, fitted, format_for, write_sentences
from workbench.errors import InputError
from workbench.files import remove, require_free, scratch_in
from workbench.settings.config import RunConfig
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.tagging.inputs import files_among
from workbench.tagging.manifest import MANIFEST
from workbench.tagging.saving import own_files
from workbench.tagging.tagger import Tagger

log = logging.getLogger("workbench")

_SMALL_EDIT = 0.1  # of the sentences: up to so many may change before the taggers are made anew
_PACKED = (".gz", ".bz2", ".xz", ".zst")
_SUFFIXES = {"conll": ".conll", "jsonl": ".jsonl", "doccano": ".jsonl", "label-studio": ".json"}


class Case(NamedTuple):
    """One sentence to decide on. Its labels are in the tagger's scheme."""

    number: int
    place: str
    score: float
    sentence: Sentence
    given: list[str]
    """Empty for a sentence that has no labels yet."""
    proposed: list[str]
    tagger: Tagger


class Review:
    """An audit of `file` or, with a `tagger`, its suggestions. All its state is in `folder`."""

    def __init__(
        self,
        file: Path,
        *,
        tagger: Path | None = None,
        top: int = 100,
        settings: Mapping[str, Any] | None = None,
        folder: Path | None = None,
        out: Path | None = None,
        to: str | None = None,
    ) -> None:
        self.config = config = RunConfig(**settings or {})
        self._reading = reading = Reading.among(dict(config))
        self._file, self.tagger, self.is_audit = file, tagger, tagger is None
        members = [path for path in files_of(file, reading) if not path.is_dir()]
        self._inputs = files_among([file]) if tagger else members
        purpose = tagger.resolve().name if tagger else "audit"
        self.folder = folder or Path("reviews", f"{file.resolve().name}-{purpose}")
        made_with = config.model_dump(mode="json", exclude_unset=True, exclude={*MACHINE_SETTINGS})
        self._was = None if tagger else digest([file, *self._inputs])
        self._split = None if tagger else read_for_audit(file, config, correcting=True)
        self.caveat: str | None = None
        """What the copy will lack, unless it is the file itself with other labels."""
        self.out, self._format = self._target(out, to)
        if self.caveat:
            log.warning(self.caveat)
        read = [*inputs_of([file, *self._inputs], reading), *(own_files(tagger) if tagger else ())]
        require_free(self.out, True, read)  # `save` knows whether it may replace another file
        if self.is_audit and self.out.resolve().is_relative_to(file.resolve()):
            raise InputError(f"{self.out} is inside {file}. Choose an `out` beside it.")
        self.just_saved = False
        if tagger:
            opened = Tagger.load(tagger, device=config.device, backend=config.backend)
            picks = suggest(opened, self._inputs, reading, top)
            sentences = [pick.sentence for pick in picks]
            self._begin(made_with | {"tagger": digest([tagger / MANIFEST])}, sentences)
            self.labels = opened.labels
            self.cases = [
                Case(n, f"sentence {i + 1} of {file.name}", score, one, [], [*one.labels], opened)
                for n, (i, score, one) in enumerate(picks)
            ]
        elif self._split:
            self._begin(made_with, self._split.sentences)
            self.cases, self.labels = self._audited(self._split, top)

    def decided(self) -> dict[int, list[str]]:
        """By each sentence's number. It is read from disk, which another kernel may share."""
        return _labels(self._read(), self._split)

    def decide(self, case: Case, labels: Sequence[str]) -> None:
        kept, number, words = self._read(), case.number, case.sentence.words
        given = case.sentence.labels if self.is_audit else ()
        kept.decided = [one for one in kept.decided if not one.found or one.number != number]
        kept.decided.append(Decision(number=number, words=words, labels=tuple(labels), given=given))
        kept.write(self.folder)

    def save(self) -> str:
        """Write `out`, from the file as it now is, and say what it holds."""
        kept = self._read()
        if self.out.exists() and digest([self.out]) not in kept.saved:
            raise InputError(
                f"{self.out} was edited, or not written by this review. Move it, and save again."
            )
        with _set_aside(self.out):
            told = self._save_audit(kept) if self.is_audit else self._save_picks(kept)
        kept.saved.append(digest([self.out]))
        kept.write(self.folder)
        self.just_saved = True
        return f"Saved {self.out}. {told}"

    def settings_for_copy(self) -> dict[str, Any]:
        """For training on `out`. In a format of ours, it needs none of the reading options."""
        spent = ReadingOptions.model_fields.keys() - {"task", "split_digits"}
        return self.config.model_dump(exclude_unset=True, exclude=spent if self._format else None)

    def _save_audit(self, kept: Decisions) -> str:
        split = self._split
        if not split or self._was != digest([self._file, *self._inputs]):
            split = read_for_audit(self._file, self.config, correcting=True)
        kept = kept.following(split.sentences, list(map(fingerprint, split.sentences)))
        changes = {
            number: labels
            for number, labels in _labels(kept, split).items()
            if labels != in_scheme(split.sentences[number].labels, split.scheme)
        }
        unwritten, lost, uncovered = self._write_copy(split, changes)
        told = f"Sentences: {len(split.sentences):,}. Corrected: {len(changes) - len(unwritten):,}."
        if unwritten:
            told += " NOT saved, as the file's way of writing labels cannot hold them:"
            told += f" {len(unwritten):,}, such as that at {where(split, unwritten[0])}."
            told += ' To have them all, run the notebook again with to = "jsonl".'
        if lost:
            told += f" Relations and notes that went with a removed span: {lost:,}."
        if uncovered:
            told += (
                f" Spans of the file that a removed one had hidden, and that stay: {uncovered:,}."
            )
        if gone := [" ".join(one.words) for one in kept.decided if not one.found]:
            told += f" Left out, as the file no longer has their words: {len(gone):,} decision(s),"
            told += f" such as that on {shown(gone[0])}."
        return told

    def _write_copy(self, split: Split, changes: dict[int, list[str]]) -> Written:
        if self._format is None:
            return write_corrected(self._file, split, self._reading, changes, self.out)
        whole = read_split(self._file, self._reading.but(converting=True)).sentences
        new = (replace(s, labels=(*changes.get(n, s.labels),)) for n, s in enumerate(whole))
        self._write(list(fitted(new, self._format)))
        return Written([], 0)

    def _save_picks(self, kept: Decisions) -> str:
        # With a smaller `top`, some are no longer shown.
        old = [
            self._sentences[d.number] if d.found else Sentence(d.words, d.labels)
            for d in kept.decided
        ]
        new = [replace(s, labels=d.labels) for s, d in zip(old, kept.decided, strict=True)]
        self._write(new)
        corrected = sum(a != b for a, b in zip(old, new, strict=True))
        return f"Sentences: {len(new):,}. Corrected: {corrected:,}."

    def _write(self, sentences: Sequence[Sentence]) -> None:
        write_sentences(sentences, self.out, self._format, overwrite=True)

    def _begin(self, made_with: dict[str, Any], sentences: Sequence[Sentence]) -> None:
        self._made_with, self._sentences = made_with, sentences
        self._prints = list(map(fingerprint, sentences))
        kept = read_decisions(self.folder) if (self.folder / DECISIONS).exists() else None
        if kept and kept.made_with == made_with:
            return
        if kept and kept.decided:
            names = {*kept.made_with, *made_with}
            other = min(n for n in names if kept.made_with.get(n) != made_with.get(n))
            raise InputError(
                f"`{other}` has changed since the review in {self.folder} began, so its decisions "
                "no longer fit. Put it back to go on, or choose another `folder` for a new review."
            )
        Decisions(made_with=made_with, saved=kept.saved if kept else []).write(self.folder)

    def _read(self) -> Decisions:
        kept = read_decisions(self.folder)
        if kept.made_with != self._made_with:
            raise InputError(f"Another review has begun in {self.folder}. Run the notebook again.")
        return kept.following(self._sentences, self._prints)

    def _folds(self, homes: Sequence[Path]) -> list[int]:
        """Each sentence's, as the taggers in `homes` had it. They go if the file is too unlike."""
        kept, folds = self._read(), folds_of(self._sentences, self.config.seed)
        if len({*self._prints} ^ kept.folds.keys()) > 2 * _SMALL_EDIT * len(kept.folds):
            if kept.trained_on != digest(self._inputs):
                for home in filter(Path.exists, homes):
                    remove(home)
            kept.folds, kept.trained_on = dict(zip(self._prints, folds, strict=True)), None
        # A new sentence's fold hangs on its wording alone, so no later edit can move it.
        by_wording = {key.split()[0]: fold for key, fold in kept.folds.items()}
        folds = [
            by_wording.get(key.split()[0], int(key.split()[0], 16) % FOLDS) for key in self._prints
        ]
        kept.write(self.folder)
        return folds

    def _audited(self, split: Split, top: int) -> tuple[list[Case], list[str]]:
        homes = [self.folder / f"audit-fold-{fold + 1}" for fold in range(FOLDS)]
        folds, config = self._folds(homes), self.config
        if missing := [fold for fold, home in enumerate(homes) if not (home / MANIFEST).exists()]:
            for fold, (tagger, _) in zip(
                missing, trained(split, config, folds, missing), strict=True
            ):
                tagger.save(homes[fold], overwrite=True)
        taggers = [Tagger.load(h, device=config.device, backend=config.backend) for h in homes]
        held = [[i for i, own in enumerate(folds) if own == fold] for fold in range(FOLDS)]
        cases = []
        for suspect in ranked(split.sentences, zip(taggers, held, strict=True))[:top]:
            number = suspect.sentence
            sentence, tagger = split.sentences[number], taggers[folds[number]]
            given = in_scheme(sentence.labels, tagger.scheme)
            place = where(split, number)
            cases.append(
                Case(number, place, suspect.score, sentence, given, suspect.labels, tagger)
            )
        return cases, sorted({label for tagger in taggers for label in tagger.labels})

    def _target(self, out: Path | None, to: str | None) -> tuple[Path, str | None]:
        """What Save writes, and in which of our formats. None stands for the file's own."""
        split, file = self._split, self._file.absolute()
        stem, suffix = _name_in_two(file)
        own = not to
        if out and own and _name_in_two(out)[1] != suffix:
            with suppress(InputError):  # a suffix that names no format asks for no other
                own = format_for(out, None) == (split and split.format)
        if split and own and takes_corrections(self._file, split, self._reading):
            suffix *= split.format != "brat"
            return out or file.with_name(f"{stem}-reviewed{suffix}"), None
        if out is None or own:
            to = to or _format_like(split)
        if out is None:
            out = file.with_name(f"{stem}-reviewed{_SUFFIXES.get(str(to), '')}")
        if split:
            self.caveat = (
                f"Corrections cannot be written into a copy of this {split.format} file. "
                * own
                + f"Save converts it, as `workbench convert` does: {out.name} will have its words "
                "and labels, and may lack its other columns, fields and comments."
            )
        return out, to if to == "brat" else format_for(out, to)


@contextmanager
def _set_aside(out: Path) -> Iterator[None]:
    """A folder cannot be replaced in one step. It comes back if no new one is made."""
    with scratch_in(out.absolute().parent) as scratch:
        old = out.rename(scratch / "old") if out.is_dir() else None
        try:
            yield
        finally:
            if old and not out.exists():
                old.rename(out)


def _name_in_two(path: Path) -> tuple[str, str]:
    """Such as `notes.v2` and `.conll.gz`."""
    suffixes = path.suffixes[-2:] if path.suffix in _PACKED else path.suffixes[-1:]
    suffix = "" if path.is_dir() else "".join(suffixes)
    return path.name.removesuffix(suffix), suffix


def _labels(kept: Decisions, split: Split | None) -> dict[int, list[str]]:
    return {
        one.number: with_edits(
            one.labels, one.given, split.sentences[one.number].labels, split.scheme
        )
        if split
        else list(one.labels)
        for one in kept.decided
        if one.found
    }


def _format_like(split: Split | None) -> str:
    if split is None or split.format not in WRITTEN:
        return "conll"
    passage = split.sentences[0].passage
    return "doccano" if split.format == "jsonl" and passage else split.format
