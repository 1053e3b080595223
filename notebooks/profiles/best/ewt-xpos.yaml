# UD English-EWT, XPOS, from word vectors and characters.
corpora: ud-en-ewt:xpos
inputs: word+char
potentials: d-quadrilinear
seeds: 3
vectors: glove.6B.100d
settings:
  layers: 2
  hidden_size: 300
  epochs: 14
  batch_size: 32
  dropout: 0.4
  learning_rate: 0.004
out: figures/best/ewt-xpos
