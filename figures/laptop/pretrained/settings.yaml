tuned:
- corpus: wnut17
  task: ner
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.05
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    constraints: none
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    kept_epoch: last
  rest: b43f7e77f0bf0d34812d
  seed: 0
  trials: 12
  dev: 39.5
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
- corpus: wnut17
  task: ner
  model: vanilla
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.05
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: 2e0f33b13cac57749c46
  seed: 0
  trials: 12
  dev: 42.11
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
- corpus: wnut17
  task: ner
  model: two-bilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.05
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: 14972883f991654d144b
  seed: 0
  trials: 12
  dev: 44.97
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge: []
  settings:
    learning_rate: 0.00542
    dropout: 0.623
    start_spread: 0.295
    potential_rate: 0.883
    label_size: 75
  format_version: 1
- corpus: wnut17
  task: ner
  model: d-quadrilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.05
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: 43b12258a752b6852258
  seed: 0
  trials: 12
  dev: 46.97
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
- corpus: ud-en-partut
  task: upos
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.07
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    constraints: none
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    kept_epoch: last
  rest: 951577cd140f18b3c101
  seed: 0
  trials: 12
  dev: 90.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings: &id001
    learning_rate: 0.0101
    dropout: 0.225
    start_spread: 0.135
    potential_rate: 0.359
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: vanilla
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.07
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: a6fc57cc2342ad02e174
  seed: 0
  trials: 12
  dev: 90.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00949
    dropout: 0.414
    start_spread: 0.274
    potential_rate: 2.53
    transition_rate: 1.27
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: two-bilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.07
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: 1e4341210262e263c47c
  seed: 0
  trials: 12
  dev: 89.6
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
- corpus: ud-en-partut
  task: upos
  model: d-quadrilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.07
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    constraints: none
    kept_epoch: last
  rest: ba65ade43fb5428e6c72
  seed: 0
  trials: 12
  dev: 87.51
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - learning_rate
  - potential_rate
  - label_size
  settings:
    learning_rate: 0.0149
    dropout: 0.553
    start_spread: 0.143
    potential_rate: 2.99
    label_size: 17
    rank: 66
  format_version: 1
- corpus: wnut17
  task: ner
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.05
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    constraints: decode
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    kept_epoch: last
  rest: 35e4f964579ad1a75d11
  seed: 0
  trials: 12
  dev: 39.97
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
- corpus: ud-en-partut
  task: upos
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.07
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    bert_rate: 0.0
    constraints: decode
    epochs: 24
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    kept_epoch: last
  rest: c0f27e4691c4899cf72c
  seed: 0
  trials: 12
  dev: 90.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings: *id001
  format_version: 1
- corpus: wnut17
  task: ner
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.05
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    constraints: none
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    kept_epoch: last
  rest: 29e2ebb5382a1a2b4a69
  seed: 0
  trials: 12
  dev: 43.35
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00223
    bert_rate: 0.000225
    dropout: 0.181
    start_spread: 0.256
    potential_rate: 0.796
  format_version: 1
- corpus: wnut17
  task: ner
  model: vanilla
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.05
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: 64fe71515261bc98c9d8
  seed: 0
  trials: 12
  dev: 47.04
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.002
    bert_rate: 0.00014
    dropout: 0.1
    start_spread: 0.1
    potential_rate: 1.0
    transition_rate: 10.0
  format_version: 1
- corpus: wnut17
  task: ner
  model: two-bilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.05
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: 0acb6a4bfbe040a4ffcc
  seed: 0
  trials: 12
  dev: 45.05
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.00119
    bert_rate: 0.000256
    dropout: 0.137
    start_spread: 0.274
    potential_rate: 0.313
    label_size: 75
  format_version: 1
- corpus: wnut17
  task: ner
  model: d-quadrilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.05
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: cd3ee5f1a66bfeb0dcd9
  seed: 0
  trials: 12
  dev: 42.3
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.00223
    bert_rate: 0.000225
    dropout: 0.181
    start_spread: 0.256
    potential_rate: 0.796
    label_size: 81
    rank: 71
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.07
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    constraints: none
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    kept_epoch: last
  rest: 0e713f839d43faf61c9f
  seed: 0
  trials: 12
  dev: 91.4
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings: &id002
    learning_rate: 0.00572
    bert_rate: 0.00027
    dropout: 0.138
    start_spread: 0.518
    potential_rate: 0.394
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: vanilla
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.07
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: 7b842eabac59765e7f82
  seed: 0
  trials: 12
  dev: 91.73
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - dropout
  settings:
    learning_rate: 0.00369
    bert_rate: 0.000316
    dropout: 0.294
    start_spread: 0.548
    potential_rate: 0.868
    transition_rate: 14.2
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: two-bilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.07
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: 7d8a2eed2b19dee63f3a
  seed: 0
  trials: 12
  dev: 91.92
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.00119
    bert_rate: 0.000256
    dropout: 0.137
    start_spread: 0.274
    potential_rate: 0.313
    label_size: 75
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: d-quadrilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.07
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    constraints: none
    kept_epoch: last
  rest: f98574b89ece8bf9f9e1
  seed: 0
  trials: 12
  dev: 89.16
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.00549
    bert_rate: 0.000251
    dropout: 0.0507
    start_spread: 0.1
    potential_rate: 0.61
    label_size: 21
    rank: 155
  format_version: 1
- corpus: wnut17
  task: ner
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.05
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    constraints: decode
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    kept_epoch: last
  rest: ff2fb27c1ff28f22c5c8
  seed: 0
  trials: 12
  dev: 43.33
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00223
    bert_rate: 0.000225
    dropout: 0.181
    start_spread: 0.256
    potential_rate: 0.796
  format_version: 1
- corpus: ud-en-partut
  task: upos
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.07
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    constraints: decode
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    kept_epoch: last
  rest: 0138277e3488ce9aeaeb
  seed: 0
  trials: 12
  dev: 91.4
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings: *id002
  format_version: 1
