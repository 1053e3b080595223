# The laptop study's corpora, seeds and winners, decoded as `workbench train` ships a tagger.
corpora:
  - {corpus: conll2000, task: chunking, fraction: 0.04, vectors: glove.6B.50d, epochs: 32}
  - {corpus: conll2002-es, task: ner, fraction: 0.03, inputs: word+char, epochs: 20}
  - {corpus: conll2002-nl, task: ner, fraction: 0.04, inputs: word+char, epochs: 20}
  - {corpus: ud-vi-vtb, task: upos, fraction: 0.5, epochs: 24}
potentials: [softmax, vanilla, two-bilinear, d-quadrilinear]
constraints: decode
seeds: 10
settings: {kept_epoch: last}
tuned: figures/laptop/potentials/settings.yaml
out: figures/checks/constrained
