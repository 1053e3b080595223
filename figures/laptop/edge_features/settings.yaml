tuned:
- corpus: conll2000
  task: np-chunking
  model: rnn
  inputs: word+features
  recipe: fair
  encoder: rnn
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 91abd3326d246f73a6a2
  seed: 0
  trials: 12
  dev: 85.33
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - start_spread
  - potential_rate
  settings:
    learning_rate: 0.00439
    dropout: 0.62
    start_spread: 0.0508
    potential_rate: 0.331
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: lstm
  inputs: word+features
  recipe: fair
  encoder: lstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 4417379271175a929ab9
  seed: 0
  trials: 12
  dev: 86.59
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - dropout
  settings:
    learning_rate: 0.0108
    dropout: 0.633
    start_spread: 0.0611
    potential_rate: 0.39
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: softmax
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 5f137f98b1d528ea7ef9
  seed: 0
  trials: 12
  dev: 87.84
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: vanilla
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 7f1dafded2aace45d052
  seed: 0
  trials: 12
  dev: 88.97
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.0123
    dropout: 0.478
    start_spread: 0.268
    potential_rate: 0.326
    transition_rate: 15.4
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: two-bilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 2f225a42d4cca3c66925
  seed: 0
  trials: 12
  dev: 88.63
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00748
    dropout: 0.348
    start_spread: 0.116
    potential_rate: 0.359
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    edge_embedding: concat
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: adf10c75c4532389ff42
  seed: 0
  trials: 12
  dev: 88.54
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: edge-2
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 50cbfd0eb2d0fcf8c731
  seed: 0
  trials: 12
  dev: 88.52
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00581
    dropout: 0.613
    start_spread: 0.0619
    potential_rate: 0.367
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: d-quadrilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 22aa95de57f3a9baf2f4
  seed: 0
  trials: 12
  dev: 88.33
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - dropout
  settings:
    learning_rate: 0.0108
    dropout: 0.633
    start_spread: 0.0611
    potential_rate: 0.39
  format_version: 1
- corpus: conll2000
  task: chunking
  model: rnn
  inputs: word+features
  recipe: fair
  encoder: rnn
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 91abd3326d246f73a6a2
  seed: 0
  trials: 12
  dev: 82.82
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00581
    dropout: 0.613
    start_spread: 0.0619
    potential_rate: 0.367
  format_version: 1
- corpus: conll2000
  task: chunking
  model: lstm
  inputs: word+features
  recipe: fair
  encoder: lstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 4417379271175a929ab9
  seed: 0
  trials: 12
  dev: 84.61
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
  model: softmax
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 5f137f98b1d528ea7ef9
  seed: 0
  trials: 12
  dev: 87.23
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
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 7f1dafded2aace45d052
  seed: 0
  trials: 12
  dev: 88.07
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
  task: chunking
  model: two-bilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 2f225a42d4cca3c66925
  seed: 0
  trials: 12
  dev: 87.84
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: conll2000
  task: chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: adf10c75c4532389ff42
  seed: 0
  trials: 12
  dev: 87.23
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
  model: edge-2
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 50cbfd0eb2d0fcf8c731
  seed: 0
  trials: 12
  dev: 88.18
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 22aa95de57f3a9baf2f4
  seed: 0
  trials: 12
  dev: 87.24
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: rnn
  inputs: word+features
  recipe: fair
  encoder: rnn
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 91abd3326d246f73a6a2
  seed: 0
  trials: 12
  dev: 84.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00691
    dropout: 0.379
    start_spread: 0.108
    potential_rate: 0.633
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: lstm
  inputs: word+features
  recipe: fair
  encoder: lstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 4417379271175a929ab9
  seed: 0
  trials: 12
  dev: 85.53
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: softmax
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 5f137f98b1d528ea7ef9
  seed: 0
  trials: 12
  dev: 86.46
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.0101
    dropout: 0.225
    start_spread: 0.135
    potential_rate: 0.359
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: vanilla
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 7f1dafded2aace45d052
  seed: 0
  trials: 12
  dev: 86.69
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.0068
    dropout: 0.222
    start_spread: 0.847
    potential_rate: 0.998
    transition_rate: 4.1
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: two-bilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 2f225a42d4cca3c66925
  seed: 0
  trials: 12
  dev: 86.5
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0138
    dropout: 0.342
    start_spread: 0.536
    potential_rate: 1.01
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: adf10c75c4532389ff42
  seed: 0
  trials: 12
  dev: 86.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: edge-2
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 50cbfd0eb2d0fcf8c731
  seed: 0
  trials: 12
  dev: 86.31
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.0101
    dropout: 0.247
    start_spread: 0.118
    potential_rate: 0.361
  format_version: 1
- corpus: ud-en-ewt
  task: upos
  model: d-quadrilinear
  inputs: word+features
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.02
    layers: 1
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 22aa95de57f3a9baf2f4
  seed: 0
  trials: 12
  dev: 85.36
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: rnn
  inputs: word+features
  recipe: fair
  encoder: rnn
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 1a5a4f7865938333cc4a
  seed: 0
  trials: 12
  dev: 73.36
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0138
    dropout: 0.342
    start_spread: 0.536
    potential_rate: 1.01
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: lstm
  inputs: word+features
  recipe: fair
  encoder: lstm
  synthetic: false
  at:
    fraction: 0.03
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: f8599c62223cddabd325
  seed: 0
  trials: 12
  dev: 75.51
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: softmax
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 7b9dd63398666e449aa7
  seed: 0
  trials: 12
  dev: 76.08
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - start_spread
  - potential_rate
  settings:
    learning_rate: 0.00439
    dropout: 0.62
    start_spread: 0.0508
    potential_rate: 0.331
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: vanilla
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 60779f291e11baf74ebe
  seed: 0
  trials: 12
  dev: 76.95
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - potential_rate
  settings:
    learning_rate: 0.0123
    dropout: 0.478
    start_spread: 0.268
    potential_rate: 0.326
    transition_rate: 15.4
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: two-bilinear
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: b6bc3ff8cd731d1dd12f
  seed: 0
  trials: 12
  dev: 77.07
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00581
    dropout: 0.613
    start_spread: 0.0619
    potential_rate: 0.367
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.03
    layers: null
    criterion: likelihood
    vectors: null
    bert: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 4cabca7ec5473a9493d3
  seed: 0
  trials: 12
  dev: 77.13
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00216
    dropout: 0.47
    start_spread: 0.0768
    potential_rate: 2.64
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: edge-2
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 877402ad5c11fd008789
  seed: 0
  trials: 12
  dev: 77.35
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00581
    dropout: 0.613
    start_spread: 0.0619
    potential_rate: 0.367
  format_version: 1
- corpus: ud1.4-zh-gsd
  task: segmentation
  model: d-quadrilinear
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 292a5a57b47f507a46d7
  seed: 0
  trials: 12
  dev: 77.41
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - dropout
  settings:
    learning_rate: 0.0108
    dropout: 0.633
    start_spread: 0.0611
    potential_rate: 0.39
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    edge_embedding: bigram
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 454a9fbc89ad386bd3e6
  seed: 0
  trials: 12
  dev: 87.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - dropout
  settings:
    learning_rate: 0.0108
    dropout: 0.633
    start_spread: 0.0611
    potential_rate: 0.39
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
    edge_embedding: feedforward
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: c858a42264d86d53013e
  seed: 0
  trials: 12
  dev: 87.95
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
  task: np-chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: margin
    vectors: glove.6B.50d
    bert: null
    edge_embedding: concat
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: b1274c3525486baadda0
  seed: 0
  trials: 12
  dev: 88.05
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
- corpus: conll2000
  task: np-chunking
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.02
    layers: null
    criterion: likelihood
    vectors: null
    bert: null
    edge_embedding: concat
  held:
    word_size: 50
    hidden_size: 100
    constraints: none
    epochs: 16
    kept_epoch: last
  rest: 04e96eae532f0731cf9e
  seed: 0
  trials: 12
  dev: 88.15
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
  format_version: 1
