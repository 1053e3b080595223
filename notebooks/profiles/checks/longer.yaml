# Whether more training changes the answer of the profile whole: its first trial, at twice the
# epochs, on the two corpora where runs were still learning.
corpora:
  - corpus: conll2000
    task: chunking
    vectors: glove.6B.50d
    epochs: 24
    learning_rate: 0.01
    table_rate: 3
    dropout: 0.25
    input_dropout: 0
  - {corpus: conll2002-es, task: ner, inputs: word+char, epochs: 20}
potentials: [softmax, vanilla, d-quadrilinear]
seeds: 5
settings: {batch_size: 32, kept_epoch: last, precision: auto}
out: figures/checks/longer
