tuned:
- corpus: conll2000
  task: chunking
  model: softmax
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
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 5066819039ba58019fd4
  seed: 0
  trials: 12
  dev: 68.16
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00557
    dropout: 0.508
    start_spread: 0.304
    potential_rate: 1.05
  format_version: 1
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
  model: d-trilinear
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
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 7c359127c40795058625
  seed: 0
  trials: 12
  dev: 70.82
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
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 7b4bde7c42fa0e53908b
  seed: 0
  trials: 12
  dev: 80.5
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
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 8f4f9a8763bad8d8c986
  seed: 0
  trials: 12
  dev: 82.2
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.00689
    dropout: 0.369
    start_spread: 0.723
    potential_rate: 2.76
    transition_rate: 3.68
  format_version: 1
- corpus: conll2000
  task: chunking
  model: two-bilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: ea0a74d903ca52308fae
  seed: 0
  trials: 12
  dev: 82.26
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.00548
    dropout: 0.464
    start_spread: 0.587
    potential_rate: 2.74
    label_size: 50
  format_version: 1
- corpus: conll2000
  task: chunking
  model: d-trilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 2fd4ba1e76db807eaf3a
  seed: 0
  trials: 12
  dev: 81.6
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
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: d99ecfd13624d957cde8
  seed: 0
  trials: 12
  dev: 82.16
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
  model: softmax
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
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 2d3827391ff49e5ae2b9
  seed: 0
  trials: 12
  dev: 39.71
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00557
    dropout: 0.508
    start_spread: 0.304
    potential_rate: 1.05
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
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: ac785dbdb9a2490ba88d
  seed: 0
  trials: 12
  dev: 43.37
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.00177
    dropout: 0.236
    start_spread: 0.484
    potential_rate: 2.63
    transition_rate: 24.2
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
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: ff72845d59f8df9a7333
  seed: 0
  trials: 12
  dev: 46.35
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - dropout
  settings:
    learning_rate: 0.00202
    dropout: 0.16
    start_spread: 0.606
    potential_rate: 1.8
    label_size: 144
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: d-trilinear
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
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: aea5695c51d669050e84
  seed: 0
  trials: 12
  dev: 41.89
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    rank: 64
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
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: dade494992405827beea
  seed: 0
  trials: 12
  dev: 45.54
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    rank: 64
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: softmax
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 1a9cbd83cc9c36dcdf2c
  seed: 0
  trials: 12
  dev: 56.26
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00423
    dropout: 0.473
    start_spread: 0.185
    potential_rate: 2.34
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 6a515c1608f00488def3
  seed: 0
  trials: 12
  dev: 58.92
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00691
    dropout: 0.379
    start_spread: 0.108
    potential_rate: 0.633
    transition_rate: 9.26
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 98188d8758a0df02ceed
  seed: 0
  trials: 12
  dev: 59.03
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.00689
    dropout: 0.369
    start_spread: 0.723
    potential_rate: 2.76
    label_size: 41
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: d-trilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 2547e55dbc11e5eefffe
  seed: 0
  trials: 12
  dev: 58.09
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.005
    dropout: 0.5
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20.0
    rank: 64.0
  format_version: 1
- corpus: conll2002-nl
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: f0b894df7aabd47302be
  seed: 0
  trials: 12
  dev: 58.7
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
