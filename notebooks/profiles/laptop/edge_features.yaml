# Word segmentation, with no ablations.
corpora: ud2.5-ja-gsd:segmentation
fraction: 0.1
potentials: [vanilla, edge-1, edge-2]
edge_embeddings: [concat]
criteria: [likelihood]
seeds: 5
trials: 4
match: parameters
settings: {word_size: 50, hidden_size: 100, epochs: 12, kept_epoch: last}
out: figures/laptop/edge_features
