tuned:
- corpus: conll2000
  task: chunking
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  model: d-quadrilinear
  settings:
    label_size: 100
    rank: 256
    learning_rate: 0.005
  format_version: 2
- corpus: conll2000
  task: chunking
  inputs: word
  recipe: fair
  encoder: bilstm
  synthetic: false
  model: vanilla
  settings:
    hidden_size: 512
    learning_rate: 0.005
  format_version: 2
