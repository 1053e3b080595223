# A small model on 322 sentences of English chunks. Small batches give fine-tuning 400 steps: in a
# hundred, a head that multiplies its weights has hardly started.
corpora: [{corpus: conll2000, task: chunking, fraction: 0.04}]
fractions: null
bert: sentence-transformers/all-MiniLM-L6-v2
potentials: [softmax, vanilla, d-quadrilinear]
seeds: 5
trials: 2
space: {rank: {low: 32, high: 200}}
settings: {batch_size: 8, kept_epoch: last}
fine_tuning: {epochs: 10}
out: figures/laptop/pretrained
