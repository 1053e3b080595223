# CoNLL-2000 NP chunking, from word vectors, characters and POS tags.
corpora: conll2000:np-chunking
inputs: word+char+pos
potentials: d-quadrilinear
recipe: fast
constraints: none
seeds: 3
vectors: glove.6B.100d
settings:
  start_spread: 0.0
  hidden_size: 300
  epochs: 24
  batch_size: 32
  dropout: 0.4
  input_dropout: 0.1
  word_dropout: 0.25
  learning_rate: 0.004
  table_rate: 1
  averaging: 0.25
out: figures/best/conll2000-np
