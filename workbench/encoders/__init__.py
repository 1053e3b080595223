"""Sentences to states: input embeddings and the encoders that read them."""
