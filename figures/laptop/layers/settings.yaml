tuned:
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
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 3
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 6f90d6ac4b8bd014ce94
  seed: 0
  trials: 12
  dev: 81.72
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00379
    dropout: 0.37
    start_spread: 0.124
    potential_rate: 2.52
    transition_rate: 9.05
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
    layers: 3
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: ab232cb17a21817841a3
  seed: 0
  trials: 12
  dev: 81.78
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
- corpus: conll2000
  task: chunking
  model: d-trilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 3
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 47d73531eeba587333ae
  seed: 0
  trials: 12
  dev: 80.85
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.0064
    dropout: 0.458
    start_spread: 0.845
    potential_rate: 1.44
    label_size: 39
    rank: 71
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
    layers: 3
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: 50d5fb23cb1b0e435170
  seed: 0
  trials: 12
  dev: 80.91
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - label_size
  settings:
    learning_rate: 0.00413
    dropout: 0.274
    start_spread: 0.26
    potential_rate: 1.92
    label_size: 16
    rank: 80
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 143cd66041d19307dda6
  seed: 0
  trials: 12
  dev: 59.55
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - transition_rate
  settings:
    learning_rate: 0.00198
    dropout: 0.555
    start_spread: 0.291
    potential_rate: 0.613
    transition_rate: 26.9
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 4952a82b23509b4e44c4
  seed: 0
  trials: 12
  dev: 59.77
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge: []
  settings:
    learning_rate: 0.00949
    dropout: 0.414
    start_spread: 0.274
    potential_rate: 2.53
    label_size: 19
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: d-trilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 72579157a4d1e188c0f3
  seed: 0
  trials: 12
  dev: 60.85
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
- corpus: conll2002-es
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 73c998d5d6836226baa4
  seed: 0
  trials: 12
  dev: 60.24
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.00216
    dropout: 0.47
    start_spread: 0.0768
    potential_rate: 2.64
    label_size: 59
    rank: 68
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 3
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: bcdab057537e6324a5fb
  seed: 0
  trials: 12
  dev: 60.42
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00379
    dropout: 0.37
    start_spread: 0.124
    potential_rate: 2.52
    transition_rate: 9.05
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: two-bilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 3
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 69e644a56609bbc4a76c
  seed: 0
  trials: 12
  dev: 61.27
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
- corpus: conll2002-es
  task: ner
  model: d-trilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 3
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: bf87013e6bf5f37da6fa
  seed: 0
  trials: 12
  dev: 61.05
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
- corpus: conll2002-es
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 3
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 46074c3efea5efd9cab4
  seed: 0
  trials: 12
  dev: 60.21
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
