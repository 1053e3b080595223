# UD English-EWT, UPOS, from word vectors and characters.
corpora: ud-en-ewt:upos
inputs: word+char
potentials: d-quadrilinear
seeds: 3
vectors: glove.6B.100d
settings:
  hidden_size: 400
  char_size: 32
  char_hidden_size: 150
  epochs: 20
  batch_size: 32
  dropout: 0.5
  learning_rate: 0.003
  averaging: 0.25
out: figures/best/ewt-upos
