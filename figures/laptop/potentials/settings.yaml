tuned:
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
  model: three-bilinear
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
  rest: 5a976ff5574f1d23ea45
  seed: 0
  trials: 12
  dev: 82.13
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
  model: trilinear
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
  rest: a7999fa8a04802c9189e
  seed: 0
  trials: 12
  dev: 81.53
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
    label_size: 19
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
  model: d-pentalinear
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
  rest: 458d6b66dbf314020f8a
  seed: 0
  trials: 12
  dev: 81.31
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
  model: lan
  inputs: word
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.04
    layers: 2
    criterion: likelihood
    vectors: glove.6B.50d
    bert: null
  held:
    constraints: none
    epochs: 32
    kept_epoch: last
  rest: a3b5115fd2f9f9cc2435
  seed: 0
  trials: 12
  dev: 79.41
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
- corpus: conll2002-es
  task: ner
  model: softmax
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
  rest: 17ed9f59cd0ea508da0c
  seed: 0
  trials: 12
  dev: 54.65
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
    label_size: 20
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
  model: d-pentalinear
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
  rest: ee8d784e10de5d14b809
  seed: 0
  trials: 12
  dev: 59.3
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - rank
  settings:
    learning_rate: 0.00352
    dropout: 0.511
    start_spread: 0.386
    potential_rate: 0.798
    label_size: 153
    rank: 194
  format_version: 1
- corpus: conll2002-es
  task: ner
  model: lan
  inputs: word+char
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.03
    layers: 2
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 88312c7fd6a4d00c22a8
  seed: 0
  trials: 12
  dev: 49.9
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
  model: three-bilinear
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
  rest: 060bf800cacde8688b7b
  seed: 0
  trials: 12
  dev: 57.87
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
  model: trilinear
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
  rest: 4bd665f0aa2dbfa1362b
  seed: 0
  trials: 12
  dev: 58.16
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
- corpus: conll2002-nl
  task: ner
  model: d-pentalinear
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
  rest: f99f315addfb294a730c
  seed: 0
  trials: 12
  dev: 55.7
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
- corpus: conll2002-nl
  task: ner
  model: lan
  inputs: word+char
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.04
    layers: 2
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 20
    kept_epoch: last
  rest: 6218744b2af5386836f7
  seed: 0
  trials: 12
  dev: 53.73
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
- corpus: ud-vi-vtb
  task: upos
  model: softmax
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: bfa5f5ed0b531057413d
  seed: 0
  trials: 12
  dev: 86.25
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.0121
    dropout: 0.619
    start_spread: 0.28
    potential_rate: 0.558
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: vanilla
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: 321903214c98c09e3dec
  seed: 0
  trials: 12
  dev: 86.67
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0143
    dropout: 0.55
    start_spread: 0.199
    potential_rate: 1.81
    transition_rate: 1.5
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: two-bilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: a395455f23ce4d202488
  seed: 0
  trials: 12
  dev: 86.58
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
    label_size: 21
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: three-bilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: 235c9317d2917f35f82f
  seed: 0
  trials: 12
  dev: 86.23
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
    label_size: 21
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: trilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: e716563cf48d069e4691
  seed: 0
  trials: 12
  dev: 86.11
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
- corpus: ud-vi-vtb
  task: upos
  model: d-trilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: 8717c2b84b9340652441
  seed: 0
  trials: 12
  dev: 86.37
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0141
    dropout: 0.525
    start_spread: 0.72
    potential_rate: 0.522
    label_size: 39
    rank: 147
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: d-quadrilinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: 6bf568cf185f2a00714b
  seed: 0
  trials: 12
  dev: 86.06
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0141
    dropout: 0.525
    start_spread: 0.72
    potential_rate: 0.522
    label_size: 39
    rank: 147
  format_version: 1
- corpus: ud-vi-vtb
  task: upos
  model: d-pentalinear
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.5
    layers: 1
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: 26e1a967b7e386009ac4
  seed: 0
  trials: 12
  dev: 86.05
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
- corpus: ud-vi-vtb
  task: upos
  model: lan
  inputs: word
  recipe: fair
  encoder: lan
  synthetic: false
  at:
    fraction: 0.5
    layers: 2
    criterion: likelihood
    vectors: null
    bert: null
  held:
    constraints: none
    epochs: 24
    kept_epoch: last
  rest: bc1142ded1d8b4deedb4
  seed: 0
  trials: 12
  dev: 85.75
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0147
    dropout: 0.331
    start_spread: 0.104
    potential_rate: 0.678
  format_version: 1
