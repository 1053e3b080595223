# Hu et al. (2020), Figure 3.
corpora:
  - conll2003-en:ner
  - conll2003-de:ner
  - conll2002-nl:ner
  - conll2002-es:ner
  - conll2003-en:chunking
  - conll2003-de:chunking
  - vi-chunk:chunking
fractions: [0.1, 0.3, 1.0]
seeds: 5
vectors: paper
recipe: potentials-paper
constraints: none
out: figures/paper/data_size
