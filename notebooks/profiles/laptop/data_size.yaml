# Far less data than the paper's. The profile whole has its range.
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
