# The notebook's own defaults: the synthetic corpus, offline.
corpora: demo
seeds: 3
out: figures/quick/pretrained
