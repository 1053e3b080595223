# Hu et al. (2020), Tables 1, 2 and 8 to 10.
corpora:
  - conll2003-en:ner
  - conll2003-de:ner
  - conll2002-nl:ner
  - conll2002-es:ner
  - conll2003-en:chunking
  - conll2003-de:chunking
  - vi-chunk:chunking
  - ud-zh-gsd:upos
  - ud-nl-alpino:upos
  - ud-en-ewt:upos
  - ud-de-gsd:upos
  - ud-hi-hdtb:upos
  - ud-id-gsd:upos
  - ud-it-isdt:upos
  - ud-ja-gsd:upos
  - ud-zh-gsd:xpos
  - ud-nl-alpino:xpos
  - ud-en-ewt:xpos
  - ud-de-gsd:xpos
  - ud-hi-hdtb:xpos
  - ud-id-gsd:xpos
  - ud-it-isdt:xpos
  - ud-ja-gsd:xpos
inputs: [word, word+char, bert]
seeds: 5
vectors: paper
recipe: potentials-paper
constraints: none
out: figures/paper/potentials
