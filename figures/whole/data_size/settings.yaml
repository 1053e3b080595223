tuned:
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f65fa221110a28315766
  trials: 2
  dev: 86.54
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f117b6065cd8ac4bc4ba
  trials: 2
  dev: 87.14
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    transition_rate: 10.0
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 5132dcc13d58cf371de6
  trials: 2
  dev: 87.39
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    rank: 64
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      rank: 136
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: softmax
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
    dictionary: null
    epochs: 20
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: e6e60a870e4c4c56aa11
  trials: 2
  dev: 70.0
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    4:
      learning_rate: 0.014
      dropout: 0.373
      start_spread: 0.194
      potential_rate: 0.774
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
  format_version: 2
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
    dictionary: null
    epochs: 20
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: bfd8b771476799f4885b
  trials: 2
  dev: 70.03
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    3:
      learning_rate: 0.0106
      dropout: 0.475
      start_spread: 0.11
      potential_rate: 1.37
      transition_rate: 11.5
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: d-quadrilinear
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
    dictionary: null
    epochs: 20
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: c68ca94e28e9514a530d
  trials: 2
  dev: 70.37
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    2:
      learning_rate: 0.0041
      dropout: 0.461
      start_spread: 0.131
      potential_rate: 0.822
      label_size: 162
      rank: 123
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f65fa221110a28315766
  trials: 2
  dev: 89.96
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f117b6065cd8ac4bc4ba
  trials: 2
  dev: 90.07
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    transition_rate: 6.55
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.1
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 16
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 5132dcc13d58cf371de6
  trials: 2
  dev: 90.09
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    label_size: 31
    rank: 102
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      rank: 136
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 102
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 07cbcb72173d0fa7fbae
  trials: 2
  dev: 91.37
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 4a64452869b053d70095
  trials: 2
  dev: 91.67
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    transition_rate: 10.0
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.11
      potential_rate: 1.37
      transition_rate: 11.5
      learning_rate: 0.0106
      dropout: 0.475
    4:
      start_spread: 0.194
      potential_rate: 0.774
      transition_rate: 6.18
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 5d4063e9f3544570a0b5
  trials: 2
  dev: 91.85
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    label_size: 152
    rank: 86
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      label_size: 152
      rank: 86
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: softmax
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: df29d41623aaa391f14d
  trials: 2
  dev: 76.06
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    3:
      learning_rate: 0.0106
      dropout: 0.475
      start_spread: 0.11
      potential_rate: 1.37
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 7e14a0f364e4f8f96b8b
  trials: 2
  dev: 76.18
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 3f37e92d8055ba0104cc
  trials: 2
  dev: 76.34
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.0041
    dropout: 0.461
    start_spread: 0.131
    potential_rate: 0.822
    label_size: 162
    rank: 123
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    2:
      learning_rate: 0.0041
      dropout: 0.461
      start_spread: 0.131
      potential_rate: 0.822
      label_size: 162
      rank: 123
    3:
      learning_rate: 0.0106
      dropout: 0.475
      start_spread: 0.11
      potential_rate: 1.37
      label_size: 17
      rank: 114
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 07cbcb72173d0fa7fbae
  trials: 2
  dev: 92.23
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 4a64452869b053d70095
  trials: 2
  dev: 92.34
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    transition_rate: 1.34
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      transition_rate: 1.34
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.3
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 14
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 5d4063e9f3544570a0b5
  trials: 2
  dev: 92.56
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    label_size: 31
    rank: 102
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 102
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: edda71d1d206c28668c0
  trials: 2
  dev: 94.24
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 7df94d848c3e6f4ca0cd
  trials: 2
  dev: 94.64
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    transition_rate: 6.55
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: e96a5ce7b4ed0faf6ff4
  trials: 2
  dev: 94.7
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.194
    potential_rate: 0.774
    label_size: 70
    rank: 136
    learning_rate: 0.014
    dropout: 0.373
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      rank: 136
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 102
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: softmax
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 10
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 6dab8ca8b6f19555352f
  trials: 2
  dev: 81.02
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: vanilla
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 10
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 01bf77e8a352a9fd7d89
  trials: 2
  dev: 81.48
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: d-quadrilinear
  inputs: word+char
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
    epochs: 10
  held:
    constraints: decode
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: dabc791103faaa044886
  trials: 2
  dev: 80.92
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: edda71d1d206c28668c0
  trials: 2
  dev: 93.85
  searched:
  - start_spread
  - potential_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 7df94d848c3e6f4ca0cd
  trials: 2
  dev: 93.99
  searched:
  - start_spread
  - potential_rate
  - transition_rate
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    transition_rate: 10.0
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      transition_rate: 10.0
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
    epochs: 12
  held:
    constraints: decode
    table_rate: 3.0
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: e96a5ce7b4ed0faf6ff4
  trials: 2
  dev: 94.14
  searched:
  - start_spread
  - potential_rate
  - label_size
  - rank
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    label_size: 152
    rank: 86
    learning_rate: 0.00559
    dropout: 0.189
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      label_size: 152
      rank: 86
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      rank: 64
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
