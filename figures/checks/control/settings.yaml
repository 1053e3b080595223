tuned:
- corpus: conll2002-es
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  trials: 12
  dev: 69.36
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings: {}
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  trials: 12
  dev: 68.65
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge: []
  settings: {}
  format_version: 1
