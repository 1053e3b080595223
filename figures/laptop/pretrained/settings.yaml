tuned:
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: none
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: b96b6ede2e5a53b011f3
  trials: 2
  dev: 91.33
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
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
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: decode
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: db8884158b35ac743c72
  trials: 2
  dev: 91.33
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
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
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: none
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: 3c7b36dc041a76d9cb06
  trials: 2
  dev: 91.2
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
    transition_rate: 6.55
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
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: decode
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: 0fa6b77f37477f813603
  trials: 2
  dev: 91.2
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
    transition_rate: 6.55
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
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: none
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: 3369c1099dbce796f937
  trials: 2
  dev: 91.35
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
    label_size: 31
    rank: 77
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
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 77
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: bert
  recipe: fair
  encoder: bilstm
  synthetic: false
  at:
    fraction: 0.04
    layers: 1
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    bert_rate: 0.0
    constraints: decode
    epochs: null
    patience: null
    precision: float32
    weight_decay: 0.1
  held:
    batch_size: 8
    kept_epoch: last
  rest: ddcd38aaf228a75d8451
  trials: 2
  dev: 91.35
  searched:
  - learning_rate
  - dropout
  - start_spread
  - potential_rate
  - label_size
  - rank
  at_edge: []
  settings:
    learning_rate: 0.00855
    dropout: 0.271
    start_spread: 0.705
    potential_rate: 2.44
    label_size: 31
    rank: 77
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
      learning_rate: 0.00855
      dropout: 0.271
      start_spread: 0.705
      potential_rate: 2.44
      label_size: 31
      rank: 77
  format_version: 2
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: none
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: 939f6220eb72d39a6dfe
  trials: 2
  dev: 92.38
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00342
    bert_rate: 0.00024
    dropout: 0.0728
    start_spread: 0.705
    potential_rate: 2.44
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
    4:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    5:
      learning_rate: 0.00342
      bert_rate: 0.00024
      dropout: 0.0728
      start_spread: 0.705
      potential_rate: 2.44
  format_version: 2
- corpus: conll2000
  task: chunking
  model: softmax
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: decode
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: ebda0c7f637d3a6222fc
  trials: 2
  dev: 92.38
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  at_edge: []
  settings:
    learning_rate: 0.00342
    bert_rate: 0.00024
    dropout: 0.0728
    start_spread: 0.705
    potential_rate: 2.44
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
    4:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
    5:
      learning_rate: 0.00342
      bert_rate: 0.00024
      dropout: 0.0728
      start_spread: 0.705
      potential_rate: 2.44
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: none
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: 02988d852326be261997
  trials: 2
  dev: 92.21
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00251
    bert_rate: 0.000148
    dropout: 0.244
    start_spread: 0.11
    potential_rate: 1.37
    transition_rate: 11.5
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
      transition_rate: 11.5
    4:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    5:
      learning_rate: 0.00342
      bert_rate: 0.00024
      dropout: 0.0728
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
  format_version: 2
- corpus: conll2000
  task: chunking
  model: vanilla
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: decode
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: 841c1bcead47816f6225
  trials: 2
  dev: 92.21
  searched:
  - learning_rate
  - bert_rate
  - dropout
  - start_spread
  - potential_rate
  - transition_rate
  at_edge: []
  settings:
    learning_rate: 0.00251
    bert_rate: 0.000148
    dropout: 0.244
    start_spread: 0.11
    potential_rate: 1.37
    transition_rate: 11.5
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
      transition_rate: 11.5
    4:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      transition_rate: 10.0
    5:
      learning_rate: 0.00342
      bert_rate: 0.00024
      dropout: 0.0728
      start_spread: 0.705
      potential_rate: 2.44
      transition_rate: 6.55
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: none
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: 51cf303ef4e4e95a8a8f
  trials: 2
  dev: 91.49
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
    learning_rate: 0.00251
    bert_rate: 0.000148
    dropout: 0.244
    start_spread: 0.11
    potential_rate: 1.37
    label_size: 17
    rank: 93
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
      label_size: 17
      rank: 93
    4:
      learning_rate: 0.0037
      bert_rate: 0.000294
      dropout: 0.167
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      rank: 133
    5:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
  format_version: 2
- corpus: conll2000
  task: chunking
  model: d-quadrilinear
  inputs: bert
  recipe: fine-tune
  encoder: none
  synthetic: false
  at:
    fraction: 0.04
    layers: null
    criterion: likelihood
    vectors: null
    bert: sentence-transformers/all-MiniLM-L6-v2
    dictionary: null
    constraints: decode
    epochs: 10
    patience: null
    precision: auto
    weight_decay: 0.01
  held:
    batch_size: 8
    kept_epoch: last
  rest: b583a4972f12ae923956
  trials: 2
  dev: 91.49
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
    learning_rate: 0.00251
    bert_rate: 0.000148
    dropout: 0.244
    start_spread: 0.11
    potential_rate: 1.37
    label_size: 17
    rank: 93
  each_seed:
    1:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
    2:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
    3:
      learning_rate: 0.00251
      bert_rate: 0.000148
      dropout: 0.244
      start_spread: 0.11
      potential_rate: 1.37
      label_size: 17
      rank: 93
    4:
      learning_rate: 0.0037
      bert_rate: 0.000294
      dropout: 0.167
      start_spread: 0.194
      potential_rate: 0.774
      label_size: 70
      rank: 133
    5:
      learning_rate: 0.002
      bert_rate: 0.00014
      dropout: 0.1
      start_spread: 0.1
      potential_rate: 1.0
      label_size: 20
      rank: 64
  format_version: 2
