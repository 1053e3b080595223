"""Going on from a saved tagger: its settings, and data that neither undoes nor flatters it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse

from workbench.data.corpora.holdout import Files, Splits, last_tenths, spread_tenths
from workbench.data.corpus import Corpus
from workbench.data.dictionary import read_dictionary
from workbench.data.sentence import Sentence, count_types
from workbench.encoders.own import with_own_columns
from workbench.errors import InputError
from workbench.settings.config import DEFAULTS, PartSettings, RunConfig, recorded
from workbench.settings.data import DataSettings
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.parts import Parts
from workbench.tagging.gold import remembered
from workbench.tagging.origin import Origin
from workbench.tagging.saving import Saved
from workbench.training.resolve import corpus_for

_LEAST_SHARE = 0.1  # of the share that a type had among the old tagger's
_MAY_CHANGE = {"potential_rate", "transition_rate", "bert_layers", "context"}
_OF_ONE_RUN = {*DataSettings.model_fields, *MACHINE_SETTINGS, "epochs", "seed", "precision"}
_OF_ONE_RUN |= {"unlabelled", "span_share"}


def continued(config: RunConfig, old: Saved) -> tuple[RunConfig, Corpus]:
    """The settings of a run that goes on from `old`, and its data, read and split as before."""
    given, config, origin = config.dictionary, _settings(config, old), old.origin
    if given:  # its names replace the tagger's
        lexicon = replace(old.model.lexicon, dictionary=read_dictionary(given))
        old.model.lexicon = with_own_columns(lexicon, Parts.of(dict(config)).inputs)
    told = [name for name, value in config if value != DEFAULTS[name]]
    before = remembered(old.model.config, old.model.tagset.shown, told)
    holdout = partial(_held_out, origin)
    corpus = corpus_for(config, remembered=before, holdout=holdout, cutting=origin.cutting)
    if bool(corpus.scheme) != bool(old.model.tagset.scheme):
        raise InputError(
            f"The tagger's labels, such as {old.model.tagset.shown[0]!r}, are of another kind than "
            f"these, such as {corpus.train[0].labels[0]!r}. Check --task and --label-column."
        )
    dev, test = (tuple(filterfalse(origin.has_learned, own)) for own in (corpus.dev, corpus.test))
    if not dev or (corpus.test and not test):
        name = "test" if dev else "dev"
        raise InputError(
            f"The tagger to go on from was trained on every sentence of {name}. "
            f"Give others with --{name}."
        )
    # They are recorded, for `evaluate` and for the next tagger to go on from this one.
    return config.replace(**before.options if before else {}), replace(corpus, dev=dev)


def _held_out(origin: Origin, files: Files, missing: Sequence[str], spans: bool) -> Splits:
    if origin.sentences is None:
        if "test" in missing:
            raise InputError(
                "The tagger to go on from is too old to know which sentences it learned, so these "
                "files can give no fair test. Give --test sentences that it never saw, "
                "or drop --split."
            )
        return last_tenths(files, missing, spans)  # where its own dev came from
    parts = spread_tenths(files, missing, spans, origin.part_of)
    for name in (name for name in missing if not parts[name]):
        raise InputError(
            f"These files have too few sentences that the tagger has not learned to give a {name} "
            f"split. Add some, or give --{name}."
        )
    return parts


def require_its_types(old: Saved, sentences: Sequence[Sentence]) -> None:
    """Training teaches that a type which it hardly shows does not occur."""
    tagset, had = old.model.tagset, Counter(old.origin.types)
    has = count_types(sentences, bool(tagset.scheme))
    types = {label[2:] if tagset.scheme else label for label in tagset.shown} - {""}
    least = {kind: _LEAST_SHARE * has.total() * had[kind] / max(1, had.total()) for kind in types}
    # With all its old examples, a type is as well served as `train` from the start would serve it.
    rare = (kind for kind in types if has[kind] <= least[kind])
    if lacking := sorted(kind for kind in rare if has[kind] < max(1, had[kind])):
        raise InputError(
            f"The new training data has little or no {', '.join(lacking)}, which the tagger would "
            "forget. Give its old files too, with another --train; or give --forget."
        )


def _settings(config: RunConfig, old: Saved) -> RunConfig:
    """What `config` leaves unsaid is as the old tagger had it. Its form cannot change."""
    language = old.origin.language
    had, given = recorded(old.model.config), config.model_dump(exclude_unset=True)
    fixed = {*PartSettings.model_fields, "scheme"} - _MAY_CHANGE
    fixed -= {name for name in ("bert_rate", "dictionary") if had[name] and given.get(name)}
    if given.get("criterion", had["criterion"]) != had["criterion"]:
        had["criterion_options"] = {}
    for name in sorted(fixed & given.keys()):
        # A size is recorded as None if `config`'s own potential, perhaps the default, ignores it.
        if had[name] not in (given[name], recorded(config)[name]):
            raise InputError(f"The tagger to go on from has {name}={had[name]!r}. Leave it out.")
    if had["unlabelled"] == "unknown" and "unlabelled" not in given:
        raise InputError(
            "The tagger to go on from took unmarked words as unknown. Say what they are in these "
            "files: --unlabelled unknown or outside."
        )
    kept = {name: had[name] for name in had.keys() - _OF_ONE_RUN}
    reading = {"task": had["task"], "language": language, "split_digits": had["split_digits"]}
    return RunConfig(**kept | reading | given | {"split_digits": had["split_digits"]})
