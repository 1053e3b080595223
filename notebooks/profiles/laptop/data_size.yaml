# Chunking and Dutch NER from the potentials study, whose runs it shares, and a quarter of each.
corpora:
  - {corpus: conll2000, task: chunking, vectors: glove.6B.50d, epochs: 32}
  - {corpus: conll2002-nl, task: ner, inputs: word+char, epochs: 20}
fractions: [0.01, 0.04]
potentials: [softmax, vanilla, two-bilinear, d-trilinear, d-quadrilinear]
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/data_size
