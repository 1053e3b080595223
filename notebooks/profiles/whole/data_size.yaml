# A tenth and the whole are the runs of the potentials study, under its profiles laptop and whole.
corpora:
  - &english
    corpus: conll2000
    task: chunking
    fraction: 0.1
    epochs: 16
    vectors: glove.6B.50d
    learning_rate: 0.01
    table_rate: 3
    dropout: 0.25
    input_dropout: 0
  - {corpus: conll2002-es, task: ner, inputs: word+char, fraction: 0.1, epochs: 20}
  - {<<: *english, corpus: ud-en-ewt, task: upos}
  - {<<: *english, fraction: 0.3, epochs: 14}
  - {corpus: conll2002-es, task: ner, inputs: word+char, fraction: 0.3, epochs: 14}
  - {<<: *english, corpus: ud-en-ewt, task: upos, fraction: 0.3, epochs: 14}
  - {<<: *english, fraction: 1.0, epochs: 12}
  - {corpus: conll2002-es, task: ner, inputs: word+char, fraction: 1.0, epochs: 10}
  - {<<: *english, corpus: ud-en-ewt, task: upos, fraction: 1.0, epochs: 12}
fractions: null
potentials: [softmax, vanilla, d-quadrilinear]
seeds: 5
trials: 2
space:
  learning_rate: {low: 0.004, high: 0.02}
  dropout: {low: 0.15, high: 0.55}
  rank: {low: 48, high: 160}
settings: {batch_size: 32, kept_epoch: last, precision: auto}
out: figures/whole/data_size
