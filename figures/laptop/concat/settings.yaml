tuned:
- corpus: conll2000
  task: np-chunking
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
    epochs: 40
    kept_epoch: last
  rest: 8de9535ef7e32ace43d8
  seed: 0
  trials: 12
  dev: 72.53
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
- corpus: conll2000
  task: np-chunking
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
    epochs: 40
    kept_epoch: last
  rest: a0b987fdd00762dd4a13
  seed: 0
  trials: 12
  dev: 72.89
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
- corpus: conll2000
  task: np-chunking
  model: three-bilinear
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
    epochs: 40
    kept_epoch: last
  rest: 01d54493c78e7c34a8e4
  seed: 0
  trials: 12
  dev: 72.76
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
- corpus: conll2000
  task: np-chunking
  model: trilinear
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
    epochs: 40
    kept_epoch: last
  rest: 942e79d3da6bba81e7ff
  seed: 0
  trials: 12
  dev: 71.62
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
    label_size: 12
  format_version: 1
- corpus: conll2000
  task: np-chunking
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
    epochs: 40
    kept_epoch: last
  rest: 3f7e4926cf80ad0bbb1e
  seed: 0
  trials: 12
  dev: 71.84
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - dropout
  settings:
    learning_rate: 0.00721
    dropout: 0.63
    start_spread: 0.17
    potential_rate: 1.16
    label_size: 127
    rank: 149
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: concat-1word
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
    epochs: 40
    kept_epoch: last
  rest: c288fd379cf08baed390
  seed: 0
  trials: 12
  dev: 72.25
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
  task: np-chunking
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
    epochs: 40
    kept_epoch: last
  rest: 0feb3ad0152fe234a52b
  seed: 0
  trials: 12
  dev: 72.4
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
    learning_rate: 0.00581
    dropout: 0.613
    start_spread: 0.0619
    potential_rate: 0.367
    label_size: 16
    rank: 147
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: concat-2word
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
    epochs: 40
    kept_epoch: last
  rest: 8d6c0ab5386de06832e8
  seed: 0
  trials: 12
  dev: 73.39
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
  model: three-bilinear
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
  rest: 1ae53af286aaf2f64cb3
  seed: 0
  trials: 12
  dev: 60.29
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
  model: trilinear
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
  rest: c79aadae331ed257af2d
  seed: 0
  trials: 12
  dev: 61.31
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
    label_size: 20.0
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
  model: concat-1word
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
  rest: b0f9bb97f4dee69840d7
  seed: 0
  trials: 12
  dev: 56.44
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
  model: concat-2word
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
  rest: 86ac68834545297f5fe9
  seed: 0
  trials: 12
  dev: 56.6
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.0128
    dropout: 0.532
    start_spread: 0.561
    potential_rate: 1.0
    label_size: 62
    rank: 42
  format_version: 1
