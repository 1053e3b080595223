tuned:
- corpus: mine
  task: null
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: vectors.txt
    bert: null
  held:
    word_size: 6
    hidden_size: 10
    label_size: 3
    rank: 4
    constraints: none
    epochs: 2
  rest: 40a3e16010401a7f4f99
  seed: 0
  trials: 3
  dev: 9.86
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
- corpus: mine
  task: null
  model: d-trilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: vectors.txt
    bert: null
  held:
    word_size: 6
    hidden_size: 10
    label_size: 3
    rank: 4
    constraints: none
    epochs: 2
  rest: f6983b9cc4b26645469f
  seed: 0
  trials: 3
  dev: 28.36
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
  format_version: 1
