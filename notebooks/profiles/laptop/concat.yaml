# A concat model's time grows with labels squared, so it can afford to converge on NP chunking.
corpora:
  - {corpus: conll2000, task: np-chunking, fraction: 0.01, vectors: glove.6B.50d, epochs: 40}
  - {corpus: conll2002-es, task: ner, fraction: 0.03, inputs: word+char, epochs: 20}
potentials: [vanilla, two-bilinear, three-bilinear, trilinear, d-trilinear, concat-1word, d-quadrilinear, concat-2word]
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/concat
