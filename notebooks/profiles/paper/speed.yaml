# Hu et al. (2020), Figure 4.
corpora: conll2003-en:ner
settings: {epochs: 10}
seeds: 5
vectors: paper
recipe: potentials-paper
out: figures/paper/speed
