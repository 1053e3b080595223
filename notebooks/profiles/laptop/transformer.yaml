# The least data of the data_size study, with which it shares the BiLSTM's runs on chunking.
corpora:
  - {corpus: conll2000, task: chunking, vectors: glove.6B.50d, epochs: 32}
  - {corpus: conll2002-nl, task: ner, inputs: word+char, epochs: 48}
fraction: 0.01
potentials: [vanilla, two-bilinear, d-quadrilinear]
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/transformer
