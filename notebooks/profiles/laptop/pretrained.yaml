# A small model, on tweets and on a second corpus.
corpora:
  - {corpus: wnut17, task: ner}
  - {corpus: conll2000, task: chunking}
bert: sentence-transformers/all-MiniLM-L6-v2
fractions: [0.1, 0.3]
seeds: 5
out: figures/laptop/pretrained
