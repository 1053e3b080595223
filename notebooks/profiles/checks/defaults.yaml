# What `workbench train` gives on CoNLL-2000 chunking with GloVe and these inputs, and no other option.
corpora: conll2000:chunking
inputs: word+char+features
potentials: d-quadrilinear
recipe: fast
constraints: decode
seeds: 3
vectors: glove.6B.100d
out: figures/checks/defaults
