# UD 2.5 Chinese-GSD, UPOS, from frozen bert-base-chinese. docs/corpora.md says where the files go.
corpora: ud2.5-zh-gsd:upos
inputs: bert
potentials: d-quadrilinear
recipe: fast
constraints: none
seeds: 3
settings:
  start_spread: 0.0
  language: zh
  bert_pooling: mean
  hidden_size: 300
  rank: 128
  epochs: 16
  dropout: 0.25
  learning_rate: 0.003
out: figures/best/zh-upos
