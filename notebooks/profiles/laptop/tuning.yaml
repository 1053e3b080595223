# A fiftieth of CoNLL-2000, and the corners of the published grids.
corpora: conll2000:chunking
fraction: 0.02
grids:
  - {model: d-quadrilinear, label_size: [20, 100], rank: [64, 256]}
  - {model: vanilla, hidden_size: [200, 512]}
  - {model: [vanilla, d-quadrilinear], learning_rate: [0.0015, 0.005, 0.015]}
seeds: 10
vectors: glove.6B.50d
settings: {epochs: 32, kept_epoch: last}
out: figures/laptop/tuning
