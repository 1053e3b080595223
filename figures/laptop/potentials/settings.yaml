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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
  model: two-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 3135684c0547137e8b5c
  trials: 2
  dev: 87.74
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: conll2000
  task: chunking
  model: three-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 7a20258a3f309724bcc0
  trials: 2
  dev: 87.3
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.194
    potential_rate: 0.774
    label_size: 70
    learning_rate: 0.014
    dropout: 0.373
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      label_size: 152
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: trilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: cadc4ca21d322c56936a
  trials: 2
  dev: 86.98
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 25
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 15
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-trilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: fc54d3b5243d2da70f0a
  trials: 2
  dev: 86.78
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
- corpus: conll2000
  task: chunking
  model: d-pentalinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: da7c6ab27c60a08c1356
  trials: 2
  dev: 86.86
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
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 102
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: conll2000
  task: chunking
  model: lan
  inputs: word
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.1
    layers: 2
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f5448d651771f4269a67
  trials: 2
  dev: 85.86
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
  held:
    constraints: decode
    epochs: 20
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
  held:
    constraints: decode
    epochs: 20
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
    dictionary: null
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 702b8c329c1bc74c4049
  trials: 2
  dev: 70.29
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    4:
      learning_rate: 0.014
      dropout: 0.373
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: three-bilinear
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
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 54de912176f936359064
  trials: 2
  dev: 69.42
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: trilinear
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
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: a3ef05ac253726a323f3
  trials: 2
  dev: 69.39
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
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    2:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    3:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    4:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
    5:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
  format_version: 2
- corpus: conll2002-es
  task: ner
  model: d-trilinear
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
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 5ee7eba53b730fbdc5a9
  trials: 2
  dev: 70.82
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
  held:
    constraints: decode
    epochs: 20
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
- corpus: conll2002-es
  task: ner
  model: d-pentalinear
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
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 1d24bced7671eeaf172f
  trials: 2
  dev: 68.63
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
- corpus: conll2002-es
  task: ner
  model: lan
  inputs: word+char
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.1
    layers: 2
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
  held:
    constraints: decode
    epochs: 20
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: 121a783773396bc68af1
  trials: 2
  dev: 65.81
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.0106
    dropout: 0.475
    start_spread: 0.11
    potential_rate: 1.37
  each_seed:
    1:
      learning_rate: 0.00559
      dropout: 0.189
      start_spread: 0.679
      potential_rate: 0.536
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
  model: two-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 3135684c0547137e8b5c
  trials: 2
  dev: 90.17
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.679
      potential_rate: 0.536
      label_size: 152
      learning_rate: 0.00559
      dropout: 0.189
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: three-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 7a20258a3f309724bcc0
  trials: 2
  dev: 90.11
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.3
    potential_rate: 1.0
    label_size: 20
    learning_rate: 0.01
    dropout: 0.25
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: trilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: cadc4ca21d322c56936a
  trials: 2
  dev: 89.79
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.705
    potential_rate: 2.44
    label_size: 15
    learning_rate: 0.0132
    dropout: 0.247
  each_seed:
    1:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    2:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    3:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    4:
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 25
      learning_rate: 0.014
      dropout: 0.373
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 15
      learning_rate: 0.0132
      dropout: 0.247
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: d-trilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: fc54d3b5243d2da70f0a
  trials: 2
  dev: 89.99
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
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 102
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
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
- corpus: ud-en-ewt
  task: upos
  model: d-pentalinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: da7c6ab27c60a08c1356
  trials: 2
  dev: 90.02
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
- corpus: ud-en-ewt
  task: upos
  model: lan
  inputs: word
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.1
    layers: 2
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 16
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: f5448d651771f4269a67
  trials: 2
  dev: 89.94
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
