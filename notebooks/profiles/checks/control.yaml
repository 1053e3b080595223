# The pair that ought to tie, on the data where one recipe for all set them furthest apart.
corpora: conll2002-es:ner
inputs: word+char
fraction: 0.1
potentials: [vanilla, two-bilinear]
pair: [two-bilinear, vanilla]
trials: 12
seeds: 10
settings: {epochs: 15}
out: figures/checks/control
