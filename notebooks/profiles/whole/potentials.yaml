# Three tasks, each on a whole corpus. The English ones learn slowly under the recipe's settings
# for vectors, so they start from brisker ones, chosen on dev with d-quadrilinear.
corpora:
  - &english
    corpus: conll2000
    task: chunking
    vectors: glove.6B.50d
    epochs: 12
    learning_rate: 0.01
    table_rate: 3
    dropout: 0.25
    input_dropout: 0
  - {corpus: conll2002-es, task: ner, inputs: word+char, epochs: 10}
  - {<<: *english, corpus: ud-en-ewt, task: upos}
potentials: [softmax, vanilla, two-bilinear, d-trilinear, d-quadrilinear]
seeds: 5
trials: 2
space:
  learning_rate: {low: 0.004, high: 0.02}
  dropout: {low: 0.15, high: 0.55}
  rank: {low: 48, high: 160}
settings: {batch_size: 32, kept_epoch: last, precision: auto}
out: figures/whole/potentials
