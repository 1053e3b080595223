tuned:
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: eb4183441ff1aedf6f5d
  seed: 0
  trials: 12
  dev: 70.4
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00557
    dropout: 0.508
    start_spread: 0.304
    potential_rate: 1.05
    transition_rate: 4.22
  format_version: 1
- corpus: conll2000
  task: chunking
  model: two-bilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 1183f54a219c6260f9b3
  seed: 0
  trials: 12
  dev: 70.24
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge: []
  settings:
    learning_rate: 0.00557
    dropout: 0.508
    start_spread: 0.304
    potential_rate: 1.05
    label_size: 46
  format_version: 1
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: f906eb305fce64b354ae
  seed: 0
  trials: 12
  dev: 71.16
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - start_spread
  settings:
    learning_rate: 0.00921
    dropout: 0.585
    start_spread: 0.938
    potential_rate: 1.89
    label_size: 51
    rank: 134
  format_version: 1
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 3d5c6cee7f538d07a390
  seed: 0
  trials: 12
  dev: 68.41
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.00106
    dropout: 0.236
    start_spread: 0.484
    potential_rate: 2.63
    transition_rate: 24.2
  format_version: 1
- corpus: conll2000
  task: chunking
  model: two-bilinear
  inputs: word
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 3c7fcf71306d18c2d44d
  seed: 0
  trials: 12
  dev: 68.93
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - label_size
  settings:
    learning_rate: 0.00174
    dropout: 0.241
    start_spread: 0.22
    potential_rate: 2.34
    label_size: 190
  format_version: 1
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: e36107439a0a03976b64
  seed: 0
  trials: 12
  dev: 67.29
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.003
    dropout: 0.33
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    rank: 64
  format_version: 1
