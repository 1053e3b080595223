# A little of CoNLL-2000 for training, and all of its test data for tagging.
corpora: conll2000:chunking
fraction: 0.04
seeds: 10
vectors: glove.6B.50d
settings: {epochs: 4}
out: figures/laptop/speed
