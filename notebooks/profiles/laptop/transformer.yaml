# The least chunking data of the data_size study, whose BiLSTM runs it shares.
corpora:
  - {corpus: conll2000, task: chunking, vectors: glove.6B.50d, epochs: 32}
fraction: 0.01
potentials: [vanilla, two-bilinear, d-quadrilinear]
seeds: 10
trials: 12
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/transformer
