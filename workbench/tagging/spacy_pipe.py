"""The spaCy component `crf_workbench`. Every pipeline imports this file, so it imports little."""

import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span
from spacy.util import minibatch

import workbench


@Language.factory("crf_workbench", default_config={"min_confidence": 0.0})
class TaggerPipe:
    """Sets `doc.ents`, or each token's `tag_`, from a saved tagger or an export."""

    def __init__(self, nlp: Language, name: str, folder: str, min_confidence: float) -> None:
        self.folder, self.min_confidence = Path(folder).absolute(), min_confidence
        if not Span.has_extension("confidence"):
            Span.set_extension("confidence", default=None)

    @cached_property
    def tagger(self) -> Any:
        """Not loaded sooner, as `spacy.load` first gives the folder that it once came from."""
        from workbench.tagging.exported import EXPORT_MANIFEST

        is_export = (self.folder / EXPORT_MANIFEST).exists()
        return (workbench.ExportedTagger if is_export else workbench.Tagger).load(self.folder)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            results = self.tagger.tag_many(batch, min_confidence=self.min_confidence)
            for doc, tagged in zip(batch, results, strict=True):
                (self._set_entities if self.tagger.scheme else self._set_tags)(doc, tagged)
                yield doc

    def _set_entities(self, doc: Doc, tagged: Any) -> None:
        """Those of an earlier component stay, as they do under spaCy's own."""
        entities = list(doc.ents)
        for span in tagged.spans:
            if not any(token.ent_type for token in doc[span.start : span.end]):
                entities.append(Span(doc, span.start, span.end, span.type or "SPAN"))
                entities[-1]._.confidence = span.confidence
        doc.ents = entities

    def _set_tags(self, doc: Doc, tagged: Any) -> None:
        for token, label in zip(doc, tagged.labels, strict=True):
            token.tag_ = label
            if self.tagger.config.task == "upos" and label in IDS:
                token.pos_ = label

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from workbench.tagging.exported import EXPORT_MANIFEST

        if not isinstance(self.tagger, workbench.ExportedTagger):
            self.tagger.save(path, overwrite=True)
            Path(path, EXPORT_MANIFEST).unlink(missing_ok=True)  # or an earlier export would load
        elif Path(path).resolve() != self.folder.resolve():
            Path(path).mkdir(parents=True, exist_ok=True)
            for name in (*self.tagger.config.files, EXPORT_MANIFEST):
                shutil.copyfile(self.folder / name, Path(path, name))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TaggerPipe":
        self.folder = Path(path).absolute()
        vars(self).pop("tagger", None)
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads the tagger for itself."""
        return {"folder": self.folder, "min_confidence": self.min_confidence}
