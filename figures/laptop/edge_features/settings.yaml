tuned:
- corpus: ud2.5-ja-gsd
  task: segmentation
  model: vanilla
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: decode
    epochs: 12
    kept_epoch: last
  rest: cee4737ba2be9bf26cb9
  trials: 4
  dev: 86.98
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
    transition_rate: 6.55
  each_seed:
    1:
      learning_rate: 0.0108
      dropout: 0.529
      start_spread: 0.0589
      potential_rate: 1.38
      transition_rate: 10.4
    2:
      learning_rate: 0.0134
      dropout: 0.244
      start_spread: 0.717
      potential_rate: 2.4
      transition_rate: 11.1
    3:
      learning_rate: 0.0102
      dropout: 0.275
      start_spread: 0.21
      potential_rate: 1.65
      transition_rate: 5.64
    4:
      learning_rate: 0.00926
      dropout: 0.428
      start_spread: 0.194
      potential_rate: 0.774
      transition_rate: 6.18
    5:
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
  format_version: 2
- corpus: ud2.5-ja-gsd
  task: segmentation
  model: edge-1
  inputs: word+features
  recipe: fair
  encoder: null
  synthetic: false
  at:
    fraction: 0.1
    layers: null
    criterion: likelihood
    vectors: null
    bert: null
    dictionary: null
  held:
    word_size: 50
    hidden_size: 100
    constraints: decode
    epochs: 12
    kept_epoch: last
  rest: e0a76794120b171d2eaf
  trials: 4
  dev: 86.04
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.0134
    dropout: 0.244
    start_spread: 0.717
    potential_rate: 2.4
  each_seed:
    1:
      learning_rate: 0.005
      dropout: 0.5
      start_spread: 0.3
      potential_rate: 1.0
    2:
      learning_rate: 0.0134
      dropout: 0.244
      start_spread: 0.717
      potential_rate: 2.4
    3:
      learning_rate: 0.00628
      dropout: 0.556
      start_spread: 0.11
      potential_rate: 1.37
    4:
      learning_rate: 0.00926
      dropout: 0.428
      start_spread: 0.194
      potential_rate: 0.774
    5:
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
  format_version: 2
- corpus: ud2.5-ja-gsd
  task: segmentation
  model: edge-2
  inputs: word+features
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
    word_size: 50
    hidden_size: 100
    constraints: decode
    epochs: 12
    kept_epoch: last
  rest: b25b3c5b2f9714ae31b0
  trials: 4
  dev: 87.14
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge:
  - learning_rate
  settings:
    learning_rate: 0.0134
    dropout: 0.244
    start_spread: 0.717
    potential_rate: 2.4
  each_seed:
    1:
      learning_rate: 0.0108
      dropout: 0.529
      start_spread: 0.0589
      potential_rate: 1.38
    2:
      learning_rate: 0.0134
      dropout: 0.244
      start_spread: 0.717
      potential_rate: 2.4
    3:
      learning_rate: 0.0102
      dropout: 0.275
      start_spread: 0.21
      potential_rate: 1.65
    4:
      learning_rate: 0.00926
      dropout: 0.428
      start_spread: 0.194
      potential_rate: 0.774
    5:
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
  format_version: 2
