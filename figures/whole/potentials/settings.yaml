tuned:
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
  model: two-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: d24f5686514c7347a612
  trials: 2
  dev: 94.77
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
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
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
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    dictionary: null
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 9432ff5017a745143f3d
  trials: 2
  dev: 94.45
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
  held:
    constraints: decode
    epochs: 10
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
  held:
    constraints: decode
    epochs: 10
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
  model: two-bilinear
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
  held:
    constraints: decode
    epochs: 10
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: a3192f12bc7303b0b99b
  trials: 2
  dev: 81.27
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
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
  held:
    constraints: decode
    epochs: 10
    batch_size: 32
    kept_epoch: last
    precision: auto
  rest: b90900bde6751ef52689
  trials: 2
  dev: 81.61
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
    fraction: 1.0
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
  held:
    constraints: decode
    epochs: 10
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
  model: two-bilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: d24f5686514c7347a612
  trials: 2
  dev: 94.15
  searched:
  - start_spread
  - potential_rate
  - label_size
  - learning_rate
  - dropout
  at_edge: []
  settings:
    start_spread: 0.679
    potential_rate: 0.536
    label_size: 152
    learning_rate: 0.00559
    dropout: 0.189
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
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
    5:
      start_spread: 0.3
      potential_rate: 1.0
      label_size: 20
      learning_rate: 0.01
      dropout: 0.25
  format_version: 2
- corpus: ud-en-ewt
  task: upos
  model: d-trilinear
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
    batch_size: 32
    input_dropout: 0.0
    kept_epoch: last
    precision: auto
  rest: 9432ff5017a745143f3d
  trials: 2
  dev: 94.04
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
  held:
    constraints: decode
    table_rate: 3.0
    epochs: 12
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
