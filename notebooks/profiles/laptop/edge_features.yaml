# All of CoNLL-2000 for chunking, and parts for the other tasks.
# The ablations use the first corpus. All get fewer epochs than the recipe gives, to save time.
corpora:
  - {corpus: conll2000, task: np-chunking, fraction: 0.1, epochs: 15}
  - {corpus: conll2000, task: chunking, epochs: 5}
  - {corpus: ud-en-ewt, task: upos, fraction: 0.1, epochs: 8}
  - {corpus: ud1.4-zh-gsd, task: segmentation, fraction: 0.1, epochs: 15, vectors: null}
seeds: 5
vectors: glove.6B.50d
settings: {word_size: 50}
recipe: fast
out: figures/laptop/edge_features
