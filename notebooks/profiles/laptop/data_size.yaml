# CoNLL-2000 at three sizes, with one recipe for all.
corpora: conll2000:chunking
fractions: [0.1, 0.3, 1.0]
seeds: 5
vectors: glove.6B.50d
recipe: fast
out: figures/laptop/data_size
