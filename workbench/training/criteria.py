"""What a run minimises: the kind of component, the built-in ones, and all of them by name."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from torch import Tensor

from workbench.components import Component, Registry, Settings, T, constructed
from workbench.crf.chain import LinearChain
from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.settings.parts import Parts
from workbench.tagging.tagset import TagSet
from workbench.training.optimising import warm_up_epochs


class Criterion(Component):
    """A loss. A subclass is built as `Mine(**criterion_options)`, and its weights are trained too.

    Its `forward(chain, tags [batch, length])` returns a loss for each sentence, [batch].
    `chain.mask` is true at real words, and `tags` is 0 at the others.
    """

    labels: Sequence[str] = ()
    """The names of the chain's labels, once it is built."""
    epoch = 0
    """How many epochs have ended."""

    _positional = 0
    _offered: ClassVar = set()

    def forward(self, chain: LinearChain, tags: Tensor) -> Tensor:
        raise InputError(f"{type(self).__name__} needs a method forward(self, chain, tags).")

    @classmethod
    def for_run(
        cls, config: RunConfig, corpus: Corpus, sentences: Sequence[Sentence], tagset: TagSet
    ) -> tuple["Criterion", list[int]]:
        """The criterion, and what it takes as `tags`: a number for each word of `sentences`."""
        if has_unknown_labels(config, corpus):
            raise InputError(
                f"criterion={config.criterion!r} needs every label, and some here are unknown."
            )
        criterion = constructed(cls, config.criterion_options)
        criterion.labels = tagset.chain_labels
        return criterion, [index for s in sentences for index in tagset.encode(s.labels)]


class Likelihood(Criterion):
    """-log p(tags) or, where some are unknown, that of all the paths which agree with the rest."""

    def forward(self, chain: LinearChain, tags: Tensor) -> Tensor:
        return -chain.log_prob(tags)

    @classmethod
    def for_run(cls, config: RunConfig, corpus: Corpus, *data: Any) -> tuple[Criterion, list[int]]:
        from workbench.training.partial import PartialLikelihood  # it is a Criterion

        if cls is not Likelihood or not has_unknown_labels(config, corpus):
            return super().for_run(config, corpus, *data)
        partial = PartialLikelihood(config, corpus, *data)
        return partial, partial.rows


class Margin(Criterion):
    """The hinge loss, after some epochs of likelihood: see `warm_up_epochs`."""

    warm_up = 0

    def forward(self, chain: LinearChain, tags: Tensor) -> Tensor:
        return chain.hinge_loss(tags) if self.epoch >= self.warm_up else -chain.log_prob(tags)

    @classmethod
    def for_run(cls, config: RunConfig, *data: Any) -> tuple[Criterion, list[int]]:
        criterion: Any
        criterion, tags = super().for_run(config, *data)
        criterion.warm_up = warm_up_epochs(config)
        return criterion, tags


CRITERIA = Registry(Criterion, {"likelihood": "criteria:Likelihood", "margin": "criteria:Margin"})


def register_criterion(name: str) -> Callable[[T], T]:
    """A class decorator that makes a criterion known by `name`."""
    return CRITERIA.decorator(name)


def mean_loss(criterion: Criterion, chain: LinearChain, tags: Tensor) -> Tensor:
    losses = criterion(chain, tags)
    if not (isinstance(losses, Tensor) and losses.shape == tags.shape[:1] and losses.requires_grad):
        raise InputError(
            f"{type(criterion).__name__}.forward must return a loss for each of the {len(tags)} "
            f"sentences, with a gradient, and gave {getattr(losses, 'shape', losses)!r:.80}."
        )
    return losses.mean()


def has_unknown_labels(config: RunConfig, corpus: Corpus) -> bool:
    return corpus.partial or config.unlabelled == "unknown"


def trained_parts(settings: Settings) -> Parts:
    """A tagger's parts, and the criterion, which only its training needs."""
    return Parts.of(settings)._replace(criterion=CRITERIA[settings["criterion"]])
