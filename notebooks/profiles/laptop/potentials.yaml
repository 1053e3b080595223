# All of CoNLL-2000, and a part of a NER and of a POS corpus.
# The NER part gets half of the recipe's epochs, to save time.
corpora:
  - conll2000:chunking
  - {corpus: conll2002-es, task: ner, fraction: 0.1, inputs: word+char, vectors: null, epochs: 15}
  - {corpus: ud-en-ewt, task: upos, fraction: 0.1}
seeds: 5
vectors: glove.6B.50d
recipe: fast
out: figures/laptop/potentials
