# `d-quadrilinear` with no tuning on CoNLL-2000 chunking, with GloVe and an unscaled start.
corpora: conll2000:chunking
inputs: word+char+features
potentials: d-quadrilinear
recipe: fast
constraints: decode
seeds: 3
vectors: glove.6B.100d
settings: {start_spread: 0.0}
out: figures/checks/defaults
