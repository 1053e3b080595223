# Hu et al.'s recipe, to its own stopping rule, on a small corpus.
corpora: ud-vi-vtb:upos
inputs: word
potentials: [vanilla, d-quadrilinear]
recipe: potentials-paper
constraints: none
seeds: 1
out: figures/converge/potentials-paper
