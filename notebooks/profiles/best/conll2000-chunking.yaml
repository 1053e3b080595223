# CoNLL-2000 chunking, from word vectors, characters and POS tags.
corpora: conll2000:chunking
inputs: word+char+features
potentials: d-quadrilinear
seeds: 3
vectors: glove.6B.100d
settings:
  layers: 2
  hidden_size: 300
  feature_size: 16
  epochs: 14
  batch_size: 32
  dropout: 0.4
  learning_rate: 0.004
out: figures/best/conll2000-chunking
