# Hu et al. (2020), appendices A.3 to A.5. The paper does not say how many seeds it tuned with,
# and LAN needs two layers at least.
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
grids:
  - model: [two-bilinear, three-bilinear, trilinear]
    label_size: &label_sizes [20, 50, 100, 200]
  - model: [d-trilinear, d-quadrilinear, d-pentalinear]
    label_size: *label_sizes
    rank: [64, 128, 256, 384, 600]
  - corpora: [conll2003-en:ner, conll2003-de:ner, conll2002-nl:ner, conll2002-es:ner]
    model: [concat-1word, concat-2word]
    label_size: *label_sizes
    rank: [64, 128, 256, 384]
  - corpora: &english_and_german
      - conll2003-en:ner
      - conll2003-de:ner
      - conll2003-en:chunking
      - conll2003-de:chunking
      - ud-en-ewt:upos
      - ud-de-gsd:upos
      - ud-en-ewt:xpos
      - ud-de-gsd:xpos
    model: &four [softmax, vanilla, d-trilinear, d-quadrilinear]
    hidden_size: [200, 512]
  - corpora: *english_and_german
    model: *four
    learning_rate: [0.03, 0.1, 0.3]
  - model: lan
    hidden_size: [100, 200, 400]
    layers: [2, 3, 4]
    learning_rate: [0.003, 0.01, 0.03]
    rate_decay: [0.03, 0.035, 0.04]
seeds: 3
vectors: paper
recipe: potentials-paper
constraints: none
out: figures/paper/tuning
