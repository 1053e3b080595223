"""Writing a tagger as a folder that `ExportedTagger` runs, and what quantising it costs."""

import json
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
import torch

from workbench.data.hashing import json_digest
from workbench.data.sentence import Sentence
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.errors import InputError
from workbench.files import atomic_path, file_digest, require_free
from workbench.potentials.registry import POTENTIALS
from workbench.tagging.exported import (
    EXPORT_MANIFEST,
    TOKENIZER,
    ExportedTagger,
    ExportManifest,
)
from workbench.tagging.graphs import traced_model, write_graphs
from workbench.tagging.requests import Request
from workbench.tagging.scoring import score
from workbench.tagging.tagger import Tagger, pos_tags_of

_WHY_LABELS_REPEAT = (
    "labels[i] is what the graph's index i reads as. A label may repeat, as the model tells apart "
    "more places in a span than the data did: chain_labels[i] is the model's own name for it."
)


class Cost(NamedTuple):
    score: float
    megabytes: float
    words_a_second: float


def export(
    tagger: Tagger, out: Path, *, overwrite: bool = False, int8: Sequence[Sentence] = ()
) -> dict[str, Cost]:
    """`out` appears whole or not at all.

    Given labelled sentences as `int8`, it is quantised, and both forms are measured on them.
    """
    _require_exportable(tagger)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder.")
    require_free(out, overwrite)
    costs = {}
    with atomic_path(out, overwrite=overwrite) as folder:
        try:
            example = tagger._model.encode([r.sentence for r in _probes(tagger, 7, 41, 5)])
            whole = traced_model(tagger._model, example.batch([0, 1, 2], torch.device("cpu")))
            write_graphs(whole, folder)
            _require_the_same(tagger, _completed(tagger, folder))
        except Exception as error:  # each library below has errors of its own
            if isinstance(error, InputError | OSError) or not (foreign := _foreign_parts(tagger)):
                raise
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            raise InputError(f"Cannot export {foreign}. {cause:.300}") from error
        if int8:
            costs["float32"] = _cost(folder, int8)
            write_graphs(whole, folder, int8=True)
            _completed(tagger, folder)
            costs["int8"] = _cost(folder, int8)
    return costs


def _require_exportable(tagger: Tagger) -> None:
    bert = tagger._lexicon.bert
    for name in sorted({*tagger.config.inputs.split("+")} - {*INPUTS.built_in}):
        raise InputError(
            f"The input {name!r} is Python code of your own, which an export cannot hold. "
            "Train without it, or ship the tagger itself."
        )
    if bert and not tagger.config.bert_rate:
        raise InputError(
            "A tagger on frozen BERT features cannot be exported. Train one with --fine-tune."
        )
    if bert and not bert.tokenizer.is_fast:
        raise InputError("This model's tokeniser is Python code, which an export cannot hold.")


def _foreign_parts(tagger: Tagger) -> str:
    """Those whose code is not ours, and so may do what no graph can."""
    names = ((known, getattr(tagger.config, known.kind)) for known in (ENCODERS, POTENTIALS))
    own = [f"the {known.kind} {name!r}" for known, name in names if name not in known.built_in]
    return " with ".join(own + ["this transformer"] * bool(tagger._lexicon.bert))


def _probes(tagger: Tagger, *lengths: int) -> list[Request]:
    words = [tuple(f"{'aZ' * (at % 4)}{at % 11}" for at in range(n)) for n in lengths]
    pos = pos_tags_of(tagger)[:1]
    return [Request(Sentence(own, own, (*pos,) * len(own) or None), None) for own in words]


def _require_the_same(tagger: Tagger, exported: ExportedTagger) -> None:
    """A trace keeps only what the code did on its example, so try other sizes."""
    for probes in (_probes(tagger, 1), _probes(tagger, 2), _probes(tagger, 3, 1, 60, 12)):
        ours, theirs = (own._solutions(probes, 0) for own in (tagger, exported))
        for (_, one), (_, other) in zip(ours, theirs, strict=True):
            if not np.allclose(one.posterior.marginals, other.posterior.marginals, atol=0.01):
                raise RuntimeError("Its graph gives other probabilities than it does.")


def _completed(tagger: Tagger, folder: Path) -> ExportedTagger:
    """Write what goes beside the graphs."""
    lexicon, tagset = tagger._lexicon.hashed(tagger._origin.salt), tagger._tagset
    unknown_piece = lexicon.bert and lexicon.bert.unknown_piece
    if lexicon.bert:
        tokenizer = lexicon.bert.tokenizer.backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.save(str(folder / TOKENIZER))
    about = {
        "note": _WHY_LABELS_REPEAT,
        "labels": tagset.shown,
        "chain_labels": tagset.chain_labels,
        "unknown_piece": unknown_piece,
        "context": tagger.config.context,
    }
    (folder / "labels.json").write_text(json.dumps(about, indent=2) + "\n")
    names = lexicon.dictionary
    arrays = {"keys": names.keys.tolist(), "kinds": names.kinds.tolist()} if names else {}
    files = sorted(path for path in folder.iterdir() if path.name != EXPORT_MANIFEST)
    content = ExportManifest(
        files={path.name: file_digest(path) for path in files},
        **tagger.config.model_dump(include={"task", "split_digits", "context"}),
        language=tagger.language,
        cutting=tagger._cutting,
        tagset=tagset,
        salt=str(lexicon.salt),
        form=lexicon.form,
        vocabularies=lexicon.vocabularies,
        pretrained_words=lexicon.pretrained_words,
        dictionary=names and vars(names) | arrays,
        unknown_piece=unknown_piece,
    ).model_dump(mode="json")
    (folder / EXPORT_MANIFEST).write_text(json.dumps(content | {"sha256": json_digest(content)}))
    return ExportedTagger.load(folder)


def _cost(folder: Path, gold: Sequence[Sentence]) -> Cost:
    exported = ExportedTagger.load(folder)
    labels = [tagged.labels for tagged in exported.tag_many(gold)]
    started = perf_counter()  # a second pass, so that neither form pays for filling the caches
    words = sum(len(tagged.words) for tagged in exported.tag_many(gold))
    speed = words / (perf_counter() - started)
    size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    return Cost(score(gold, labels, spans=bool(exported.scheme)).value, size, speed)
