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
  held:
    constraints: none
    epochs: 15
  rest: 1b3896ebb0fd1c5fe8bf
  seed: 0
  trials: 12
  dev: 69.36
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
    transition_rate: 10.0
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
  held:
    constraints: none
    epochs: 15
  rest: c6d627a6ac60251e5793
  seed: 0
  trials: 12
  dev: 68.65
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
  format_version: 1
