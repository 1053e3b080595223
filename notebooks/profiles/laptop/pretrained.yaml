# A small model on tweets and on English POS tags. Fine-tuning gets the recipe's epochs: in a
# hundred steps, a head that multiplies its weights has hardly started.
corpora:
  - {corpus: wnut17, task: ner, fraction: 0.3}
  - {corpus: ud-en-partut, task: upos, fraction: 0.5}
fractions: null
bert: sentence-transformers/all-MiniLM-L6-v2
potentials: [softmax, vanilla, two-bilinear, d-quadrilinear]
seeds: 5
trials: 4
space: {rank: {low: 32, high: 200}}
settings: {kept_epoch: last}
out: figures/laptop/pretrained
