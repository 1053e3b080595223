# Hu et al.'s recipe, to its own stopping rule, on the smallest free corpus whose inputs are free too.
corpora: ud-en-ewt:upos
inputs: word
vectors: paper
potentials: [d-quadrilinear, vanilla, softmax]
recipe: potentials-paper
constraints: none
seeds: 1
out: figures/checks/paper
