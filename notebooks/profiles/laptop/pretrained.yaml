# A small model, on about 3,300 training tokens each of tweets and of English POS tags.
corpora:
  - {corpus: wnut17, task: ner, fraction: 0.05}
  - {corpus: ud-en-partut, task: upos, fraction: 0.07}
fractions: null
bert: sentence-transformers/all-MiniLM-L6-v2
potentials: [softmax, vanilla, two-bilinear, d-quadrilinear]
seeds: 10
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last, epochs: 24}
fine_tuning: {epochs: 10}
out: figures/laptop/pretrained
