"""A review: the sentences to look at, a person's decisions on them, and the file that results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from workbench.annotation.audit import ranked, read_for_audit, where
from workbench.annotation.decisions import DECISIONS, Decision, Decisions, digest, read_decisions
from workbench.annotation.folds import FOLDS, cross_validate, folds_of
from workbench.annotation.labels import in_scheme
from workbench.annotation.suggest import suggest
from workbench.data.readers import files_of, inputs_of
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.sentence import Sentence
from workbench.data.writers import WRITTEN, format_for, write_sentences
from workbench.errors import InputError
from workbench.files import remove, require_free
from workbench.settings.config import RunConfig
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.tagging.inputs import files_among
from workbench.tagging.manifest import MANIFEST
from workbench.tagging.saving import own_files
from workbench.tagging.tagger import Tagger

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
        config = RunConfig(**settings or {})
        reading = Reading.among(dict(config))
        self._file, self.is_audit = file, tagger is None
        members = [path for path in files_of(file, reading) if not path.is_dir()]
        self._inputs = files_among([file]) if tagger else members
        purpose = tagger.resolve().name if tagger else "audit"
        self.folder = folder or Path("reviews", f"{file.resolve().name}-{purpose}")
        made_with = config.model_dump(mode="json", exclude_unset=True, exclude={*MACHINE_SETTINGS})
        self._split = None if tagger else read_for_audit(file, config)
        self.out, self._format = self._target(out, to)
        read = [*inputs_of([file, *self._inputs], reading), *(own_files(tagger) if tagger else ())]
        require_free(self.out, True, read)  # `save` knows whether it may replace another file
        if tagger:
            opened = Tagger.load(tagger, device=config.device, backend=config.backend)
            self._begin(made_with | {"tagger": digest([tagger / MANIFEST])})
            self.labels = opened.labels
            self.cases = [
                Case(i, f"sentence {i + 1} of {file.name}", score, one, [], [*one.labels], opened)
                for i, score, one in suggest(opened, self._inputs, reading, top)
            ]
        elif self._split:
            self._begin(made_with)
            self.cases, self.labels = self._audited(self._split, config, top)
        self._check_words()

    def decided(self) -> dict[int, list[str]]:
        """By each sentence's number. It is read from disk, which another kernel may share."""
        return {number: list(one.labels) for number, one in self._read().decided.items()}

    def decide(self, case: Case, labels: Sequence[str]) -> None:
        kept = self._read()
        kept.decided[case.number] = Decision(words=case.sentence.words, labels=tuple(labels))
        kept.write(self.folder)

    def save(self) -> str:
        """Write `out`, and say what it holds."""
        kept = self._read()
        if digest(self._inputs) != kept.sha256:
            raise self._changed(str(self._file))
        if self.out.exists() and digest([self.out]) not in kept.saved:
            raise InputError(
                f"{self.out} was edited, or not written by this review. Move it, and save again."
            )
        sentences, changed = self._result(kept.decided)
        if self.out.is_dir():  # a folder cannot be replaced in one step
            remove(self.out)
        write_sentences(sentences, self.out, self._format, overwrite=True)
        kept.saved.append(digest([self.out]))
        kept.write(self.folder)
        return f"Saved {self.out}. Sentences: {len(sentences):,}. Corrected: {changed:,}."

    def _result(self, decided: Mapping[int, Decision]) -> tuple[list[Sentence], int]:
        if self._split is None:
            shown = {case.number: case.sentence for case in self.cases}
            # With a smaller `top`, some are no longer shown.
            old = [shown.get(i) or Sentence(d.words, d.labels) for i, d in decided.items()]
            new = [replace(s, labels=d.labels) for s, d in zip(old, decided.values(), strict=True)]
        else:
            old, scheme = list(self._split.sentences), self._split.scheme
            new = old.copy()
            for number, decision in decided.items():
                labels = in_scheme(decision.labels, scheme)
                if labels != in_scheme(old[number].labels, scheme):
                    new[number] = replace(old[number], labels=tuple(labels))
        return new, sum(a != b for a, b in zip(old, new, strict=True))

    def _begin(self, made_with: dict[str, Any]) -> None:
        now = Decisions(format=1, sha256=digest(self._inputs), made_with=made_with)
        if (self.folder / DECISIONS).exists():
            kept = read_decisions(self.folder)
            if (kept.sha256, kept.made_with) == (now.sha256, now.made_with):
                now = kept
            elif kept.decided and kept.sha256 != now.sha256:
                raise self._changed(str(self._file))
            elif kept.decided:
                names = {*kept.made_with, *made_with}
                other = sorted(n for n in names if kept.made_with.get(n) != made_with.get(n))
                raise self._changed(f"`{other[0]}`")
        self._identity = now.sha256, now.made_with
        now.write(self.folder)

    def _read(self) -> Decisions:
        kept = read_decisions(self.folder)
        if (kept.sha256, kept.made_with) != self._identity:
            raise InputError(f"Another review has begun in {self.folder}. Run the notebook again.")
        return kept

    def _changed(self, what: str) -> InputError:
        return InputError(
            f"{what} has changed since the review in {self.folder} began, so its decisions no "
            "longer fit. Put it back to go on, or choose another `folder` for a new review."
        )

    def _check_words(self) -> None:
        """Another release may cut the same file into other sentences."""
        known = {case.number: case.sentence for case in self.cases}
        known |= enumerate(self._split.sentences if self._split else ())
        for number, decision in self._read().decided.items():
            if known[number].words != decision.words if number in known else self.is_audit:
                raise self._changed(f"The reading of {self._file}")

    def _audited(self, split: Split, config: RunConfig, top: int) -> tuple[list[Case], list[str]]:
        folds = folds_of(split.sentences, config.seed)
        kept = self._read()
        homes = [self.folder / f"audit-fold-{fold + 1}" for fold in range(FOLDS)]
        if not (kept.trained and all((home / MANIFEST).exists() for home in homes)):
            for home, (tagger, _) in zip(homes, cross_validate(split, config), strict=True):
                tagger.save(home, overwrite=True)
            self._read().model_copy(update={"trained": True}).write(self.folder)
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

    def _target(self, out: Path | None, to: str | None) -> tuple[Path, str]:
        """By default, beside the file and in its format, if that is one that we write."""
        if out is None:
            to, file = to or _format_like(self._split), self._file.absolute()
            stem = Path(file.name.removesuffix(".gz")).stem
            out = file.with_name(f"{stem}-reviewed{_SUFFIXES.get(to, '')}")
        return out, to if to == "brat" else format_for(out, to)


def _format_like(split: Split | None) -> str:
    if split is None or split.format not in WRITTEN:
        return "conll"
    passage = split.sentences[0].passage
    return "doccano" if split.format == "jsonl" and passage else split.format
