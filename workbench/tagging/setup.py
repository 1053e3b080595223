"""Where users' copies of the notebooks find `corpus_for`."""

from workbench.training.resolve import corpus_for as corpus_for
