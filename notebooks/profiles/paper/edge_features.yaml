# Ma and Sun (2016), Table 3 and Figure 2. SENNA is licensed: without it, pass other
# vectors, such as -p vectors glove.6B.50d.
corpora:
  - conll2000:chunking
  - conll2000:np-chunking
  - penn-treebank:xpos
  - {corpus: nlpcc2016-weibo, task: segmentation, vectors: null}
seeds: 5
vectors: senna
recipe: edges-paper
constraints: none
out: figures/paper/edge_features
