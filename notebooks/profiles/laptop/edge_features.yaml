# Ma and Sun's four tasks, with about 4,000 training tokens each. The ablations use the first.
corpora:
  - {corpus: conll2000, task: np-chunking, fraction: 0.02}
  - {corpus: conll2000, task: chunking, fraction: 0.02}
  - {corpus: ud-en-ewt, task: upos, fraction: 0.02}
  - {corpus: ud1.4-zh-gsd, task: segmentation, fraction: 0.03, vectors: null}
potentials: [rnn, lstm, softmax, vanilla, two-bilinear, edge-1, edge-2, d-quadrilinear]
vectors: glove.6B.50d
seeds: 10
trials: 4
match: parameters
settings: {word_size: 50, hidden_size: 100, epochs: 16, kept_epoch: last}
out: figures/laptop/edge_features
