# About 8,000 training tokens each of chunking and of Spanish NER.
corpora:
  - {corpus: conll2000, task: chunking, fraction: 0.04, vectors: glove.6B.50d, epochs: 32}
  - {corpus: conll2002-es, task: ner, fraction: 0.03, inputs: word+char, epochs: 20}
layers: [1, 3]
potentials: [vanilla, two-bilinear, d-trilinear, d-quadrilinear]
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/layers
