# A tenth of CoNLL-2000, as in the data_size study, whose runs it shares.
corpora: conll2000:chunking
fraction: 0.1
seeds: 5
vectors: glove.6B.50d
recipe: fast
out: figures/laptop/concat
