"""Files to sentences: readers, tag schemes, catalogues of corpora and vectors, batching."""
