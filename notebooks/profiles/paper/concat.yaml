# Hu et al. (2020), Table 6.
corpora:
  - conll2003-en:ner
  - conll2003-de:ner
  - conll2002-nl:ner
  - conll2002-es:ner
seeds: 5
vectors: paper
recipe: potentials-paper
constraints: none
out: figures/paper/concat
