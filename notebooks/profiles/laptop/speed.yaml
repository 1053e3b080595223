# A tenth of CoNLL-2000 for training, and all of its test data for tagging.
corpora: conll2000:chunking
fraction: 0.1
seeds: 5
vectors: glove.6B.50d
settings: {epochs: 4}
recipe: fast
out: figures/laptop/speed
