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
    label_size: 20.0
    rank: 64.0
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: c91a05d1c7303001b8ff
  seed: 0
  trials: 12
  dev: 42.98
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
- corpus: conll2002-nl
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: b13318206623cd1416bf
  seed: 0
  trials: 12
  dev: 46.31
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
- corpus: conll2002-nl
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.01
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 200
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: 03aa59c8a6bee1f5de56
  seed: 0
  trials: 12
  dev: 46.63
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.00557
    dropout: 0.508
    start_spread: 0.304
    potential_rate: 1.05
    label_size: 46
    rank: 104
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: 0428ea183893d9b5cabd
  seed: 0
  trials: 12
  dev: 36.86
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00227
    dropout: 0.37
    start_spread: 0.124
    potential_rate: 2.52
    transition_rate: 9.05
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: 42d582ac90ea3541f7c8
  seed: 0
  trials: 12
  dev: 39.6
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - dropout
  settings:
    learning_rate: 0.00121
    dropout: 0.16
    start_spread: 0.606
    potential_rate: 1.8
    label_size: 144
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: transformer
  synthetic: false
  at:
    fraction: 0.01
    layers: 6
    criterion: likelihood
    vectors: null
    bert: null
    hidden_size: 128
  held:
    constraints: none
    epochs: 48
    kept_epoch: last
  rest: 1015235ed3ff5b8a873d
  seed: 0
  trials: 12
  dev: 39.81
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.0013
    dropout: 0.47
    start_spread: 0.0768
    potential_rate: 2.64
    label_size: 59
    rank: 68
  format_version: 1
