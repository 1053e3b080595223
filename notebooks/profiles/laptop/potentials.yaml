# Three tasks in four languages, with 8,000 to 10,000 training tokens each.
corpora:
  - {corpus: conll2000, task: chunking, fraction: 0.04, vectors: glove.6B.50d, epochs: 32}
  - {corpus: conll2002-es, task: ner, fraction: 0.03, inputs: word+char, epochs: 20}
  - {corpus: conll2002-nl, task: ner, fraction: 0.04, inputs: word+char, epochs: 20}
  - {corpus: ud-vi-vtb, task: upos, fraction: 0.5, epochs: 24}
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/potentials
