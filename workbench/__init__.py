"""A workbench for studying how a neural CRF should score label sequences.

Exports are lazy, so that `LinearChain` and `CRFHead` need only torch, numpy and numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from workbench.threads import spin_briefly

if TYPE_CHECKING:
    from workbench.crf.chain import LinearChain as LinearChain
    from workbench.crf.edges import Factored as Factored
    from workbench.data.corpus import Corpus as Corpus
    from workbench.data.corpus import load_corpus as load_corpus
    from workbench.data.corpus import register_corpus as register_corpus
    from workbench.data.readers import read_sentences as read_sentences
    from workbench.data.sentence import Sentence as Sentence
    from workbench.encoders.base import Encoder as Encoder
    from workbench.encoders.check import check_encoder as check_encoder
    from workbench.encoders.own import WordFeatures as WordFeatures
    from workbench.encoders.registry import register_encoder as register_encoder
    from workbench.encoders.registry import register_input as register_input
    from workbench.errors import InputError as InputError
    from workbench.potentials.base import Potential as Potential
    from workbench.potentials.check import check_potential as check_potential
    from workbench.potentials.drop_in import CRF as CRF
    from workbench.potentials.export import export_onnx as export_onnx
    from workbench.potentials.head import CRFHead as CRFHead
    from workbench.potentials.registry import register_potential as register_potential
    from workbench.potentials.words import word_mask as word_mask
    from workbench.settings.config import RunConfig as RunConfig
    from workbench.study.study import Study as Study
    from workbench.tagging.exported import ExportedTagger as ExportedTagger
    from workbench.tagging.tagger import Tagger as Tagger
    from workbench.training.criteria import Criterion as Criterion
    from workbench.training.criteria import register_criterion as register_criterion
    from workbench.training.run import train as train

_HOMES = {
    "CRF": "potentials.drop_in",
    "CRFHead": "potentials.head",
    "Corpus": "data.corpus",
    "Criterion": "training.criteria",
    "Encoder": "encoders.base",
    "ExportedTagger": "tagging.exported",
    "Factored": "crf.edges",
    "InputError": "errors",
    "LinearChain": "crf.chain",
    "Potential": "potentials.base",
    "RunConfig": "settings.config",
    "Sentence": "data.sentence",
    "Study": "study.study",
    "Tagger": "tagging.tagger",
    "WordFeatures": "encoders.own",
    "check_encoder": "encoders.check",
    "check_potential": "potentials.check",
    "export_onnx": "potentials.export",
    "load_corpus": "data.corpus",
    "read_sentences": "data.readers",
    "register_corpus": "data.corpus",
    "register_criterion": "training.criteria",
    "register_encoder": "encoders.registry",
    "register_input": "encoders.registry",
    "register_potential": "potentials.registry",
    "train": "training.run",
    "word_mask": "potentials.words",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    if not _HOMES[name].startswith(("crf", "potentials", "errors")):  # not for the layers alone
        spin_briefly()
    return getattr(import_module(f"workbench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
