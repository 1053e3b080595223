# Ma and Sun's recipe on a small corpus.
corpora: ud-vi-vtb:upos
inputs: word+features
potentials: edge-2
recipe: edges-paper
constraints: none
seeds: 1
out: figures/converge/edges-paper
