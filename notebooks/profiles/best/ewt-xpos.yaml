# UD English-EWT, XPOS, from word vectors and characters.
corpora: ud-en-ewt:xpos
inputs: word+char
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
  dropout: 0.33
  input_dropout: 0.15
  word_dropout: 2
  learning_rate: 0.004
  table_rate: 1
  averaging: 0.25
out: figures/best/ewt-xpos
